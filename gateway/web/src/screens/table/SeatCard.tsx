import type { Position } from '@protocol/rules';
import { ArmyMark, PieceIcon } from '../../board/Piece';
import { lastSecondsMs, useLastSeconds } from '../../feedback/tell';
import { seatName } from '../../games/describe';
import { clockFace } from '../../games/time';
import { useNow } from '../../state/hooks';
import { settings } from '../../state/session';
import { common } from '../../text/common';
import { table as text } from '../../text/table';
import { Avatar } from '../../ui/Avatar';
import { ReportButton } from '../../ui/ReportButton';
import { Ring } from '../../ui/Ring';
import { Speech } from './Chat';
import { whyOut, type View } from './view';

const hourMs = 3_600_000;
const dayMs = 24 * hourMs;

const face = (ms: number, tenths: boolean) => (ms >= dayMs ? text.days(Math.floor(ms / dayMs), Math.floor((ms % dayMs) / hourMs)) : clockFace(ms, tenths));

/** Who holds a seat, with their clock and ring, and their standing in the position that is on the board. */
export function SeatCard({ view, position, index }: { view: View; position: Position; index: number }) {
  const { table, state, variant, playing, asOf } = view;
  const { leftMs = [], running, moveMs = 0, paused, returnMs = [], timeouts = [] } = state.clock ?? {};
  const onTurn = playing && view.position.turn === index;
  const counting = playing && !paused && ((onTurn && (running || moveMs > 0)) || Boolean(returnMs[index]));
  const now = useNow(counting ? 100 : 0);
  const elapsed = counting ? Math.max(now - asOf, 0) : 0;
  const moveLeft = onTurn && moveMs ? moveMs - elapsed : undefined;
  const { baseMs = 0, days = 0, moveMs: allowanceMs = 0 } = table.setup?.time ?? {};
  const own = leftMs[index];
  const left = own === undefined ? moveLeft : own - (onTurn && running ? elapsed : 0);
  const low = playing && left !== undefined && left < lastSecondsMs;
  const hurried = low && view.mine.includes(index);
  useLastSeconds(hurried);
  const seat = table.seats[index];
  if (!seat) return null;

  const whole = baseMs || days * dayMs || allowanceMs || moveMs;
  const out = position.out.includes(index);
  const [thirds, bank, away] = [position.thirds[index], position.chaos?.banks[index], returnMs[index]];
  const army = variant.armies[index] ?? 'white';
  // The most pressing come first, since a small screen cuts them short.
  const notes = [
    playing && seat.standIn && text.standIn,
    playing && seat.away && !seat.standIn && (away ? text.awayFor(clockFace(away - elapsed)) : text.away),
    own !== undefined && moveLeft !== undefined && text.firstMove(face(moveLeft, false)),
    thirds !== undefined && text.points(thirds),
    position.crown === index && text.crown,
    bank !== undefined && text.bank(bank),
    whyOut(view, position, index),
    timeouts[index] && text.timeouts(timeouts[index]),
    view.armies[index],
    seat.rating && common.rating(seat.rating.value, seat.rating.provisional) + (seat.rating.change === undefined ? '' : ` (${common.change(seat.rating.change)})`),
    variant.family === 'chess' && seat.engine && seat.engine !== seatName(seat) && seat.engine,
  ];
  const said = view.said[index];
  return (
    <div class={`seat${onTurn ? ' on-turn' : ''}${out ? ' out' : ''}`} data-seat={index}>
      <Ring share={onTurn ? (left === undefined || !whole ? 1 : left / whole) : undefined}>
        {seat.player && view.mine.length < 2 ? (
          <Avatar player={seat.player} />
        ) : (
          <span class="avatar">
            <PieceIcon kind="K" army={army} stone={out} />
          </span>
        )}
      </Ring>
      <p class="grow">
        <bdi>{seatName(seat)}</bdi>
        <small>
          {variant.armies.length > 2 && <ArmyMark army={army} />}
          {notes.filter(Boolean).join(' · ')}
        </small>
      </p>
      {seat.player && <ReportButton player={seat.player} place={`table/${table.id}`} />}
      {left !== undefined && (
        <span class={`clock${onTurn && low ? ' low' : ''}${onTurn && hurried ? ' ending' : ''}`} role="timer">
          {face(left, own !== undefined)}
        </span>
      )}
      <span role="status">{said && settings.value.quickChat !== false && <Speech said={said} />}</span>
    </div>
  );
}
