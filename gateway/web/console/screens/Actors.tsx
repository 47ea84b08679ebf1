import { useState } from 'preact/hooks';
import { call, inspection } from '../api/call';
import { readings } from '../api/metrics';
import { usePoll } from '../api/poll';
import { Failure, Field, Form } from '../ui/controls';
import { actorLink, count } from '../ui/format';
import { Card, NodeTag, Table } from '../ui/layout';

/** Each kind, with how many of it are in the nodes' memory. */
function census(): [string, number][] {
  const kinds = new Map<string, number>();
  for (const { name, labels, value } of readings.value.flatMap((reading) => reading.metrics)) {
    if (name === 'rookery_actors' && labels.kind) kinds.set(labels.kind, (kinds.get(labels.kind) ?? 0) + value);
  }
  return [...kinds].sort(([a], [b]) => a.localeCompare(b));
}

export function Actors({ kind }: { kind: string }) {
  const [{ stored, after }, turn] = useState({ stored: false, after: '' });
  // Finding stored actors means reading the disk, so that is done less often.
  const { value: page, failure } = usePoll(stored ? 30_000 : 2000, () => call(inspection.listActors, { kind, stored, after }), [stored, after]);
  const open = (form: FormData) => {
    const id = (form.get('id') as string).trim();
    location.hash = actorLink(id.includes('/') ? id : `${kind}/${id}`);
  };
  return (
    <>
      <div class="heading">
        <h1>Actors</h1>
        <p class="note">Each runs on its shard’s leader. The figures count those in memory.</p>
      </div>
      <div class="beside">
        <nav class="card kinds" aria-label="Kinds of actor">
          {census().map(([name, running]) => (
            <a key={name} href={`#actors?kind=${encodeURIComponent(name)}`} aria-current={name === kind ? 'true' : undefined}>
              {name} <b class={running ? undefined : 'note'}>{count(running)}</b>
            </a>
          ))}
        </nav>
        <Card
          title={kind}
          tools={
            <label class="check">
              <input type="checkbox" checked={stored} onChange={() => turn({ stored: !stored, after: '' })} /> Include those only on disk
            </label>
          }
        >
          <div class="search">
            <Form action="Open" submit={open}>
              <Field label="Find by id" name="id" required />
            </Form>
          </div>
          <Failure why={failure} />
          <Table label="Actors" columns={['Actor', 'Shard', 'Leader', 'Kept']} empty={page?.next ? 'None so far. There is more to search.' : stored ? 'None is stored.' : 'None is in memory.'}>
            {page?.actors.map(({ actor, shard, node, inMemory }) => (
              <tr key={actor}>
                <td>
                  <a class="id" href={actorLink(actor)}>
                    {actor}
                  </a>
                </td>
                <td>{shard}</td>
                <td>
                  <NodeTag id={node} />
                </td>
                <td>{inMemory ? 'in memory' : 'on disk'}</td>
              </tr>
            ))}
          </Table>
          <div class="actions">
            {after && <button onClick={() => turn({ stored, after: '' })}>First page</button>}
            {page?.next && <button onClick={() => turn({ stored, after: page.next })}>Next page</button>}
          </div>
        </Card>
      </div>
    </>
  );
}
