import { GameOutcome, type PlayedGame } from '@protocol/player';
import { date, words } from '../ui/format';
import { Table } from '../ui/layout';
import { gameLink, Seats, termsOf, type Profiles } from './names';

interface Props {
  player: string;
  games?: PlayedGame[];
  profiles: Profiles;
  /** Shows a game on this page, in place of going to its own. */
  pick?: (table: string) => void;
  picked?: string;
}

/** One player's games. */
export function GameTable({ player, games, profiles, pick, picked }: Props) {
  return (
    <Table label="Games" columns={['Began', 'Players', 'Outcome', 'Moves']} empty="No games.">
      {games?.map((game) => (
        <tr key={game.table} aria-current={game.table === picked ? 'true' : undefined}>
          <td>
            <time>{date(game.startedMs)}</time>
          </td>
          <td>
            <Seats seats={game.seats} profiles={profiles} />
            <small>{termsOf(game)}</small>
          </td>
          <td>
            {game.result ? (game.outcome ? words(GameOutcome[game.outcome]) : 'finished') : 'in play'}
            <small>{game.result && `${game.result.reason.replaceAll('-', ' ')}, ${game.plies} plies`}</small>
          </td>
          <td>{pick ? <button onClick={() => pick(game.table)}>Replay</button> : <a href={gameLink(game.table, player)}>Replay</a>}</td>
        </tr>
      ))}
    </Table>
  );
}
