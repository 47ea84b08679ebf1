// Decides when to take the player to where they are needed. Each place takes a tab there once, and never out of a live game.
import { effect, signal } from '@preact/signals';
import type { Seeker } from '@protocol/pairing';
import { TournamentFormat } from '@protocol/tournament';
import { go, path } from '../shell/address';
import { keptInTab } from '../state/device';
import { seeker, server } from '../state/session';
import { engagements, type Engagement } from './list';

/** How long a result stays on the screen before the next game takes it. A first move has 30 s. */
const lingerMs = 5000;
const maxVisited = 50;

const visited = keptInTab('visited');
const hasVisited = ({ address }: Engagement) => visited.value.split(' ').includes(address);

/** Whether some place is about to take the screen. */
export const isCalled = (): boolean => engagements.value.some((each) => each.calls && !hasVisited(each));

function answerCalls(): void {
  const lingeringAt = signal('');
  let playingAt = '';
  effect(() => {
    const here = engagements.value.find(({ address }) => address === path.value);
    if (here?.calls && !hasVisited(here)) visited.value = [...visited.value.split(' '), here.address].slice(-maxVisited).join(' ');
    const playing = here?.live;
    if (!playing && playingAt === path.value) {
      lingeringAt.value = playingAt;
      setTimeout(() => (lingeringAt.value = ''), lingerMs);
    }
    playingAt = playing ? path.value : '';
    const next = engagements.value.find((each) => each.calls && !hasVisited(each));
    if (next && !playing && lingeringAt.value !== path.value) go(next.address);
  });
}

let accepted = false;

/** Accepting is asking to be taken there, even from another game. */
export async function acceptChallenge(id: string): Promise<void> {
  accepted = true;
  await server().call('answerChallenge', { id, accept: true }).catch((error: unknown) => {
    accepted = false;
    throw error;
  });
}

/** A correspondence game calls nobody, but opens for one who is still on the screen where they asked for it. */
function openFoundGames(): void {
  let before: Seeker | undefined;
  effect(() => {
    const [was, now] = [before, (before = seeker.value)];
    if (!was || !now?.table || now.table === was.table) return;
    if (accepted || ['/play/correspondence', '/play/players'].includes(path.peek())) go(`/table/${now.table}`);
    accepted = false;
  });
}

/** The page of a Sit & Go's queue gives way to the knockout that it has become. */
function followQueues(): void {
  let known: string[] = [];
  let queueAt = '';
  effect(() => {
    const events = engagements.value.filter((each) => each.kind === 'tournament');
    if (queueAt !== path.value) queueAt = events.some(({ address, event }) => event.queue && address === path.value) ? path.value : '';
    const knockout = events.find(({ address, event }) => event.terms?.format === TournamentFormat.SIT_AND_GO && !event.queue && !known.includes(address));
    known = events.map(({ address }) => address);
    if (knockout && queueAt) go(knockout.address, { replace: true });
  });
}

export function usher(): void {
  followQueues();
  openFoundGames();
  answerCalls();
}
