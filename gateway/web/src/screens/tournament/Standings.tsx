import { EntrantStatus, TournamentFormat, type Entrant, type Tournament } from '@protocol/tournament';
import { useState } from 'preact/hooks';
import { nameOf } from '../../state/profiles';
import { playerId, server } from '../../state/session';
import { common } from '../../text/common';
import { events } from '../../text/events';
import { tournament } from '../../text/tournament';
import { Player } from '../../ui/Avatar';
import { Await, Section } from '../../ui/Page';
import { Pager } from '../../ui/Pager';
import { ReportButton } from '../../ui/ReportButton';
import { formatOf } from './describe';
import { useDetail } from './useTournament';

const text = tournament.standings;
/** As many as the stream carries, so that the first page costs no request. */
const limit = 10;

type Column = [heading: readonly string[], cell: (entrant: Entrant) => string | number];

function columnsOf(event: Tournament): Column[] {
  const points: Column = [[events.points], ({ points }) => text.points(points)];
  const format = event.games > 0 && formatOf(event);
  if (format === TournamentFormat.ARENA) return [points, [[text.played], ({ played }) => played], [text.performance, ({ performance }) => performance || '']];
  if (format === TournamentFormat.SWISS) return [points, [text.buchholz, ({ buchholz }) => buchholz], [text.sonnebornBerger, ({ sonnebornBerger }) => sonnebornBerger]];
  return [[[text.rating], ({ rating }) => rating]];
}

export function Standings({ event }: { event: Tournament }) {
  const [offset, setOffset] = useState(0);
  const lower = useDetail(event, async () => (offset ? (await server().ask('getStandings', { tournament: event.id, offset, limit }, 'standings')).entrants : []), [offset]);
  const columns = columnsOf(event);
  const table = (entrants: Entrant[]) => (
    <table>
      <thead>
        <tr>
          <th>{events.rank}</th>
          <th>{events.player}</th>
          {columns.map(([[short, full]]) => (
            <th key={short} class="number">
              {full ? <abbr title={full}>{short}</abbr> : short}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {entrants.map((entrant) => (
          <tr key={entrant.player} class={entrant.player === playerId.value ? 'own' : undefined}>
            <td>{entrant.rank || '–'}</td>
            <td>
              <Name entrant={entrant} tournament={event.id} />
            </td>
            {columns.map(([[short], cell]) => (
              <td key={short} class="number">
                {cell(entrant)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
  const first = event.leaders.length > 0 ? table(event.leaders) : <p class="empty">{text.empty}</p>;
  return (
    <Section title={event.games > 0 ? text.title : text.entries}>
      {offset ? <Await loaded={lower}>{table}</Await> : first}
      <Pager offset={offset} size={limit} total={event.players} onChange={setOffset} />
    </Section>
  );
}

function Name({ entrant: { player, status, table, prize }, tournament }: { entrant: Entrant; tournament: string }) {
  return (
    <span class="entrant wrapped">
      <Player player={player} />
      {table && (
        <a class="tag" href={`/table/${table}`} aria-label={text.watch(nameOf(player))}>
          {text.playing}
        </a>
      )}
      {status === EntrantStatus.PAUSED && <span class="tag">{text.paused}</span>}
      {status === EntrantStatus.WITHDRAWN && <span class="tag">{text.withdrawn}</span>}
      {prize > 0 && <span class="tag paid">{common.tokens(prize)}</span>}
      <ReportButton player={player} place={`tournament/${tournament}`} />
    </span>
  );
}
