// A saved game on the board. It needs no table, which may be long gone.
import { Code } from '@protocol/error';
import type { PlayedGame } from '@protocol/player';
import type { Replayed } from '@protocol/rules';
import { Board } from '../../board/Board';
import { PieceIcon } from '../../board/Piece';
import { reasonName, seatName, setupName, verdict } from '../../games/describe';
import { variantOf } from '../../games/variants';
import type { ScreenProps } from '../../shell/routes';
import { useLoad } from '../../state/hooks';
import { playerId, server } from '../../state/session';
import { common } from '../../text/common';
import { profile } from '../../text/profile';
import { table } from '../../text/table';
import { Button, CopyButton } from '../../ui/controls';
import { Await, useTitle } from '../../ui/Page';
import { ReportButton } from '../../ui/ReportButton';
import { useKept } from '../../ui/useKept';
import { GameLinks } from '../review/GameLinks';
import { MoveList } from '../table/MoveList';
import { recentActions } from '../table/recent';
import { useEarlier } from '../table/useEarlier';
import { download } from './download';
import { Sheet } from './Sheet';

const text = profile.saved;

async function fetchGame(id: string) {
  const { game, actions, pgn } = await server().ask('getSavedGame', { id }, 'savedGame');
  const { variant, fen, noCrown } = game?.setup ?? {};
  return { game, pgn, end: await server().ask('replay', { variant, fen, noCrown, actions }, 'replayed') };
}

export default function Replay({ params: { id = '' } }: ScreenProps) {
  const loaded = useLoad(() => fetchGame(id), [id], { wording: { [Code.NOT_FOUND]: text.missing, [Code.INVALID]: text.missing } });
  const { game, pgn = '', end } = loaded.value ?? {};
  if (game && end) return <Replaying game={game} pgn={pgn} end={end} />;
  return <Sheet title={text.title}>{() => <Await loaded={loaded}>{() => null}</Await>}</Sheet>;
}

function Replaying({ game, pgn, end }: { game: PlayedGame; pgn: string; end: Replayed }) {
  const { setup, seats, result } = game;
  const variant = variantOf(setup?.variant);
  const [flips, setFlips] = useKept('flips', 0);
  const [shown, earlier, show] = useEarlier({ setup, plies: end.plies });
  const { board, position, plies } = earlier ?? end;
  const own = seats.findIndex(({ player }) => player === playerId.value);
  const turns = ((variant.turns[own] ?? 0) + flips * (variant.turns.includes(1) ? 1 : 2)) % 4;
  const names = seats.map(seatName);
  const headline = result ? verdict(result, names) : text.versus(names);
  useTitle(headline);
  return (
    <div class="replay">
      {board && <Board tells diagram={board} armies={variant.armies} turns={turns} last={plies.at(-1)?.action} recent={recentActions(plies, seats.length)} checked={position?.checked} crown={position?.crown} frozen={position?.chaos?.frozen} />}
      <div class="stack">
        <a class="kicker" href="/profile/games">
          ← {text.title}
        </a>
        <div class="headline">
          <h1>{headline}</h1>
          <p class="lead">{result && reasonName(result)}</p>
          <small>{[setupName(setup), common.moment(game.endedMs)].join(' · ')}</small>
        </div>
        <MoveList plies={end.plies} variant={variant} fen={setup?.fen} shown={shown} onShow={show} />
        <div class="actions">
          <Button onClick={() => setFlips(flips + 1)}>{table.flip}</Button>
          <GameLinks table={game.table} setup={setup} finished />
          {pgn && <CopyButton text={pgn}>{text.copy}</CopyButton>}
          {pgn && <Button onClick={() => download(`rookery-${game.table}.pgn`, 'application/x-chess-pgn', pgn)}>{text.download}</Button>}
        </div>
        <ul class="list">
          {seats.map(({ player }, i) => (
            <li key={i}>
              <PieceIcon kind="K" army={variant.armies[i] ?? 'white'} />
              <bdi class="grow">{names[i]}</bdi>
              {position?.thirds[i] !== undefined && table.points(position.thirds[i])}
              {player && <ReportButton player={player} place={`table/${game.table}`} />}
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}
