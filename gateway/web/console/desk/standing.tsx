// What an account has been accused of, and what was done about it.
import type { QueuedReport } from '@admin/players';
import { ReportReason, SanctionKind, type Me, type Sanction } from '@protocol/player';
import { date, words } from '../ui/format';
import { Card, Table } from '../ui/layout';
import { PlayerName, reportLink, type Profiles } from './names';

export function Standing({ me: { profile, suspension } }: { me: Me }) {
  if (profile?.deleted) return <p class="pill bad">Deleted</p>;
  if (profile?.closed) return <p class="pill bad">Closed</p>;
  if (suspension) return <p class="pill warn">Suspended until {date(suspension.untilMs)}</p>;
  return <p class="pill good">{profile?.nickname ? 'In good standing' : 'Guest'}</p>;
}

export function SanctionsCard({ sanctions }: { sanctions: Sanction[] }) {
  return (
    <Card title="Sanctions">
      <Table label="Sanctions" columns={['When', 'What', 'Reason']} empty="None.">
        {sanctions.map(({ number, timeMs, kind, untilMs, cheating, reason }) => (
          <tr key={String(number)}>
            <td>{timeMs > 0n && <time>{date(timeMs)}</time>}</td>
            <td>
              {words(SanctionKind[kind])}
              <small>{untilMs > 0n ? `until ${date(untilMs)}` : cheating && 'for cheating'}</small>
            </td>
            <td class="prose">
              <bdi>{reason}</bdi>
            </td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}

export function ReportsCard({ reports, profiles }: { reports: QueuedReport[]; profiles: Profiles }) {
  return (
    <Card title="Reports">
      <Table label="Reports" columns={['When', 'Reason', 'Reported by', 'State']} empty="None.">
        {reports.map(({ number, timeMs, reporter, report, resolvedMs }) => (
          <tr key={String(number)}>
            <td>
              <time>{date(timeMs)}</time>
            </td>
            <td>
              <a href={reportLink(number)}>{words(ReportReason[report?.reason ?? 0])}</a>
            </td>
            <td>
              <PlayerName id={reporter} profiles={profiles} />
            </td>
            <td>{resolvedMs > 0n ? 'resolved' : <b>waiting</b>}</td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}
