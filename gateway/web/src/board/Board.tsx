// The one board, for every shape. It knows no rules: it is told which actions may be entered.
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { useBoardMoves } from '../feedback/useBoardMoves';
import { settings } from '../state/session';
import { board as text } from '../text/board';
import { Dialog } from '../ui/Dialog';
import { Arrows, type Arrow, type Places } from './Arrows';
import { drag } from './drag';
import { isDark, isMove, layOut, squaresOf, type Diagram } from './geometry';
import { PieceIcon, type Army } from './Piece';
import { reach } from './reach';

export interface BoardProps {
  diagram: Diagram;
  /** For each seat. White and Black, if left out. */
  armies?: readonly Army[];
  /** Quarter turns: 2 puts Black at the bottom. */
  turns?: number;
  /** The moves that may be entered. With no `onMove` and no `onPick`, the board is a picture. */
  moves?: readonly string[];
  onMove?: (action: string) => void;
  /** While given, these squares are chosen with one tap, and nothing moves. */
  pickable?: readonly string[];
  onPick?: (square: string) => void;
  /** Any tap on the board. */
  onTap?: () => void;
  /** The last action, whose squares are marked. */
  last?: string;
  /** The actions just before it, which are marked more faintly. */
  recent?: readonly string[];
  /** Squares in a frame: a premove, or what has been picked. */
  framed?: readonly string[];
  frozen?: readonly string[];
  /** The seats in check, and the one that wears the crown. */
  checked?: readonly number[];
  crown?: number;
  arrows?: readonly Arrow[];
  /** What a screen reader calls it. */
  label?: string;
  /** Whether the moves that it shows are sounded, spoken and announced. They are, unless it is a picture. */
  tells?: boolean;
}

const steps: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const slideMs = 140;
const flashMs = 450;
const flash = { boxShadow: ['inset 0 0 0 0 #000, inset 0 0 0 0 #fff', 'inset 0 0 0 5px #000, inset 0 0 0 5rem #fff', 'inset 0 0 0 0 #000, inset 0 0 0 0 #fff'] };

export function Board(props: BoardProps) {
  const { diagram, armies = ['white', 'black'], turns = 0, moves = [], pickable, last = '', label = text.name } = props;
  const live = Boolean(props.onMove ?? props.onPick);
  const grid = useRef<HTMLDivElement>(null);
  const help = useId();
  const [held, setHeld] = useState<string>();
  const [cursor, setCursor] = useState<string>();
  const [promotions, setPromotions] = useState<string[]>([]);

  const rows = useMemo(() => layOut(diagram, turns), [diagram.files, diagram.ranks, diagram.corner, turns]);
  const places: Places = useMemo(() => new Map(rows.flatMap((row, y) => row.flatMap((square, x) => (square ? [[square, [x, y]]] : [])))), [rows]);
  const columns = rows[0]?.length ?? 0;
  const pieces = new Map(diagram.pieces.map((piece) => [piece.square, piece]));
  const movable = new Set(pickable ? [] : moves.filter(isMove).map((move) => squaresOf(move)[0]));
  const selected = held && movable.has(held) ? held : undefined;
  const targets = selected ? reach(diagram, moves, selected) : new Map<string, string[]>();
  const cell = (square?: string) => grid.current?.querySelector<HTMLElement>(`[data-square="${square}"]`);

  // The opponent may move while a piece is in the air, so a drop is judged by the moves of that moment.
  const latest = useRef(props);
  latest.current = props;
  const dropped = useRef('');
  const move = (from: string, to: string): boolean => {
    const { diagram, moves = [], onMove } = latest.current;
    const [action, ...others] = reach(diagram, moves, from).get(to) ?? [];
    if (!action) return false;
    setHeld(undefined);
    if (others.length > 0) setPromotions([action, ...others]);
    else onMove?.(action);
    return true;
  };

  /** A tap or Enter on a square. It says whether a piece is now in hand. */
  const choose = (square: string): boolean => {
    setCursor(square);
    if (pickable?.includes(square)) props.onPick?.(square);
    if (pickable || (selected && move(selected, square))) return false;
    props.onTap?.();
    setHeld(movable.has(square) ? square : undefined);
    return movable.has(square);
  };

  const press = (event: PointerEvent, square: string) => {
    if (event.button !== 0) return setHeld(undefined);
    const piece = choose(square) && cell(square)?.querySelector<SVGElement>('.piece');
    if (!piece) return;
    drag(event, piece, (to, dragged) => {
      if (to && to !== square && move(square, to)) dropped.current = square + to;
      else if (to === square ? selected === square && !dragged : dragged) setHeld(undefined);
    });
  };

  const type = (event: KeyboardEvent, square: string) => {
    const step = steps[event.key];
    const [x, y] = places.get(square) ?? [0, 0];
    if (step) cell(rows[y + step[1]]?.[x + step[0]])?.focus();
    else if (event.key === 'Escape' || (selected === square && ['Enter', ' '].includes(event.key))) setHeld(void props.onTap?.());
    else if (event.key === 'Enter' || event.key === ' ') choose(square);
    else return;
    event.preventDefault();
  };

  useBoardMoves(props.tells ?? live, diagram, last, armies);
  useLayoutEffect(() => {
    if (!settings.peek().flashMove || !(live || props.tells)) return;
    for (const square of squaresOf(last)) cell(square)?.animate(flash, { id: 'flash', duration: flashMs, iterations: 2 });
  }, [last]);
  useLayoutEffect(() => {
    const [from = '', to = ''] = squaresOf(last);
    const [a, b] = [places.get(from), places.get(to)];
    const still = settings.peek().lessMotion || matchMedia('(prefers-reduced-motion: reduce)').matches;
    if (!a || !b || !isMove(last) || still || dropped.current === from + to) return;
    const start = { translate: `${(a[0] - b[0]) * 100}% ${(a[1] - b[1]) * 100}%`, zIndex: 4 };
    cell(to)?.querySelector('.piece')?.animate([start, { translate: '0 0', zIndex: 4 }], { id: 'slide', duration: slideMs, easing: 'ease-out' });
  }, [last]);

  const lastSquares = squaresOf(last);
  const recentSquares = props.recent?.flatMap(squaresOf).filter((square) => !lastSquares.includes(square));
  const tabStop = cursor && places.has(cursor) ? cursor : rows.at(-1)?.find(Boolean);
  const draw = (square: string, x: number, y: number) => {
    const piece = pieces.get(square);
    const army = armies[piece?.seat ?? 0] ?? 'white';
    const king = piece?.kind === 'K' && !piece.stone ? piece.seat : -1;
    const is = {
      dark: isDark(square),
      last: lastSquares.includes(square),
      recent: recentSquares?.includes(square),
      selected: square === selected,
      framed: props.framed?.includes(square),
      reachable: targets.has(square) || pickable?.includes(square),
      occupied: piece,
      movable: movable.has(square),
      checked: props.checked?.includes(king),
    };
    const [frozen, crowned] = [props.frozen?.includes(square), props.crown === king];
    const name = [
      square,
      piece && text.piece(text.armies[piece.stone ? 'stone' : army], text.pieces[piece.kind] ?? ''),
      frozen && text.frozen,
      crowned && text.crowned,
      is.checked && text.inCheck,
      is.reachable && text.reachable,
    ];
    // The bottom and left edges carry the coordinates, whichever way the board is turned.
    const [along, up] = turns % 2 ? [square.slice(1), square[0]] : [square[0], square.slice(1)];
    const coordinates = settings.value.coordinates;
    return (
      <div
        key={square}
        class={['square', ...Object.entries(is).flatMap(([mark, on]) => (on ? mark : []))].join(' ')}
        data-square={square}
        {...(live && {
          role: 'gridcell',
          'aria-label': name.filter(Boolean).join(', '),
          'aria-selected': is.selected || Boolean(is.framed),
          tabIndex: square === tabStop ? 0 : -1,
          onFocus: () => setCursor(square),
          onPointerDown: (event: PointerEvent) => press(event, square),
          onKeyDown: (event: KeyboardEvent) => type(event, square),
        })}
      >
        {coordinates && !rows[y + 1]?.[x] && <i class="along" data-text={along} />}
        {coordinates && !rows[y]?.[x - 1] && <i class="up" data-text={up} />}
        {piece && <PieceIcon kind={piece.kind} army={army} stone={piece.stone} crowned={crowned} frozen={frozen} />}
      </div>
    );
  };

  const choices = promotions.filter((action) => moves.includes(action));
  const promoter = armies[pieces.get(squaresOf(choices[0] ?? '')[0] ?? '')?.seat ?? 0] ?? 'white';
  const promote = (action: string) => {
    setPromotions([]);
    props.onMove?.(action);
  };
  return (
    <div class={diagram.corner ? 'board cross' : 'board'} style={{ '--columns': columns, '--rows': rows.length }}>
      <div ref={grid} class="squares" role={live ? 'grid' : 'img'} aria-label={label} aria-describedby={live ? help : undefined}>
        {rows.map((row, y) => (
          <div key={y} role={live ? 'row' : undefined}>
            {row.map((square, x) => (square ? draw(square, x, y) : <div key={x} aria-hidden="true" />))}
          </div>
        ))}
      </div>
      {props.arrows && <Arrows arrows={props.arrows} places={places} columns={columns} rows={rows.length} />}
      <p id={help} hidden>
        {text.keys}
      </p>
      {choices.length > 0 && (
        <Dialog title={text.promote} onClose={() => setPromotions([])}>
          <div class="pieces">
            {[...'qrbn'].flatMap((letter) => choices.filter((action) => action.endsWith(letter))).map((action) => (
              <button key={action} class="button" aria-label={text.pieces[action.slice(-1).toUpperCase()]} onClick={() => promote(action)}>
                <PieceIcon kind={action.slice(-1).toUpperCase()} army={promoter} />
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </div>
  );
}
