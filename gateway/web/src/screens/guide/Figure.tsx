import type { Replayed } from '@protocol/rules';
import { useState } from 'preact/hooks';
import { Board } from '../../board/Board';
import { squaresOf } from '../../board/geometry';
import { PieceIcon } from '../../board/Piece';
import { variantName } from '../../games/describe';
import { variantOf } from '../../games/variants';
import { useLoad } from '../../state/hooks';
import { server } from '../../state/session';
import { board } from '../../text/board';
import { guide as text } from '../../text/guide';
import { Button } from '../../ui/controls';
import { Await } from '../../ui/Page';
import { squaresIn, worth } from '../table/trade';
import { replayOf, type Example, type Frame, type Trade } from './examples';

/** An example as the server plays it, a frame at a time. */
export function Figure({ example }: { example: Example }) {
  const { variant, frames } = example;
  const games = useLoad(() => Promise.all(frames.map((_, i) => server().ask('replay', replayOf(example, i), 'replayed'))), [example]);
  const [at, setAt] = useState(0);
  const frame = frames[at] ?? frames[0];
  const game = games.value?.[at];
  const chaos = frames.length > 1 && game?.position?.chaos;
  return (
    <figure class="example">
      <Await loaded={games}>{() => game && <Diagram variant={variant} frame={frame} game={game} />}</Await>
      <figcaption class="stack">
        {frames.length > 1 && (
          <div class="spread">
            <Button class="small" onClick={() => setAt((at + 1) % frames.length)}>
              {at + 1 < frames.length ? text.next : text.again}
            </Button>
            <small>{text.frame(at + 1, frames.length)}</small>
          </div>
        )}
        <div class="stack" aria-live="polite">
          {chaos && <p class="kicker">{text.purse(chaos.movesInHand, chaos.banks[0] ?? 0)}</p>}
          <p>{text.captions[frame.id]}</p>
          {frame.trade && <Receipt trade={frame.trade} />}
        </div>
      </figcaption>
    </figure>
  );
}

function Diagram({ variant, frame, game }: { variant: string; frame: Frame; game: Replayed }) {
  const { board: diagram, position, plies } = game;
  if (!diagram || !position) return null;
  const home = frame.home === undefined ? undefined : diagram.homes[frame.home];
  const reached = position.legal.map(squaresOf).flatMap(([from, to]) => (to && from === frame.reach ? to : []));
  return (
    <Board
      diagram={diagram}
      armies={variantOf(variant).armies}
      label={text.diagram(variantName(variant))}
      last={frame.reach ?? plies.at(-1)?.action}
      pickable={reached}
      framed={home && squaresIn(diagram, home)}
      frozen={position.chaos?.frozen}
      checked={position.checked}
      crown={position.crown}
      arrows={frame.arrows}
    />
  );
}

function Receipt({ trade }: { trade: Trade }) {
  return (
    <table class="receipt">
      {(['sold', 'bought', 'change'] as const).map((part) => {
        const kinds = trade[part].map((piece) => piece.charAt(0));
        return (
          <tr key={part}>
            <th scope="row">{text.receipt[part]}</th>
            <td>
              {kinds.map((kind, i) => (
                <span key={i} role="img" aria-label={board.pieces[kind]}>
                  <PieceIcon kind={kind} army="white" />
                </span>
              ))}
            </td>
            <td class="number">{worth(kinds)}</td>
          </tr>
        );
      })}
    </table>
  );
}
