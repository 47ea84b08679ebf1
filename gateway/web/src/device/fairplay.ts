// The device's engine is closed to a player in a live game, as the server's is.
import { effect } from '@preact/signals';
import { Code } from '@protocol/error';
import type { Me } from '@protocol/player';
import { Refusal } from '@rookery/client';
import { read } from './cluster';
import { known } from './player';
import { offline, Offline } from './state';

/** By then a live game has been lost by absence. */
const absenceMs = 90_000;

let offlineSince = 0;
effect(() => void (offline.value && (offlineSince = performance.now())));

const playsLive = ({ running, engagements, profile }: Me, now: number): boolean =>
  running.some(({ setup, seats }) => !setup?.time?.days && seats.some(({ player }) => player && player !== profile?.player)) ||
  engagements.some(({ kind }) => kind.case === 'room' && kind.value.joined && kind.value.startsMs <= now && now < kind.value.endsMs);

/** Rejects with PLAYING_LIVE if the player may not have an engine's opinion now. */
export async function checkFairPlay(): Promise<void> {
  // The server judges that before it reads the question, so one that it cannot read costs no search.
  const refusal = await read('evaluate', { variant: 'none' }).catch((error: unknown) => error);
  const code = refusal instanceof Refusal ? refusal.code : undefined;
  if (code === Code.PLAYING_LIVE) throw refusal;
  if (code === Code.INVALID || (refusal instanceof Offline && performance.now() - offlineSince > absenceMs)) return;
  // A server that is out of reach, busy or over a limit has not judged, so its last word decides.
  if (playsLive(known.peek(), Date.now())) throw new Refusal(Code.PLAYING_LIVE, 'you were in a live game when the server last said');
}
