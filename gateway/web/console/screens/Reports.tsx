import { useState } from 'preact/hooks';
import type { QueuedReport } from '@admin/players';
import { ReportReason, type Profile } from '@protocol/player';
import { admin, call } from '../api/call';
import { usePoll } from '../api/poll';
import { Ask, Button, Failure, Field } from '../ui/controls';
import { actorLink, count, date, words } from '../ui/format';
import { Table } from '../ui/layout';

const pageSize = 20;

async function load(after: bigint) {
  const page = await call(admin.listReports, { after, limit: pageSize });
  const players = new Set(page.reports.flatMap(({ reporter, report }) => [reporter, report?.player ?? '']));
  // A player who has gone is shown by id.
  const found = await Promise.all([...players].map((player) => call(admin.getPlayer, { player }).catch(() => undefined)));
  return { ...page, profiles: new Map(found.map((one) => [one?.me?.profile?.player, one?.me?.profile])) };
}

export function Reports() {
  const [after, setAfter] = useState(0n);
  const { value: page, failure } = usePoll(10_000, () => load(after), [after]);
  const last = page?.reports[pageSize - 1];
  return (
    <>
      <div class="heading">
        <h1>Reports</h1>
        {page && <p class="note">{count(page.waiting)} waiting, the oldest first.</p>}
      </div>
      <section class="card">
        <Failure why={failure} />
        <Table label="Reports" columns={['When', 'Player', 'Reason', 'Where', 'Reported by', 'Actions']} empty={after ? 'There are no later reports.' : 'No reports are waiting.'}>
          {page?.reports.map((queued) => <Row key={String(queued.number)} queued={queued} profiles={page.profiles} />)}
        </Table>
        <div class="actions">
          {after > 0n && <button onClick={() => setAfter(0n)}>First page</button>}
          {last && <button onClick={() => setAfter(last.number)}>Next page</button>}
        </div>
      </section>
    </>
  );
}

function Row({ queued: { number, timeMs, reporter, report }, profiles }: { queued: QueuedReport; profiles: Map<string | undefined, Profile | undefined> }) {
  const { player = '', reason = 0, place = '' } = report ?? {};
  const nickname = profiles.get(player)?.nickname;
  const named = (id: string) => (
    <a href={actorLink(`player/${id}`)}>
      <bdi>{profiles.get(id)?.nickname || id}</bdi>
    </a>
  );
  return (
    <tr>
      <td>{date(timeMs)}</td>
      <td>{named(player)}</td>
      <td>{words(ReportReason[reason])}</td>
      <td>
        {place && (
          <a class="id" href={actorLink(place)}>
            {place}
          </a>
        )}
      </td>
      <td>{named(reporter)}</td>
      <td>
        <div class="actions">
          <Button label="Resolve" order={() => call(admin.resolveReport, { number })} />
          {nickname && (
            <>
              <Ask label="Rename" title={`Rename ${nickname}`} action="Rename the account" submit={(form) => call(admin.renamePlayer, { player, nickname: form.get('nickname') as string })}>
                <p>The player is told. The report stays until you resolve it.</p>
                <Field label="New nickname" name="nickname" required />
              </Ask>
              <Ask label="Close account" danger title={`Close the account of ${nickname}?`} action="Close it for good" submit={() => call(admin.closeAccount, { player })}>
                <p>This closes it for cheating, and resolves every report of it. It cannot be undone.</p>
              </Ask>
            </>
          )}
        </div>
      </td>
    </tr>
  );
}
