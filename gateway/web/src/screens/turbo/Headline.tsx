import { RoomKind, type Room, type RoomGame, type Voter } from '@protocol/turbo';
import { written } from '../../board/Written';
import { games } from '../../text/games';
import { turbo } from '../../text/turbo';
import { Countdown } from '../../ui/Countdown';
import { useTitle } from '../../ui/Page';
import { mayVote, ownVote } from './ballot';
import type { Live } from './follow';
import { voteOf } from './notation';
import type { Followed } from './useRoom';

const text = turbo.room;
/** A game's result is in the news for so many moves of the next. */
const newsMoves = 4;

const reasonOf = ({ reason }: RoomGame) => (reason === 'material' ? text.onMaterial : (games.reasons[reason] ?? ''));
const newsOf = (game: RoomGame) => text.gameOver(game.winner ? text.teamWon(turbo.teams[game.winner]) : games.draw, reasonOf(game));

function headline(room: Room, voter?: Voter): string {
  if (room.cancelled) return text.cancelled;
  if (room.finished) {
    const [first, second] = room.teams.toSorted((a, b) => b.wins - a.wins);
    if (!first || room.games.length === 0) return text.over;
    return first.wins === second?.wins ? text.level : text.teamWon(turbo.teams[first.team]);
  }
  if (room.startsInMs) return text.waiting;
  if (!room.round) return room.whitePlayers + room.blackPlayers > 0 ? text.counting : text.asleep;
  if (room.round.engine) return text.thinking;
  return mayVote(room, voter) ? text.yourVote : text.voting(turbo.teams[room.round.team]);
}

function lead(followed: Followed & { live: Live }): string {
  const { live: { room }, voter, sending } = followed;
  const game = room.games.at(-1);
  if (room.cancelled) return room.entry ? text.refunded : '';
  if (room.finished) return game ? (room.games.length > 1 ? newsOf : reasonOf)(game) : '';
  if (!mayVote(room, voter)) return voter && !voter.out ? text.youPlay(turbo.teams[voter.team]) : text.watching;
  const own = ownVote(followed);
  return own ? (sending ? text.sending : text.voted)(written(voteOf(own, room.fen))) : text.prompt;
}

export function Headline(followed: Followed & { live: Live }) {
  const { live: { room, endsAt }, voter } = followed;
  const title = headline(room, voter);
  useTitle(title);
  const game = !room.finished && room.moves.length < newsMoves && room.games.at(-1);
  return (
    <div class={room.finished ? 'headline result' : 'headline'}>
      <p class="kicker">
        {turbo.kinds[room.kind]} · {turbo.toVote(room.windowMs)}
        {!room.finished && !room.startsInMs && <> · <Countdown to={endsAt} say={text.timeLeft} /></>}
      </p>
      <h1 aria-live="polite">{title}</h1>
      <p class="lead" aria-live="polite">{lead(followed)}</p>
      {game && <p class="note">{newsOf(game)}</p>}
      {Boolean(room.engine) && room.kind !== RoomKind.PRACTICE && !room.finished && !room.startsInMs && <p class="note">{text.tooFew}</p>}
    </div>
  );
}
