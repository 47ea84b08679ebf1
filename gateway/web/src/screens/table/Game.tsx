// A game in play or finished: the board between its seats, and everything else beside it.
import { useEffect, useRef, useState } from 'preact/hooks';
import { Board, type BoardProps } from '../../board/Board';
import { reasonName, setupName, verdict } from '../../games/describe';
import { go } from '../../shell/address';
import { toast } from '../../state/toasts';
import { common } from '../../text/common';
import { games } from '../../text/games';
import { table as text } from '../../text/table';
import { Button, Switch } from '../../ui/controls';
import { useTitle } from '../../ui/Page';
import { GameLinks } from '../review/GameLinks';
import { BackToTournament } from '../tournament/BackToTournament';
import { Afterwards, InPlay, Offers } from './Actions';
import { Chat } from './Chat';
import { MoveList } from './MoveList';
import { PgnButton } from './PgnButton';
import { SeatCard } from './SeatCard';
import { useChaos } from './useChaos';
import { useEarlier } from './useEarlier';
import { useMoves } from './useMoves';
import { useTold } from './useTold';
import type { View } from './view';

export function Game({ view }: { view: View }) {
  const { table, variant, mine, playing } = view;
  const [flips, setFlips] = useState(0);
  const [faceMover, setFaceMover] = useState(false);
  const [shown, earlier, show] = useEarlier(table);
  const moving = useMoves(view);
  const chaos = useChaos(view);
  useTold(view);
  useFollowRematch(view);

  // On a shared device the board stays with the last person to move while a computer thinks.
  const facing = useRef(0);
  if (!faceMover || view.myTurn) facing.current = faceMover ? view.position.turn : (mine[0] ?? 0);
  const turns = ((variant.turns[facing.current] ?? 0) + flips * (variant.turns.includes(1) ? 1 : 2)) % 4;
  const seats = table.seats.map((_, i) => i);
  const near = seats.filter((i) => [0, 3].includes(((variant.turns[i] ?? 0) - turns + 4) % 4));
  const row = (place: string, indexes: number[]) => (
    <div class={`seat-row ${place}`}>
      {indexes.map((i) => (
        <SeatCard key={i} view={view} index={i} />
      ))}
    </div>
  );
  const leftToRight = (a: number, b: number) => (variant.turns.includes(1) ? ((a - turns + 4) % 4) - ((b - turns + 4) % 4) : turns ? b - a : a - b);

  const position = earlier?.position ?? view.position;
  const board: BoardProps = earlier?.board
    ? { diagram: earlier.board, last: earlier.plies.at(-1)?.action, onMove: () => {}, onTap: () => show(Infinity) }
    : { ...moving, ...chaos?.board };
  return (
    <div class={`game${seats.length > 2 ? ' crowded' : ''}${view.position.chaos ? ' with-chaos' : ''}`}>
      {row('far', seats.filter((i) => !near.includes(i)).sort(leftToRight))}
      <div class={view.board.files.length < view.board.ranks ? 'stage slim' : 'stage'}>
        <Board tells={Boolean(earlier)} armies={variant.armies} turns={turns} checked={position.checked} crown={position.crown} frozen={position.chaos?.frozen} {...board} />
      </div>
      {row('near', near.sort(leftToRight))}
      <div class="beside">
        <Headline view={view} earlier={Boolean(earlier)} />
        {!earlier && chaos?.panel}
        {table.fixture && <BackToTournament fixture={table.fixture} playing={playing} seated={mine.length > 0} />}
        <Offers view={view} />
        <div class="actions" role="group" aria-label={text.actions}>
          {playing ? <InPlay view={view} /> : <Afterwards view={view} />}
          {mine.length > 0 && view.people.length > 0 && <Chat view={view} />}
          <Button onClick={() => setFlips(flips + 1)}>{text.flip}</Button>
          {variant.family === 'chess' && <PgnButton id={table.id} />}
          {(view.state.result || mine.length === 0) && <GameLinks table={table.id} setup={table.setup} finished={Boolean(view.state.result)} />}
        </div>
        {mine.length > 1 && playing && <Switch label={text.faceMover} checked={faceMover} onChange={setFaceMover} />}
        <MoveList plies={table.plies} variant={variant} fen={table.setup?.fen} shown={shown} onShow={show} />
      </div>
    </div>
  );
}

/** Takes the players to a rematch that is agreed while they look on, but not when they come back to this game. */
function useFollowRematch({ state: { rematch }, mine }: View): void {
  const known = useRef(rematch);
  useEffect(() => {
    if (rematch !== known.current && mine.length > 0) go(`/table/${rematch}`);
  }, [rematch]);
}

function Headline({ view, earlier }: { view: View; earlier: boolean }) {
  const { table, state, position, names, myTurn, mine } = view;
  const { result, clock } = state;
  const turn = myTurn && mine.length === 1 ? text.yourTurn : text.turnOf(names[position.turn] ?? '');
  const headline = result ? verdict(result, names) : turn;
  useTitle(headline);

  const last = table.plies.at(-1);
  useEffect(() => {
    if (last?.redemption && view.playing) toast(text.redemption(names[last.seat] ?? ''));
  }, [table.plies.length]);

  const details = result
    ? [reasonName(result)]
    : [
        position.checked.includes(position.turn) && text.check,
        position.chaos && text.chaos.inHand(position.chaos.movesInHand),
        position.round && text.round(position.round),
        clock?.paused && text.paused,
        clock?.restoredMs && text.restored(Math.ceil(clock.restoredMs / 1000)),
      ];
  return (
    <div class={result ? 'headline result' : 'headline'}>
      <p class="kicker">{[setupName(table.setup), table.rated && common.rated, table.room && text.room(games.rooms[table.room])].filter(Boolean).join(' · ')}</p>
      <h1 aria-live="polite">{headline}</h1>
      <p class="lead">{[...details, earlier && text.earlier].filter(Boolean).join(' · ')}</p>
    </div>
  );
}
