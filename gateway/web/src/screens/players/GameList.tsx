import type { PlayedGame } from '@protocol/player';
import { seatName, setupName } from '../../games/describe';
import { nameOf } from '../../state/profiles';
import { server } from '../../state/session';
import { common } from '../../text/common';
import { players } from '../../text/players';
import { profile } from '../../text/profile';
import { Button } from '../../ui/controls';
import { download } from '../profile/download';
import { GameLinks } from '../review/GameLinks';

const text = profile.saved;

/** One player's games, each of which opens at its id `under` an address. */
export function GameList({ games, under }: { games: PlayedGame[]; under: string }) {
  return (
    <ul class="list">
      {games.map(({ table, seats, setup, rated, endedMs, outcome, xp }) => (
        <li key={table} class="with-links">
          <p class="grow entry">
            <a href={`${under}/${table}`}>
              <bdi>{text.versus(seats.map(seatName))}</bdi>
            </a>
            <small>{[setupName(setup), rated && common.rated, common.moment(endedMs), xp && text.xp(xp)].filter(Boolean).join(' · ')}</small>
          </p>
          <span class="tag">{text.outcomes[outcome]}</span>
          <GameLinks table={table} setup={setup} finished small />
        </li>
      ))}
    </ul>
  );
}

/** Saves all of a player's games of chess on the server as one PGN file. */
export function DownloadGames({ player, publicOnly }: { player: string; publicOnly?: boolean }) {
  const save = async () => {
    const games: string[] = [];
    let after = '';
    do {
      const page = await server().ask('listGames', { player, publicOnly, after, limit: 100, withMoves: true, oldestFirst: true }, 'gamePage');
      games.push(...page.games.map(({ pgn }) => pgn));
      after = page.next;
    } while (after);
    download(`rookery-${nameOf(player)}.pgn`, 'application/x-chess-pgn', new Blob(games));
  };
  return (
    <div class="row">
      <Button onClick={save}>{players.download}</Button>
    </div>
  );
}
