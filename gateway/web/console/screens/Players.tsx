import { Tier } from '@protocol/player';
import { call, desk } from '../api/call';
import { usePoll } from '../api/poll';
import { byId, PlayerName } from '../desk/names';
import { Failure, Search } from '../ui/controls';
import { words } from '../ui/format';
import { Table } from '../ui/layout';

export function Players({ query }: { query: string }) {
  const { value: found, failure } = usePoll(30_000, async () => (query ? call(desk.searchPlayers, { query, limit: 50 }) : undefined));
  return (
    <>
      <div class="heading">
        <h1>Players</h1>
      </div>
      <section class="card">
        <Search tab="players" label="Part of a nickname, or an id" query={query} />
        <Failure why={failure} />
        <Table label="Players" columns={['Player', 'Id', 'Level', 'Membership', 'State']} empty="No nickname has that in it.">
          {found?.players.map((profile) => (
            <tr key={profile.player}>
              <td>
                <PlayerName id={profile.player} profiles={byId([profile])} />
              </td>
              <td class="id">{profile.player}</td>
              <td>{profile.level}</td>
              <td>{words(Tier[profile.tier])}</td>
              <td>{profile.closed ? 'closed' : profile.bot && 'bot'}</td>
            </tr>
          ))}
        </Table>
        {found?.more && <p class="note">Others match too. Type more of the name.</p>}
        {found?.indexing && <p class="note">Older accounts are still being indexed, so some may be missing.</p>}
      </section>
    </>
  );
}
