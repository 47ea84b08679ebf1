import { useEffect, useState } from 'preact/hooks';
import type { GetActorResponse } from '@admin/inspection';
import { call, inspection } from '../api/call';
import { nodeOf, processOf, status } from '../api/cluster';
import { usePoll } from '../api/poll';
import { Failure } from '../ui/controls';
import { clock, count, date } from '../ui/format';
import { Json } from '../ui/Json';
import { Card, Facts, NodeTag, Table } from '../ui/layout';
import { Power } from './Cluster';

const staysShown = 6;

export function Actor({ id }: { id: string }) {
  const { value: found, failure } = usePoll(1000, () => call(inspection.getActor, { actor: id }));
  const [kind = ''] = id.split('/');
  return (
    <>
      <div class="heading">
        <h1 class="id">{id}</h1>
        <a href={`#actors?kind=${encodeURIComponent(kind)}`}>All of its kind</a>
      </div>
      <Failure why={failure} />
      {found && (
        <>
          <Place found={found} />
          <div class="halves">
            <History found={found} />
            <div class="stack">
              <Card title="State">{found.failure ? <Failure why={`It cannot be loaded: ${found.failure}`} /> : <Json text={found.stateJson} />}</Card>
              {found.viewJson && (
                <Card title="What watchers see">
                  <Json text={found.viewJson} />
                </Card>
              )}
            </div>
          </div>
        </>
      )}
    </>
  );
}

function Place({ found: { actor, commits, lettersWaiting } }: { found: GetActorResponse }) {
  const leader = status.value?.shards.find(({ number }) => number === actor?.shard)?.leader ?? '';
  const [stays, setStays] = useState<{ node: string; time: number }[]>([]);
  useEffect(() => {
    if (leader && leader !== stays.at(-1)?.node) setStays([...stays, { node: leader, time: Date.now() }].slice(-staysShown));
  }, [leader]);
  const dead = status.value?.nodes.filter((node) => node.id !== leader && processOf(node)?.pid === 0) ?? [];
  return (
    <Card title="Where it runs" tools={[nodeOf(leader), ...dead].map((node) => node && <Power key={node.id} node={node} />)}>
      <Facts
        facts={{
          Leader: leader ? <NodeTag id={leader} /> : 'none',
          Shard: actor?.shard,
          Kept: actor?.inMemory ? 'in memory' : 'on disk',
          Commits: count(commits),
          'Letters waiting': count(lettersWaiting),
        }}
      />
      {stays.length > 1 && (
        <ol class="trail" aria-label="Its leaders since this page was opened">
          {stays.map(({ node, time }, i) => (
            <li key={time}>
              {i > 0 ? 'moved to ' : 'was on '}
              <NodeTag id={node} /> <time>{clock(time)}</time>
            </li>
          ))}
        </ol>
      )}
    </Card>
  );
}

function History({ found: { events, earlierEvents } }: { found: GetActorResponse }) {
  return (
    <Card title="History">
      <Table label="Events, the newest first" columns={['Time', 'Term', 'Event']} empty="No events since its last snapshot.">
        {events.map(({ timeMs, term, name, json }, i) => (
          <tr key={`${timeMs} ${name} ${json}`} class={i > 0 && events[i - 1]?.term !== term ? 'reign' : undefined}>
            <td>
              <time title={date(timeMs)}>{clock(timeMs)}</time>
            </td>
            <td>{count(term)}</td>
            <td class="event">
              <details>
                <summary>
                  <b>{name}</b> <code>{json.replace(/^\{|\}$|"/g, '').replace(/[:,]/g, '$& ')}</code>
                </summary>
                <Json text={json} />
              </details>
            </td>
          </tr>
        ))}
      </Table>
      <p class="note">The term rises with each new leader.{earlierEvents && ' Earlier events are summed up in the state.'}</p>
    </Card>
  );
}
