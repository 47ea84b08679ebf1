// The one part of the client that knows where the player is needed. What keeps them present and takes them there
// comes with the first screen; what has words is fetched when there is something to say.
import { effect, signal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { loadLaterWords } from '../language/load';
import { recall, remember } from '../state/device';
import { playerId, server } from '../state/session';
import { engagements } from './list';
import { stayPresent } from './presence';
import { usher } from './usher';

const loaded = signal<FunctionComponent<{ board: boolean }> | undefined>(undefined);

export async function loadBars(): Promise<void> {
  await loadLaterWords();
  const { Bars, startAlerts } = await import('./Bars');
  if (loaded.peek()) return;
  loaded.value = Bars;
  startAlerts();
}

export function Engagements({ board }: { board: boolean }) {
  const Bars = loaded.value;
  return Bars ? <Bars board={board} /> : null;
}

/** Has the server list the rooms that an earlier release kept on the device. */
async function listKeptRooms(): Promise<void> {
  for (const { room } of JSON.parse(recall('turbo-rooms') || '[]') as { room: string }[]) {
    // Joining again is free only for one who is still in the room.
    const joined = await server().call('getVoter', { room }).then(() => true, () => false);
    if (joined) await server().call('joinRoom', { room, listed: true });
  }
  remember('turbo-rooms', '');
}

export function followEngagements(): void {
  stayPresent();
  usher();
  effect(() => {
    if (engagements.value.length > 0 && !loaded.peek()) loadBars().catch(console.error);
  });
  effect(() => {
    if (playerId.value && recall('turbo-rooms')) listKeptRooms().catch(console.warn);
  });
}
