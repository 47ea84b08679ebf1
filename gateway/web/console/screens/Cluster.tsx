import type { Node, Shard } from '@admin/admin';
import { NodeState, type Move } from '@admin/membership';
import { admin, call, dev } from '../api/call';
import { colourOf, journal, nameOf, processOf, processes, stateOf, status } from '../api/cluster';
import { may } from '../api/identity';
import { Ask, Button } from '../ui/controls';
import { clock, count } from '../ui/format';
import { Card, Facts, NodeTag } from '../ui/layout';

export function Cluster() {
  if (!status.value) return null;
  const { cluster, clusterVersion, node, nodes, shards, unready } = status.value;
  const player = nodes.find(({ alive }) => alive)?.url.replace(/^ws(.*)\/ws$/, 'http$1');
  return (
    <>
      <div class="heading">
        <h1>Cluster</h1>
        <p class="note">
          {cluster && `${cluster}, at version ${clusterVersion}, `}as seen by {nameOf(node)}
          {unready && `, which is not ready: ${unready}`}
        </p>
      </div>
      {processes.value.length > 0 && (
        <p class="hint">
          <b>Watch a game change nodes.</b>{' '}
          <a href={player} target="_blank">
            Start one
          </a>
          , open its table under <a href="#actors">Actors</a>, and kill the node that runs it. Then play on.
        </p>
      )}
      <div class="nodes">
        {nodes.map((node) => (
          <NodeCard key={node.id} node={node} shards={shards} />
        ))}
      </div>
      <Card title="Shards" tools={<Key />}>
        <ShardMap />
      </Card>
      <Journal />
    </>
  );
}

function NodeCard({ node, shards }: { node: Node; shards: Shard[] }) {
  const name = nameOf(node.id);
  const actors = shards.reduce((sum, shard) => sum + (shard.leader === node.id ? shard.actors : 0), 0);
  const drained = node.state === NodeState.DRAINING || node.state === NodeState.DRAINED;
  return (
    <section class={`card node ${node.alive ? colourOf(node.id) : 'down'}`} aria-label={name}>
      <header>
        <h2>{name}</h2>
        <p class={`pill ${!node.alive ? 'bad' : stateOf(node) === 'up' ? 'good' : 'warn'}`}>{stateOf(node)}</p>
      </header>
      <Facts facts={{ Leads: node.leaders, Replicas: node.replicas, Actors: count(actors) }} />
      <p class="note">
        {node.zone ? `Zone ${node.zone}` : 'No zone'} · {node.build ? `release ${node.build.release}, version ${node.build.version}` : 'release unknown'}
        {node.build?.engine && ` · ${node.build.engine} engine`}
        <br />
        {node.address} · {node.id}
      </p>
      <div class="actions">
        {drained ? (
          may(admin.drain) && <Button label="Undo drain" order={() => call(admin.drain, { node: node.id, undo: true })} />
        ) : (
          <Ask label="Drain" title={`Drain ${name}?`} action="Drain the node" logged={admin.drain} submit={() => call(admin.drain, { node: node.id })}>
            <p>Its leaders, replicas and clients move to the other nodes while games go on. You can undo it.</p>
          </Ask>
        )}
        <Power node={node} />
      </div>
    </section>
  );
}

/** Kills or restarts a node, under `rookery dev` only. */
export function Power({ node }: { node?: Node }) {
  const process = processOf(node);
  if (!process) return null;
  const { name, pid } = process;
  return <Button label={`${pid ? 'Kill' : 'Restart'} ${name}`} danger={pid !== 0} order={() => (pid ? call(dev.killProcess, { name }) : call(dev.startProcess, { name }))} />;
}

const roles = { leader: 'leads', follower: 'in sync', behind: 'behind', joining: 'joining', unknown: 'unknown' };
type Role = keyof typeof roles;

function roleOf(id: string, shard: Shard, move?: Move): Role | undefined {
  if (!shard.leader) return 'unknown';
  if (shard.leader === id) return 'leader';
  if (shard.voters.includes(id)) return shard.inSync.includes(id) ? 'follower' : 'behind';
  return shard.learners.includes(id) || move?.to.includes(id) ? 'joining' : undefined;
}

function Key() {
  return (
    <ul class="legend">
      {Object.entries(roles).map(([role, name]) => (
        <li key={role}>
          <span class={`replica ${role}`} /> {name}
        </li>
      ))}
    </ul>
  );
}

function ShardMap() {
  const { nodes = [], shards = [], moves = [] } = status.value ?? {};
  return (
    <div class="scroll" role="group" aria-label="Replicas by node and shard" tabIndex={0}>
      <table class="map">
        <thead>
          <tr>
            <th scope="col">Shard</th>
            {shards.map(({ number }) => (
              <th key={number} scope="col">
                {number || <abbr title="The directory of nodes and placements">dir</abbr>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {nodes.map(({ id, alive }) => (
            <tr key={id} class={colourOf(id)}>
              <th scope="row">
                <NodeTag id={id} />
              </th>
              {shards.map((shard) => {
                const held = roleOf(id, shard, moves.find((move) => move.shard === shard.number));
                // A dead replica of a quiet shard has missed nothing yet, but it is no safeguard.
                const role = held === 'follower' && !alive ? 'behind' : held;
                return <td key={shard.number}>{role && <span class={`replica ${role}`} role="img" aria-label={roles[role]} title={roles[role]} />}</td>;
              })}
            </tr>
          ))}
        </tbody>
        <tfoot>
          {(['actors', 'term'] as const).map((figure) => (
            <tr key={figure}>
              <th scope="row">{figure}</th>
              {shards.map((shard) => (
                <td key={shard.number}>{shard.leader ? count(shard[figure]) : '–'}</td>
              ))}
            </tr>
          ))}
        </tfoot>
      </table>
    </div>
  );
}

function Journal() {
  return (
    <Card title="Changes">
      {journal.value.length === 0 && <p class="empty">No node or leader has changed since this page was opened.</p>}
      <ul class="journal">
        {journal.value.map(({ time, words }) => (
          <li key={`${time} ${words}`}>
            <time>{clock(time)}</time> {words}
          </li>
        ))}
      </ul>
    </Card>
  );
}
