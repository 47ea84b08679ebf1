// Entering moves and premoves, and showing them before the server has answered.
import { useEffect, useRef, useState } from 'preact/hooks';
import type { BoardProps } from '../../board/Board';
import { withChanges } from '@rookery/client';
import { squaresOf, type Diagram, type Man } from '../../board/geometry';
import { premoves } from '../../board/reach';
import { server } from '../../state/session';
import { attempt, toast } from '../../state/toasts';
import { table as text } from '../../text/table';
import type { View } from './view';

/** The board as it will probably be. The server's update brings the rook of a castling, and all else. */
function anticipate(diagram: Diagram, action: string): Diagram {
  const [from, to = ''] = squaresOf(action);
  const piece = diagram.pieces.find(({ square }) => square === from);
  if (!piece || diagram.pieces.some(({ square, seat }) => square === to && seat === piece.seat)) return diagram;
  const kind = /[qrbn]$/.exec(action)?.[0].toUpperCase() ?? piece.kind;
  return { ...diagram, pieces: withChanges<Man>(diagram.pieces, [{ ...piece, kind: '' }, { ...piece, kind, square: to }]) };
}

export function useMoves({ table, board, state, position, variant, own, mine, seat, myTurn, playing }: View): BoardProps {
  const [sent, setSent] = useState<{ ply: number; action: string }>();
  const [asked, setAsked] = useState<{ ply: number; action: string }>();
  const premoving = useRef<Promise<unknown>>(Promise.resolve());
  const { ply } = state;
  useEffect(() => setSent(undefined), [ply]);
  useEffect(() => {
    setAsked(undefined);
    if (own?.dropped) toast(text.premoveDropped);
  }, [own]);

  const pending = playing && sent?.ply === ply ? sent.action : undefined;
  const diagram = pending ? anticipate(board, pending) : board;
  const last = pending ?? table.plies.at(-1)?.action;
  if (myTurn && !pending) {
    const onMove = (action: string) => {
      setSent({ ply, action });
      void attempt(() => server().call('move', { table: table.id, ply, action, seat })).then((done) => done || setSent(undefined));
    };
    return { diagram, last, moves: position.legal, onMove };
  }

  const canPremove = playing && !pending && variant.family === 'chess' && mine.length === 1 && !table.setup?.time?.days;
  if (!canPremove) return { diagram, last, onMove: () => {} };
  const held = asked?.ply === ply ? asked.action : (own?.premove ?? '');
  const premove = (action: string) => {
    setAsked({ ply, action });
    // Requests in flight together have no order, and a withdrawal must not overtake the premove after it.
    premoving.current = premoving.current
      .then(() => attempt(() => server().call('premove', { table: table.id, ply: ply + 1, action })))
      .then((done) => done || setAsked(undefined));
  };
  return {
    diagram,
    last,
    moves: premoves(board, seat ?? 0, table.setup?.variant === 'chess960'),
    onMove: premove,
    onTap: () => held && premove(''),
    framed: squaresOf(held),
  };
}
