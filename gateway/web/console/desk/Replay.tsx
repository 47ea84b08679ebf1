// A game on a board, one action at a time. The rules are the node's, so every variant replays.
import { useState } from 'preact/hooks';
import type { SavedGame } from '@protocol/player';
import type { Board } from '@protocol/rules';
import { isDark, layOut, squaresOf } from '../../src/board/geometry';
import { PieceIcon } from '../../src/board/Piece';
import { variantOf, type Variant } from '../../src/games/variants';
import { call, desk } from '../api/call';
import { usePoll } from '../api/poll';
import { Failure } from '../ui/controls';
import { date } from '../ui/format';
import { resultOf, Seats, termsOf, type Profiles } from './names';

const restMs = 60_000;

/** How long a move took, if the game kept its clocks. Even thinking times are a mark of an engine. */
function spent({ game, clocksMs }: SavedGame, ply: number): string {
  const [before, after] = [clocksMs[ply - 2], clocksMs[ply]];
  if (before === undefined || after === undefined) return '';
  return `${(Math.max(0, before + (game?.setup?.time?.incrementMs ?? 0) - after) / 1000).toFixed(1)} s`;
}

/** It is seen from the side of `player`, if they sat in it. */
export function Replay({ saved, profiles, player }: { saved: SavedGame; profiles: Profiles; player?: string }) {
  const { game, actions, san } = saved;
  const { variant: id, fen, noCrown } = game?.setup ?? {};
  const [chosen, choose] = useState<number>();
  const shown = chosen ?? actions.length;
  const { value, failure } = usePoll(restMs, () => call(desk.replayGame, { replay: { variant: id, fen, noCrown, actions: actions.slice(0, shown) } }), [shown]);
  if (!game) return null;
  const variant = variantOf(id);
  const { board, plies = [] } = value?.replayed ?? {};
  const go = (ply: number) => choose(ply >= actions.length ? undefined : Math.max(0, ply));
  const onKeyDown = ({ key }: KeyboardEvent) => key.startsWith('Arrow') && go(shown + (key === 'ArrowLeft' || key === 'ArrowUp' ? -1 : 1));
  return (
    <div class="stack" onKeyDown={onKeyDown}>
      <p>
        <Seats seats={game.seats} profiles={profiles} />
        <br />
        <small>{[termsOf(game), date(game.startedMs), resultOf(game, profiles)].join(' · ')}</small>
      </p>
      <Failure why={failure} />
      <div class="replay">
        {board && <Diagram board={board} variant={variant} seat={game.seats.findIndex((seat) => seat.player === player)} plies={plies.length} last={plies.at(-1)?.action} />}
        <div class="stack">
          <div class="actions">
            <button onClick={() => go(0)}>Start</button>
            <button onClick={() => go(shown - 1)}>Back</button>
            <button onClick={() => go(shown + 1)}>Next</button>
            <button onClick={() => go(actions.length)}>End</button>
          </div>
          <ol class="moves" aria-label="Moves">
            {actions.map((action, ply) => (
              <li key={ply}>
                <button aria-current={ply + 1 === shown ? 'step' : undefined} onClick={() => go(ply + 1)}>
                  {san[ply] ?? action} <small>{spent(saved, ply)}</small>
                </button>
              </li>
            ))}
          </ol>
        </div>
      </div>
    </div>
  );
}

function Diagram({ board, variant, seat, plies, last = '' }: { board: Board; variant: Variant; seat: number; plies: number; last?: string }) {
  const rows = layOut(board, variant.turns[seat] ?? 0);
  const pieces = new Map(board.pieces.map((piece) => [piece.square, piece]));
  const marked = squaresOf(last);
  return (
    <div class="diagram" role="img" aria-label={`The board after ${plies} plies`}>
      {rows.map((row, y) => (
        <div key={y}>
          {row.map((square, x) => {
            if (!square) return <span key={x} />;
            const piece = pieces.get(square);
            return (
              <span key={x} title={square} class={`${isDark(square) ? 'dark' : 'light'}${marked.includes(square) ? ' last' : ''}`}>
                {piece && <PieceIcon kind={piece.kind} army={variant.armies[piece.seat] ?? 'white'} stone={piece.stone} />}
              </span>
            );
          })}
        </div>
      ))}
    </div>
  );
}
