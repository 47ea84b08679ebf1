import type { Fixture } from '@protocol/table';
import { EntrantStatus, TournamentFormat, type Participation, type Tournament } from '@protocol/tournament';
import { useEffect, useRef, useState } from 'preact/hooks';
import { isCalled } from '../../engagements/usher';
import { go } from '../../shell/address';
import { server } from '../../state/session';
import { engagements } from '../../text/engagements';
import { tournament } from '../../text/tournament';
import { Button } from '../../ui/controls';
import { Countdown } from '../../ui/Countdown';
import { eventName, formatOf, isOver } from './describe';
import { useTournament } from './useTournament';

const text = tournament.table;
const lingerMs = 6000;

/** At a tournament's table, the way back. A player whose game ends before their eyes is taken there, unless they ask to stay. */
export function BackToTournament({ fixture, playing, seated }: { fixture: Fixture; playing: boolean; seated: boolean }) {
  const address = `/tournament/${fixture.tournament}`;
  const { event, part } = useTournament(fixture.tournament);
  const arena = seated && event && formatOf(event) === TournamentFormat.ARENA ? event : undefined;
  const played = useRef(playing && seated);
  const [leavesAt, setLeavesAt] = useState(0);
  useEffect(() => {
    if (played.current && !playing) setLeavesAt(server().clock.now() + lingerMs);
  }, [playing]);
  useEffect(() => {
    if (!leavesAt) return;
    const timer = setTimeout(() => isCalled() || go(address), lingerMs);
    return () => clearTimeout(timer);
  }, [leavesAt]);
  return (
    <div class="row fixture">
      <p class="grow note">
        <bdi>{[eventName(fixture.name), fixture.round && tournament.round(fixture.round), fixture.blackBaseMs && text.decider].filter(Boolean).join(' · ')}</bdi>
        {arena && playing && isOver(arena) && <> · {engagements.arenaOver}</>}
        {leavesAt > 0 && <> · <Countdown to={leavesAt} say={text.returning} /></>}
      </p>
      {arena && part && <Pause event={arena} part={part} />}
      {!(playing && seated) && (
        <a class="button primary" href={address}>
          {text.back}
        </a>
      )}
      {leavesAt > 0 && <Button onClick={() => setLeavesAt(0)}>{text.stay}</Button>}
    </div>
  );
}

/** An Arena pairs again within seconds of a result, so the time to pause is during the game. */
function Pause({ event, part: { status } }: { event: Tournament; part: Participation }) {
  if (isOver(event) || status === EntrantStatus.WITHDRAWN) return null;
  const paused = status === EntrantStatus.PAUSED;
  return (
    <Button class="small" pressed={paused} onClick={() => server().call('pauseTournament', { tournament: event.id, paused: !paused })}>
      {engagements.pauseAfter}
    </Button>
  );
}
