// A trade in its four steps: sell, buy, see the change, place.
import { Code } from '@protocol/error';
import type { ComponentChildren } from 'preact';
import type { BoardProps } from '../../board/Board';
import type { Man } from '../../board/geometry';
import { PieceIcon } from '../../board/Piece';
import { board as boardText } from '../../text/board';
import { common } from '../../text/common';
import { table as tableText } from '../../text/table';
import { Button } from '../../ui/controls';
import { change, forSale, mayStand, squaresIn, tradeAction, worth } from './trade';
import type { Drafting, Takeover } from './useChaos';
import type { View } from './view';

const text = tableText.chaos;
const steps = ['sell', 'buy', 'change', 'place'] as const;
const nameOf = (kind: string) => boardText.pieces[kind] ?? '';

export interface Trade {
  /** An index into the steps. */
  step: number;
  sold: string[];
  bought: string[];
  placed: Man[];
}

export const newTrade: Trade = { step: 0, sold: [], bought: [], placed: [] };

interface Step {
  body: ComponentChildren;
  ready: boolean;
  board?: Partial<BoardProps>;
}

export function trading({ board, position, variant }: View, trade: Trade, { edit, drop, send }: Drafting<Trade>): Takeover {
  const { sold, bought, placed } = trade;
  const seat = position.turn;
  const icon = (kind: string, key?: number) => <PieceIcon key={key} kind={kind} army={variant.armies[seat] ?? 'white'} />;
  const home = squaresIn(board, board.homes[seat] ?? { from: '', to: '' });
  const kept = board.pieces.filter(({ square }) => !sold.includes(square));
  const budget = worth(board.pieces.filter(({ square }) => sold.includes(square)).map(({ kind }) => kind));
  const unspent = budget - worth(bought);
  // Pawns go first, since fewer squares suit them.
  const goods = [...bought, ...change(unspent)].sort((a, b) => Number(b === 'P') - Number(a === 'P'));
  const free = home.filter((square) => !kept.some((piece) => piece.square === square));

  const sell = (): Step => ({
    body: <p role="status">{text.sell(budget)}</p>,
    ready: sold.length > 0,
    board: {
      diagram: board,
      pickable: board.pieces.filter((piece) => piece.seat === seat && piece.kind !== 'K' && home.includes(piece.square)).map(({ square }) => square),
      framed: sold,
      onPick: (square) => edit({ ...newTrade, sold: sold.includes(square) ? sold.filter((other) => other !== square) : [...sold, square] }),
    },
  });

  const buy = (): Step => ({
    ready: true,
    body: (
      <>
        <p role="status">{text.buy(unspent)}</p>
        <div class="pieces market">
          {forSale.map((kind) => (
            <Button key={kind} label={text.buyPiece(nameOf(kind), worth([kind]))} disabled={worth([kind]) > unspent} onClick={() => edit({ ...trade, bought: [...bought, kind] })}>
              {icon(kind)} {worth([kind])}
            </Button>
          ))}
        </div>
        <div class="goods">
          {bought.map((kind, i) => (
            <Button key={i} class="quiet" label={text.putBack(nameOf(kind))} onClick={() => edit({ ...trade, bought: bought.toSpliced(i, 1) })}>
              {icon(kind)}
            </Button>
          ))}
        </div>
      </>
    ),
  });

  const seeChange = (): Step => {
    const fits = goods.length <= free.length && goods.filter((kind) => kind === 'P').length <= free.filter((square) => mayStand(board, 'P', square)).length;
    const body = (
      <>
        <p role="status">{unspent ? `${text.change} ${common.list(change(unspent).map(nameOf))}.` : text.noChange}</p>
        <div class="goods">{change(unspent).map(icon)}</div>
        {!fits && <p class="refusal">{text.noRoom}</p>}
      </>
    );
    return { body, ready: fits };
  };

  const place = (): Step => {
    const [next, ...later] = goods.slice(placed.length);
    return {
      ready: !next,
      body: (
        <>
          <p role="status">{next ? text.place(nameOf(next)) : text.placed}</p>
          <div class="goods">{next && [next, ...later].map(icon)}</div>
        </>
      ),
      board: {
        pickable: next ? free.filter((square) => mayStand(board, next, square) && !placed.some((piece) => piece.square === square)) : [],
        framed: placed.map(({ square }) => square),
        onPick: (square) => edit({ ...trade, placed: [...placed, { square, seat, kind: next ?? '' }] }),
      },
    };
  };

  const name = steps[trade.step] ?? 'sell';
  const step = { sell, buy, change: seeChange, place }[name]();
  const back = () => edit(placed.length > 0 ? { ...trade, placed: placed.slice(0, -1) } : { ...trade, step: trade.step - 1 });
  const panel = (
    <div class="card chaos">
      <ol class="steps">
        {text.steps.map((label, i) => (
          <li key={i} aria-current={i === trade.step ? 'step' : undefined}>
            {label}
          </li>
        ))}
      </ol>
      {step.body}
      <div class="row">
        <Button onClick={drop}>{common.cancel}</Button>
        {trade.step > 0 && <Button onClick={back}>{common.back}</Button>}
        {/* Each step has a button of its own, so that a double tap skips none. */}
        <Button
          key={name}
          class="primary"
          disabled={!step.ready}
          wording={{ [Code.ILLEGAL_MOVE]: text.noMoveAfter }}
          onClick={() => (name === 'place' ? send(tradeAction(sold, placed)) : edit({ ...trade, step: trade.step + 1 }))}
        >
          {name === 'place' ? text.confirmTrade : text.next}
        </Button>
      </div>
    </div>
  );
  return { panel, board: { diagram: { ...board, pieces: [...kept, ...placed] }, pickable: [], ...step.board } };
}
