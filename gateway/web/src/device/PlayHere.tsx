import { useLoad } from '../state/hooks';
import { isAccount } from '../state/session';
import { common } from '../text/common';
import { device } from '../text/device';
import { setup } from '../text/setup';
import { Switch } from '../ui/controls';
import { ask } from './link';
import { release, stockfishName } from './release';
import { offline, ready } from './state';
import { chosen, playsHere, type Play } from './where';

const text = device.where;

/** The choice between the device and the server, for a game that needs nobody else. It says beforehand what that game earns. */
export function PlayHere({ play }: { play: Play }) {
  if (!ready.value) return null;
  const note = isAccount.value ? text.account : text.guest;
  return <Switch label={text.here} note={note} checked={playsHere(play)} disabled={offline.value} onChange={(here) => (chosen.value = here)} />;
}

/** Which engine plays chess on the device, and the practice rating that is kept there. */
export function DeviceOpponent() {
  const answer = useLoad(() => ask('getRatings', {}), []).value;
  const practice = answer?.case === 'ratings' && answer.value.practice;
  return (
    <p class="note">
      {release.stockfish ? text.engine(stockfishName) : text.builtIn} {practice && setup.computer.practice(common.rating(practice.value, practice.provisional))}
    </p>
  );
}
