import { TournamentFormat, TournamentPhase } from '@protocol/tournament';
import { NotFound } from '../../shell/Outlet';
import type { ScreenProps } from '../../shell/routes';
import { nameOf } from '../../state/profiles';
import { common } from '../../text/common';
import { tournament as text } from '../../text/tournament';
import { Page } from '../../ui/Page';
import { Bracket } from './Bracket';
import { CrossTable } from './CrossTable';
import { eventName, formatOf, isOver } from './describe';
import { Games } from './Games';
import { Part } from './Part';
import { Seats, Stage } from './Stage';
import { Standings } from './Standings';
import { Invitation, Prizes, Terms } from './Terms';
import { useTournament } from './useTournament';

export default function TournamentScreen({ params }: ScreenProps) {
  const { event, part, error } = useTournament(params.id ?? '');
  if (error && !(event && isOver(event))) return <NotFound why={error} />;
  if (!event) return <p class="empty">{common.loading}</p>;
  const [format, rules] = text.formats[formatOf(event)];
  const winner = event.phase === TournamentPhase.FINISHED && event.leaders.find(({ rank }) => rank === 1);
  const refunded = event.phase === TournamentPhase.CANCELLED && Boolean(event.terms?.fee);
  return (
    <Page title={eventName(event.terms?.name) || format} kicker={format} lead={event.winPoints ? `${rules} ${text.arenaPoints(event.winPoints, event.drawPoints)}` : rules}>
      <div class="programme">
        <div class="page">
          <div class="card standing">
            <h2>{winner ? text.champion(nameOf(winner.player)) : <Stage event={event} />}</h2>
            {winner && (
              <p class="note">
                <Stage event={event} />
              </p>
            )}
            {event.queue && !isOver(event) && <Seats event={event} />}
            {event.reason && <p>{[text.reasons[event.reason], refunded && text.refunded].filter(Boolean).join(' ')}</p>}
            <Part event={event} part={part} />
          </div>
          {event.bracket.length > 0 && <Bracket matches={event.bracket} />}
          {!event.queue && <Standings event={event} />}
          {formatOf(event) === TournamentFormat.SWISS && event.round > 0 && <CrossTable event={event} />}
        </div>
        <div class="page">
          {event.host && event.phase === TournamentPhase.OPEN && <Invitation event={event} />}
          {event.fee > 0 && event.phase !== TournamentPhase.CANCELLED && <Prizes event={event} />}
          <Terms event={event} />
          {event.games > 0 && <Games event={event} entered={Boolean(part?.status)} />}
        </div>
      </div>
    </Page>
  );
}
