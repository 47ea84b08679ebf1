import type { Ply } from '@protocol/rules';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { moveNumber } from '../../board/fen';
import { isMove } from '../../board/geometry';
import { ArmyMark, type Army } from '../../board/Piece';
import { Written } from '../../board/Written';
import type { Variant } from '../../games/variants';
import { table } from '../../text/table';
import { Button } from '../../ui/controls';
import { deed } from './deed';

const text = table.moves;

interface MoveListProps {
  plies: readonly Ply[];
  variant: Variant;
  /** Where a game of chess began, if not at the usual start. */
  fen?: string;
  /** What follows each ply, such as "??". */
  marks?: readonly (string | undefined)[];
  /** How many plies the board shows. */
  shown: number;
  onShow: (plies: number) => void;
  /** What the buttons step through, if not these plies. */
  steps?: StepsProps;
}

/** The score of a game, each move a way to its position. */
export function MoveList({ plies, variant, fen = '', marks, shown, onShow, steps }: MoveListProps) {
  const score = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const line = score.current?.querySelector('[aria-current]')?.parentElement;
    score.current?.scrollTo(0, (line?.offsetTop ?? 0) - score.current.clientHeight / 2);
  }, [shown]);

  // A line is one pass round the seats.
  const lines: [ply: Ply, count: number][][] = [];
  for (const [i, ply] of plies.entries()) {
    if (ply.seat < (plies[i - 1]?.seat ?? Infinity) && (i === 0 || !ply.action.startsWith('resign'))) lines.push([]);
    lines.at(-1)?.push([ply, i + 1]);
  }
  const draw = ([ply, count]: [Ply, number]) => {
    const army = variant.armies[ply.seat] ?? 'white';
    return (
      <button key={count} aria-current={count === shown ? 'step' : undefined} title={text.proxies[ply.proxy] || undefined} onClick={() => onShow(count)}>
        <Entry ply={ply} army={army} />
        {marks?.[count - 1]}
        {ply.proxy ? '*' : ''}
      </button>
    );
  };
  return (
    <section class="moves" aria-label={text.title}>
      <ol ref={score} class={variant.family === 'chess' ? 'score paired' : 'score'} style={{ counterReset: `line ${moveNumber(fen) - 1}` }}>
        {lines.map((line, i) => (
          <li key={i} class={line[0]?.[0].seat ? 'late' : undefined}>
            {line.map(draw)}
          </li>
        ))}
        {lines.length === 0 && <li class="empty">{text.none}</li>}
      </ol>
      <Steps {...(steps ?? { at: shown, end: plies.length, onStep: onShow })} />
    </section>
  );
}

/** It is drawn once, since a game for four has hundreds and they do not change. */
function Entry({ ply, army }: { ply: Ply; army: Army }) {
  return useMemo(
    () => (
      <>
        {!ply.san && <ArmyMark army={army} />}
        {isMove(ply.action) ? <Written move={ply} army={army} /> : deed(ply.action)}
      </>
    ),
    [ply, army],
  );
}

interface StepsProps {
  at: number;
  end: number;
  onStep: (to: number) => void;
}

function Steps({ at, end, onStep }: StepsProps) {
  const step = (label: string, to: number, path: string) => (
    <Button class="small" label={label} disabled={to === at || to < 0 || to > end} onClick={() => onStep(to)}>
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d={path} />
      </svg>
    </Button>
  );
  return (
    <div class="pieces">
      {step(text.first, 0, 'M7 6v12M17 6l-6 6 6 6')}
      {step(text.previous, at - 1, 'M15 6l-6 6 6 6')}
      {step(text.next, at + 1, 'M9 6l6 6-6 6')}
      {step(text.last, end, 'M17 6v12M7 6l6 6-6 6')}
    </div>
  );
}
