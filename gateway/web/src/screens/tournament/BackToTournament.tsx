import type { Fixture } from '@protocol/table';
import { useEffect, useRef, useState } from 'preact/hooks';
import { go } from '../../shell/address';
import { server } from '../../state/session';
import { tournament } from '../../text/tournament';
import { Button } from '../../ui/controls';
import { Countdown } from '../../ui/Countdown';
import { eventName } from './describe';

const text = tournament.table;
const lingerMs = 6000;

/** At a tournament's table, the way back. A player whose game ends before their eyes is taken there, unless they ask to stay. */
export function BackToTournament({ fixture, playing, seated }: { fixture: Fixture; playing: boolean; seated: boolean }) {
  const address = `/tournament/${fixture.tournament}`;
  const played = useRef(playing && seated);
  const [leavesAt, setLeavesAt] = useState(0);
  useEffect(() => {
    if (played.current && !playing) setLeavesAt(server().clock.now() + lingerMs);
  }, [playing]);
  useEffect(() => {
    if (!leavesAt) return;
    const timer = setTimeout(() => go(address), lingerMs);
    return () => clearTimeout(timer);
  }, [leavesAt]);
  return (
    <div class="row fixture">
      <p class="grow note">
        <bdi>{[eventName(fixture.name), fixture.round && tournament.round(fixture.round), fixture.blackBaseMs && text.decider].filter(Boolean).join(' · ')}</bdi>
        {leavesAt > 0 && <> · <Countdown to={leavesAt} say={text.returning} /></>}
      </p>
      {!(playing && seated) && (
        <a class="button primary" href={address}>
          {text.back}
        </a>
      )}
      {leavesAt > 0 && <Button onClick={() => setLeavesAt(0)}>{text.stay}</Button>}
    </div>
  );
}
