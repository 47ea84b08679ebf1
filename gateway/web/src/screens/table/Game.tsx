// A game in play or finished: the board between its seats, and everything else beside it.
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Board, type BoardProps } from '../../board/Board';
import { useFocusMode } from '../../feedback/useFocusMode';
import { go } from '../../shell/address';
import { recall, remember } from '../../state/device';
import { table as text } from '../../text/table';
import { Button, Switch } from '../../ui/controls';
import { useKept } from '../../ui/useKept';
import { GameLinks } from '../review/GameLinks';
import { BackToTournament } from '../tournament/BackToTournament';
import { Afterwards, InPlay } from './Actions';
import { Chat } from './Chat';
import { Headline } from './Headline';
import { MoveList } from './MoveList';
import { Offers } from './Offers';
import { PgnButton } from './PgnButton';
import { recentActions } from './recent';
import { SeatCard } from './SeatCard';
import { useChaos } from './useChaos';
import { useEarlier } from './useEarlier';
import { useMoves } from './useMoves';
import { useTold } from './useTold';
import type { View } from './view';

export function Game({ view }: { view: View }) {
  const { table, variant, mine, playing } = view;
  const [flips, setFlips] = useKept('flips', 0);
  const [faceMover, setFaceMover] = useFaceMover();
  const [shown, earlier, show] = useEarlier(table, playing && view.seat !== undefined);
  const position = earlier?.position ?? view.position;
  const moving = useMoves(view);
  const chaos = useChaos(view);
  useTold(view);
  useFollowRematch(view);
  useFocusMode(playing && (mine.length === 0 || view.seat !== undefined));
  // The waiting room, at the same address, may have been scrolled.
  useLayoutEffect(() => scrollTo(0, 0), []);

  // On a shared device the board stays with the last person to move while a computer thinks.
  const facing = useRef(mine[0] ?? 0);
  if (!faceMover || view.myTurn) facing.current = faceMover ? view.position.turn : (mine[0] ?? 0);
  const turns = ((variant.turns[facing.current] ?? 0) + flips * (variant.turns.includes(1) ? 1 : 2)) % 4;
  const seats = table.seats.map((_, i) => i);
  const near = seats.filter((i) => [0, 3].includes(((variant.turns[i] ?? 0) - turns + 4) % 4));
  const row = (place: string, indexes: number[]) => (
    <div class={`seat-row ${place}`}>
      {indexes.map((i) => (
        <SeatCard key={i} view={view} position={position} index={i} />
      ))}
    </div>
  );
  const leftToRight = (a: number, b: number) => (variant.turns.includes(1) ? ((a - turns + 4) % 4) - ((b - turns + 4) % 4) : turns ? b - a : a - b);

  // Between two seats, a move that is still on its way makes the turn before it old news.
  const sending = !earlier && moving.last !== table.plies.at(-1)?.action;
  const recent = sending && seats.length === 2 ? [] : recentActions(earlier?.plies ?? table.plies, seats.length);
  const board: BoardProps = earlier?.board
    ? { diagram: earlier.board, last: earlier.plies.at(-1)?.action, onMove: () => {}, onTap: () => show(Infinity) }
    : { ...moving, ...chaos?.board };
  return (
    <div class={`game${seats.length > 2 ? ' crowded' : ''}${view.position.chaos ? ' with-chaos' : ''}`}>
      {row('far', seats.filter((i) => !near.includes(i)).sort(leftToRight))}
      <div class={view.board.files.length < view.board.ranks ? 'stage slim' : 'stage'}>
        <Board tells={Boolean(earlier)} armies={variant.armies} turns={turns} recent={recent} checked={position.checked} crown={position.crown} frozen={position.chaos?.frozen} {...board} />
      </div>
      {row('near', near.sort(leftToRight))}
      <div class="beside">
        <Headline view={view} earlier={earlier?.position} />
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

/** The choice belongs to the device, like the way that it lies between the players. */
function useFaceMover(): [boolean, (on: boolean) => void] {
  const [on, setOn] = useState(recall('face-mover') === 'yes');
  useEffect(() => void remember('face-mover', on ? 'yes' : ''), [on]);
  return [on, setOn];
}

/** Takes the players to a rematch that is agreed while they look on, but not when they come back to this game. */
function useFollowRematch({ state: { rematch }, mine }: View): void {
  const known = useRef(rematch);
  useEffect(() => {
    if (rematch !== known.current && mine.length > 0) go(`/table/${rematch}`);
  }, [rematch]);
}
