// The player's part in an event: entering, pausing and withdrawing, and what came of it.
import { EntrantStatus, TournamentFormat, TournamentPhase, type Participation, type Tournament } from '@protocol/tournament';
import { useState } from 'preact/hooks';
import { clashWarning, tournamentSpan } from '../../engagements/clash';
import { me, playerId, server } from '../../state/session';
import { toast } from '../../state/toasts';
import { common } from '../../text/common';
import { events } from '../../text/events';
import { tournament } from '../../text/tournament';
import { Button } from '../../ui/controls';
import { Confirm, WarnedButton } from '../../ui/Dialog';
import { formatOf, isOver } from './describe';
import { useDetail } from './useTournament';

const text = tournament.part;
const inIt = [EntrantStatus.WAITING, EntrantStatus.PLAYING, EntrantStatus.PAUSED];

export function Part({ event, part }: { event: Tournament; part?: Participation }) {
  const status = part?.status ?? EntrantStatus.UNSPECIFIED;
  const ranked = Boolean(status) && event.games > 0 && event.phase !== TournamentPhase.CANCELLED;
  const leader = event.leaders.find(({ player }) => player === playerId.value);
  // Whoever withdrew before their first game has no line.
  const ownLine = () => server().ask('getStandings', { tournament: event.id, player: playerId.value, limit: 1 }, 'standings').then(({ entrants }) => entrants[0]);
  const lower = useDetail(event, async () => (ranked && !leader ? ownLine() : undefined), [ranked && !leader]).value;
  const line = ranked ? (leader ?? lower) : undefined;

  const late = formatOf(event) === TournamentFormat.ARENA && event.phase === TournamentPhase.RUNNING;
  const news = [
    !isOver(event) && text.statuses[status],
    line?.rank && (isOver(event) ? text.finalPlace : text.place)(line.rank, Math.max(line.rank, event.players)),
    line?.prize && text.prize(common.tokens(line.prize)),
  ];
  return (
    <>
      <p role="status">{news.filter(Boolean).join(' ')}</p>
      {part && inIt.includes(status) && !isOver(event) ? <Entered event={event} part={part} /> : (event.phase === TournamentPhase.OPEN || late) && <Entry event={event} paid={Boolean(line)} />}
    </>
  );
}

function Entry({ event: { id, fee, terms, startsMs }, paid }: { event: Tournament; paid: boolean }) {
  const wallet = me.value?.wallet;
  if (!wallet) {
    return (
      <a class="button primary" href="/profile">
        {events.needsAccount}
      </a>
    );
  }
  const price = fee ? text.enter(common.tokens(fee)) : text.enterFree;
  const warning = () => clashWarning(tournamentSpan(terms, startsMs));
  return (
    <>
      <WarnedButton class="primary" wording={text.refusals} warning={warning} onClick={() => server().call('joinTournament', { tournament: id })}>
        {paid ? text.enterAgain : price}
      </WarnedButton>
      {fee > 0 && !paid && <p class="note">{events.balance(common.tokens(wallet.earned))}</p>}
    </>
  );
}

function Entered({ event, part: { status, table, refundable } }: { event: Tournament; part: Participation }) {
  const [asking, setAsking] = useState(false);
  const running = event.phase === TournamentPhase.RUNNING;
  const paused = status === EntrantStatus.PAUSED;
  const withdraw = async () => {
    await server().call('leaveTournament', { tournament: event.id });
    if (refundable) toast(text.refund(common.tokens(refundable)));
  };
  return (
    <div class="actions">
      {table && (
        <a class="button primary" href={`/table/${table}`}>
          {text.toGame}
        </a>
      )}
      {running && formatOf(event) === TournamentFormat.ARENA && (
        <Button class={paused ? 'primary' : ''} onClick={() => server().call('pauseTournament', { tournament: event.id, paused: !paused })}>
          {paused ? text.resume : text.pause}
        </Button>
      )}
      <Button wording={text.refusals} onClick={() => (running ? setAsking(true) : withdraw())}>
        {text.withdraw}
      </Button>
      {asking && (
        <Confirm title={text.withdraw} confirm={text.withdraw} wording={text.refusals} onConfirm={withdraw} onClose={() => setAsking(false)}>
          {formatOf(event) === TournamentFormat.SIT_AND_GO ? text.withdrawKnockout : text.withdrawBody}{' '}
          {event.fee > 0 && (refundable ? text.feeBack(common.tokens(refundable)) : text.feeKept)}
        </Confirm>
      )}
    </div>
  );
}
