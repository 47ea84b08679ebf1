import { colourOf, nameOf, status } from '../api/cluster';
import { readings } from '../api/metrics';
import { Chart, type Series } from '../charts/Chart';
import { level, quantile, rate } from '../charts/sample';
import { amount, latency, size } from '../ui/format';

const quantiles = (metric: string): Series[] => [
  { name: 'median', colour: 'calm', read: (sample) => quantile(sample, metric, 0.5) },
  { name: '99th percentile', colour: 'loud', read: (sample) => quantile(sample, metric, 0.99) },
];

const replies: Series[] = [
  { name: 'accepted', colour: 'calm', read: (sample) => rate(sample, 'rookery_replies_total', ({ labels }) => labels.code === 'ok') },
  { name: 'refused', colour: 'loud', read: (sample) => rate(sample, 'rookery_replies_total', ({ labels }) => labels.code !== 'ok') ?? 0 },
];

const upsets: Series[] = [
  { name: 'calls sent again', colour: 'calm', read: (sample) => rate(sample, 'rookery_call_retries_total') },
  { name: 'elections won', colour: 'loud', read: (sample) => rate(sample, 'rookery_elections_won_total') },
];

export function Metrics() {
  const nodes = status.value?.nodes ?? [];
  const byNode = (read: typeof level, metric: string): Series[] =>
    nodes.map(({ id }) => ({ name: nameOf(id), colour: colourOf(id), read: (sample) => read(sample, metric, ({ node }) => node === id) }));
  return (
    <>
      <div class="heading">
        <h1>Metrics</h1>
        <p class="note">
          From {readings.value.length} of {nodes.length} nodes, since this page was opened.
        </p>
      </div>
      <div class="charts">
        <Chart title="Replies a second" series={replies} format={amount} />
        <Chart title="Time to answer a request" series={quantiles('rookery_request_seconds')} format={latency} />
        <Chart title="Sockets" series={byNode(level, 'rookery_sockets')} format={amount} />
        <Chart title="Commits a second" series={byNode(rate, 'rookery_commit_seconds')} format={amount} />
        <Chart title="Time to commit" series={quantiles('rookery_commit_seconds')} format={latency} />
        <Chart title="Time to write to disk" series={quantiles('rookery_sync_seconds')} format={latency} />
        <Chart title="Actors in memory" series={byNode(level, 'rookery_actors')} format={amount} />
        <Chart title="Shards led" series={byNode(level, 'rookery_groups_led')} format={amount} />
        <Chart title="Upsets a second" series={upsets} format={amount} />
        <Chart title="Processors busy" series={byNode(rate, 'process_cpu_seconds_total')} format={amount} />
        <Chart title="Memory" series={byNode(level, 'process_resident_memory_bytes')} format={size} />
        <Chart title="Subscriptions" series={byNode(level, 'rookery_watches')} format={amount} />
      </div>
    </>
  );
}
