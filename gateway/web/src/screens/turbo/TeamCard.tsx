import { RoomKind, Team } from '@protocol/turbo';
import { PieceIcon } from '../../board/Piece';
import { lastSecondsMs, useLastSeconds } from '../../feedback/tell';
import { clockFace } from '../../games/time';
import { useNow } from '../../state/hooks';
import { turbo } from '../../text/turbo';
import { Ring } from '../../ui/Ring';
import type { Live } from './follow';

const text = turbo.room;
const hurryMs = 2000;

/** A team, and on its turn the countdown and the turnout. */
export function TeamCard({ live: { room, closesAt, votes }, team, own }: { live: Live; team: Team; own?: boolean }) {
  const voting = room.round?.team === team && !room.round.engine;
  const left = closesAt - useNow(voting ? 100 : 0);
  // A window that is all last seconds would warn at every move.
  const hurried = Boolean(own) && voting && room.windowMs > lastSecondsMs && left < lastSecondsMs;
  useLastSeconds(hurried);
  const { players = 0, stillIn = 0, wins = 0 } = room.teams.find((figures) => figures.team === team) ?? {};
  const engine = room.kind === RoomKind.PRACTICE ? turbo.practice.levels[room.level][0] : text.engine;
  const crowd = () => {
    if (room.engine === team) return engine;
    if (voting) return text.turnout(votes, Math.max(stillIn, votes));
    return stillIn < players ? text.stillIn(stillIn, players) : turbo.players(players);
  };
  return (
    <div class={voting ? 'seat on-turn' : 'seat'}>
      <Ring share={voting ? left / room.windowMs : undefined}>
        <span class="avatar">
          <PieceIcon kind={room.engine === team ? 'K' : 'P'} army={team === Team.WHITE ? 'white' : 'black'} />
        </span>
      </Ring>
      <p class="grow">
        <bdi>
          {turbo.teams[team]} {own && <span class="tag">{text.yourTeam}</span>}
        </bdi>
        <small>{[crowd(), wins > 0 && text.wins(wins)].filter(Boolean).join(' · ')}</small>
      </p>
      {voting && (
        <>
          <span class={`clock${left < hurryMs ? ' low' : ''}${hurried ? ' ending' : ''}`} role="timer" aria-label={text.toVote}>
            {clockFace(left, true)}
          </span>
          <i class="turnout" style={{ width: `${Math.min(votes / Math.max(stillIn, 1), 1) * 100}%` }} />
        </>
      )}
    </div>
  );
}
