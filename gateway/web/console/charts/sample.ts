// From the nodes' counters to the cluster's rates and quantiles.
import type { Metric, NodeMetrics } from '@admin/inspection';

/** What one metric of one node did between two readings. */
interface Change {
  node: string;
  name: string;
  labels: Record<string, string>;
  level: number;
  /** In a second. Unknown if the node was not there before, or has restarted. */
  rate?: number;
  /** The rates of observations up to each bound. */
  buckets: [bound: number, rate: number][];
}

export interface Sample {
  time: number;
  changes: Change[];
}

type Filter = (change: Change) => boolean;

const keyOf = ({ name, labels }: Metric) => JSON.stringify([name, Object.entries(labels).sort()]);

export function sampleOf(time: number, before: NodeMetrics[], after: NodeMetrics[]): Sample {
  const changes = after.flatMap(({ node, startedMs, timeMs, metrics }) => {
    const last = before.find((reading) => reading.node === node && reading.startedMs === startedMs && reading.timeMs < timeMs);
    const seconds = last ? Number(timeMs - last.timeMs) / 1000 : 0;
    const old = new Map(last?.metrics.map((metric) => [keyOf(metric), metric]));
    return metrics.map((metric): Change => {
      const change = { node, name: metric.name, labels: metric.labels, level: metric.value, buckets: [] };
      if (!last) return change;
      // A labelled counter appears when it is first raised.
      const was = old.get(keyOf(metric));
      const buckets = metric.buckets.map(({ bound, count }, i): [number, number] => [bound, (count - (was?.buckets[i]?.count ?? 0)) / seconds]);
      return { ...change, rate: (metric.value - (was?.value ?? 0)) / seconds, buckets };
    });
  });
  return { time, changes };
}

const select = ({ changes }: Sample, name: string, filter?: Filter) => changes.filter((change) => change.name === name && (filter?.(change) ?? true));
const sum = (values: number[]) => (values.length > 0 ? values.reduce((a, b) => a + b) : undefined);

export const level = (sample: Sample, name: string, filter?: Filter) => sum(select(sample, name, filter).map((change) => change.level));
export const rate = (sample: Sample, name: string, filter?: Filter) => sum(select(sample, name, filter).flatMap((change) => change.rate ?? []));

/** Interpolates within a bucket of all the nodes' observations. Above the last bound it gives that bound. */
export function quantile(sample: Sample, name: string, q: number): number | undefined {
  const rank = q * (rate(sample, name) ?? 0);
  if (rank === 0) return undefined;
  const merged = new Map<number, number>();
  for (const [bound, count] of select(sample, name).flatMap((change) => change.buckets)) merged.set(bound, (merged.get(bound) ?? 0) + count);
  let [low, below] = [0, 0];
  for (const [bound, count] of [...merged].sort(([a], [b]) => a - b)) {
    if (count >= rank) return low + ((bound - low) * (rank - below)) / (count - below);
    [low, below] = [bound, count];
  }
  return low;
}
