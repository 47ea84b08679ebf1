import type { PlayedGame } from '@protocol/player';
import { isAccount, playerId, server } from '../../state/session';
import { players } from '../../text/players';
import { profile } from '../../text/profile';
import { DownloadGames, GameList } from '../players/GameList';
import { Paged } from './Paged';
import { Sheet } from './Sheet';

const text = profile.saved;
/** How many games the server has in a list of saved games, if it has more. */
const recent = 50;

interface Games {
  games: PlayedGame[];
  /** Where an account's list of all games goes on, if it does. */
  next?: string;
}

/** The first page has the device's games too, and needs no connection. */
async function load(previous?: Games): Promise<Games> {
  if (!previous) {
    const { games } = await server().ask('listSavedGames', {}, 'savedGameList');
    return { games, next: isAccount.value && games.length >= recent ? '' : undefined };
  }
  const { games, next } = await server().ask('listGames', { after: previous.next, limit: 2 * recent }, 'gamePage');
  return { games: games.flatMap(({ game }) => game ?? []), next: next || undefined };
}

function merged(pages: Games[]): PlayedGame[] {
  const byTable = new Map(pages.flatMap(({ games }) => games.map((game) => [game.table, game] as const)));
  return [...byTable.values()].sort((a, b) => Number(b.endedMs - a.endedMs));
}

export default function SavedGames() {
  return (
    <Sheet title={text.title} lead={isAccount.value ? players.everyGame : text.lead}>
      {(me) => (
        <>
          <Paged key={me.games} load={load} hasMore={({ next }) => next !== undefined}>
            {(pages) => (pages[0].games.length > 0 ? <GameList games={merged(pages)} under="/profile/games" /> : <p class="empty">{text.empty}</p>)}
          </Paged>
          {isAccount.value && me.games > 0n && <DownloadGames player={playerId.value} />}
        </>
      )}
    </Sheet>
  );
}
