import { useState } from 'preact/hooks';
import type { QueuedReport } from '@admin/players';
import { ReportReason } from '@protocol/player';
import { admin, call } from '../api/call';
import { may } from '../api/identity';
import { usePoll } from '../api/poll';
import { Rename } from '../desk/actions';
import { byId, PlayerName, reportLink, type Profiles } from '../desk/names';
import { Button, Failure, Pages } from '../ui/controls';
import { count, date, words } from '../ui/format';
import { Table } from '../ui/layout';

const pageSize = 20;

async function load(after: bigint) {
  const page = await call(admin.listReports, { after, limit: pageSize });
  const players = new Set(page.reports.flatMap(({ reporter, report }) => [reporter, report?.player ?? '']));
  // A player who has gone is shown by id.
  const found = await Promise.all([...players].map((player) => call(admin.getPlayer, { player }).catch(() => undefined)));
  return { ...page, profiles: byId(found.flatMap((one) => one?.me?.profile ?? [])) };
}

export function Reports() {
  const [after, setAfter] = useState(0n);
  const { value: page, failure } = usePoll(10_000, () => load(after), [after]);
  return (
    <>
      <div class="heading">
        <h1>Reports</h1>
        {page && <p class="note">{count(page.waiting)} waiting, the oldest first.</p>}
      </div>
      <section class="card">
        <Failure why={failure} />
        <Table label="Reports" columns={['Report', 'When', 'Player', 'Reason', 'Reported by', 'Actions']} empty={after ? 'There are no later reports.' : 'No reports are waiting.'}>
          {page?.reports.map((queued) => <Row key={String(queued.number)} queued={queued} profiles={page.profiles} />)}
        </Table>
        <Pages at={after} first={0n} next={page?.reports[pageSize - 1]?.number} turn={setAfter} />
      </section>
    </>
  );
}

function Row({ queued: { number, timeMs, reporter, report }, profiles }: { queued: QueuedReport; profiles: Profiles }) {
  const { player = '', reason = 0, place = '' } = report ?? {};
  const nickname = profiles[player]?.nickname;
  return (
    <tr>
      <td>
        <a href={reportLink(number)}>
          <b>Open {String(number)}</b>
        </a>
      </td>
      <td>{date(timeMs)}</td>
      <td>
        <PlayerName id={player} profiles={profiles} />
      </td>
      <td>
        {words(ReportReason[reason])}
        <small>{place}</small>
      </td>
      <td>
        <PlayerName id={reporter} profiles={profiles} />
      </td>
      <td>
        <div class="actions">
          {may(admin.resolveReport) && <Button label="Resolve" order={() => call(admin.resolveReport, { number })} />}
          {nickname && <Rename player={player} nickname={nickname} />}
        </div>
      </td>
    </tr>
  );
}
