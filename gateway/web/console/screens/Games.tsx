import { useState } from 'preact/hooks';
import { Phase } from '@protocol/table';
import { call, desk, inspection } from '../api/call';
import { may } from '../api/identity';
import { usePoll } from '../api/poll';
import { gameLink, Seats, termsOf } from '../desk/names';
import { Replay } from '../desk/Replay';
import { Button, Failure, Pages, Search } from '../ui/controls';
import { actorLink, words } from '../ui/format';
import { Table } from '../ui/layout';

// A look keeps a table in memory for a minute, so the whole list is read less often than that.
const [searchPauseMs, listPauseMs] = [3000, 120_000];

export function Games({ query }: { query: string }) {
  const [after, setAfter] = useState('');
  const { value: page, failure } = usePoll(query ? searchPauseMs : listPauseMs, () => call(desk.listLiveGames, { query, after }), [after]);
  return (
    <>
      <div class="heading">
        <h1>Live games</h1>
        <p class="note">Private ones too. Search for a player to find their correspondence games.</p>
      </div>
      <section class="card">
        <Search tab="games" label="Nickname, link or table code" query={query} />
        <Failure why={failure} />
        <Table label="Live games" columns={['Players', 'Game', 'Phase', 'Plies', 'Table']} empty={page?.next ? 'None so far. There is more to search.' : 'No such game is waiting or in play.'}>
          {page?.games.map((game) => (
            <tr key={game.table}>
              <td>
                <Seats seats={game.seats} profiles={page.profiles} />
              </td>
              <td>
                {termsOf(game)}
                {!game.public && ', private'}
              </td>
              <td>{words(Phase[game.phase])}</td>
              <td>{game.plies}</td>
              <td class="id">{game.phase === Phase.WAITING ? game.table : <a href={gameLink(game.table)}>{game.table}</a>}</td>
            </tr>
          ))}
        </Table>
        {page?.more && <p class="note">More players match. Type more of the name.</p>}
        <Pages at={after} first="" next={page?.next} turn={setAfter}>
          {!query && <Button label="Refresh" order={() => undefined} />}
        </Pages>
      </section>
    </>
  );
}

export function Game({ id, player }: { id: string; player: string }) {
  return (
    <>
      <div class="heading">
        <h1>Game</h1>
        <p class="id">{may(inspection.getActor) ? <a href={actorLink(`table/${id}`)}>table/{id}</a> : id}</p>
      </div>
      <section class="card">
        <GameOf id={id} player={player} />
      </section>
    </>
  );
}

/** It follows a game that is in play. */
export function GameOf({ id, player }: { id: string; player: string }) {
  const [over, setOver] = useState(false);
  const load = async () => {
    const found = await call(desk.getGame, { game: id, player });
    setOver(Boolean(found.game?.game?.endedMs));
    return found;
  };
  const { value, failure } = usePoll(over ? listPauseMs : searchPauseMs, load, [over]);
  return (
    <>
      <Failure why={failure} />
      {value?.game && <Replay saved={value.game} profiles={value.profiles} player={player || undefined} />}
    </>
  );
}
