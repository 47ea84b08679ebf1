// The cluster as last seen, and what has changed since the page was opened.
import { signal } from '@preact/signals';
import { type Node, Sickness, type StatusResponse } from '@admin/admin';
import type { Process } from '@admin/dev';
import { NodeState } from '@admin/membership';
import { shardName } from '../ui/format';
import { admin, call, dev, explain, locked, Refusal } from './call';
import { identify } from './identity';
import { repeat } from './poll';

export const status = signal<StatusResponse>();
/** Why the last look failed, if it did. */
export const outage = signal('');
/** Empty except under `rookery dev`. */
export const processes = signal<Process[]>([]);
/** The newest first. */
export const journal = signal<{ time: number; words: string }[]>([]);

const journalLength = 40;
const colours = 6;

export const nodeOf = (id: string) => status.value?.nodes.find((node) => node.id === id);
export const processOf = (node?: Node) => processes.value.find(({ address }) => address === node?.address);
export const nameOf = (id: string) => processOf(nodeOf(id))?.name ?? nodeOf(id)?.address ?? id.slice(0, 8);
/** The class that gives a node its colour. */
export const colourOf = (id: string) => `node-${(status.value?.nodes.findIndex((node) => node.id === id) ?? 0) % colours}`;

export function stateOf({ alive, state, sickness }: Node): string {
  const names = [state > NodeState.ACTIVE && NodeState[state], sickness > Sickness.UNSPECIFIED && (Sickness[sickness] ?? 'sick')];
  const part = names.filter(Boolean).join(', ').toLowerCase().replaceAll('_', ' ');
  return alive ? part || 'up' : part ? `down, ${part}` : 'down';
}

export function watchCluster(): void {
  let underDev = true; // until a node says that it has no such call
  repeat(500, async () => {
    try {
      // Only the node's own token may look after processes.
      if (!(await identify())?.root) {
        processes.value = [];
      } else if (underDev) {
        const listed = await call(dev.listProcesses).catch((error) => {
          if (!(error instanceof Refusal && error.code === 'unimplemented')) throw error;
        });
        underDev = listed !== undefined;
        processes.value = listed?.processes ?? [];
      }
      take(await call(admin.status));
    } catch (error) {
      outage.value = locked.value ? '' : explain(error);
    }
  });
}

/** Each shard's last leader, through the time that it has none. */
const leaders = new Map<number, string>();

function take(next: StatusResponse): void {
  const before = status.value;
  outage.value = '';
  // A node that has just been started does not know its cluster yet.
  if (before?.nodes.length && !next.nodes.length) return;
  next.nodes.sort((a, b) => a.address.localeCompare(b.address, 'en', { numeric: true }));
  // Gossip takes seconds to give a node up, and `rookery dev` knows at once.
  for (const node of next.nodes) if (processOf(node)?.pid === 0) node.alive = false;
  status.value = next;

  const news: string[] = [];
  for (const node of next.nodes) {
    const was = before?.nodes.find(({ id }) => id === node.id);
    if (before && (!was || stateOf(was) !== stateOf(node))) news.push(`${nameOf(node.id)} is ${stateOf(node)}`);
  }
  const taken = new Map<string, string[]>();
  for (const { number, leader } of next.shards.filter((shard) => shard.leader)) {
    if ((leaders.get(number) ?? leader) !== leader) taken.set(leader, [...(taken.get(leader) ?? []), shardName(number)]);
    leaders.set(number, leader);
  }
  for (const [leader, shards] of taken) news.push(`${nameOf(leader)} took the lead of ${shards.join(', ')}`);
  if (news.length > 0) journal.value = [...news.map((words) => ({ time: Date.now(), words })), ...journal.value].slice(0, journalLength);
}
