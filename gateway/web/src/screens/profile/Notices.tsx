import { NotificationKind, SanctionKind, type Notification } from '@protocol/player';
import { useEffect, useState } from 'preact/hooks';
import { useLoad } from '../../state/hooks';
import { me, server } from '../../state/session';
import { attempt } from '../../state/toasts';
import { common } from '../../text/common';
import { engagements } from '../../text/engagements';
import { profile } from '../../text/profile';
import { shell } from '../../text/shell';
import { Await } from '../../ui/Page';
import { eventName } from '../tournament/describe';
import { Sheet } from './Sheet';

const text = profile.notices;

const sanctions: Partial<Record<SanctionKind, string>> = { [SanctionKind.WARNING]: text.warned, [SanctionKind.CLOSURE]: text.closed, [SanctionKind.REOPENING]: text.reopened };

function sentence({ kind, amount, speed, tier, untilMs, rank, sanction }: Notification): string {
  switch (kind) {
    case NotificationKind.RATING_REFUND:
      return text.refund(amount, common.speeds[speed]);
    case NotificationKind.MEMBERSHIP:
      return untilMs ? text.membershipUntil(profile.tiers[tier], untilMs) : text.membership(profile.tiers[tier]);
    case NotificationKind.SANCTION:
      return sanction === SanctionKind.SUSPENSION ? shell.suspended(common.moment(untilMs)) : (sanctions[sanction] ?? text.unknown);
    case NotificationKind.NEW_RECOVERY_CODE:
      return text.newCode;
    case NotificationKind.PURCHASE:
      return text.purchase(amount);
    case NotificationKind.RENAMED:
      return text.renamed;
    case NotificationKind.CORRECTION:
      return amount < 0n ? text.taken(-amount) : text.given(amount);
    case NotificationKind.PAUSE:
      return text.pause(untilMs);
    case NotificationKind.TOURNAMENT_FINISHED:
      return text.finished(rank, amount);
    case NotificationKind.TOURNAMENT_CANCELLED:
      return text.cancelled(amount);
    case NotificationKind.SEEK_LAPSED:
      return engagements.seekLapsed;
    case NotificationKind.TURBO_CANCELLED:
      return amount ? `${engagements.turboCancelled} ${engagements.refunded(common.tokens(amount))}` : engagements.turboCancelled;
    default:
      return text.unknown;
  }
}

export default function Notices() {
  const loaded = useLoad(() => server().ask('listNotifications', {}, 'notificationList'), []);
  const unread = me.value?.unreadNotifications;
  useEffect(() => {
    if (unread) loaded.reload();
  }, [unread]);
  return (
    <Sheet title={text.title}>
      {() => <Await loaded={loaded}>{({ notifications }) => (notifications.length > 0 ? <List notices={notifications} /> : <p class="empty">{text.empty}</p>)}</Await>}
    </Sheet>
  );
}

/** Showing notices reads them, but they keep their mark for this visit. */
function List({ notices }: { notices: Notification[] }) {
  const [readBefore] = useState(notices.find(({ read }) => read)?.number ?? 0n);
  const through = notices[0]?.number ?? 0n;
  useEffect(() => {
    if (through > readBefore) void attempt(() => server().call('readNotifications', { through }));
  }, [through]);
  return (
    <ul class="list">
      {notices.map((notice) => (
        <li key={notice.number}>
          <p class="grow entry">
            {notice.tournamentName && (
              <b>
                <bdi>{eventName(notice.tournamentName)}</bdi>
              </b>
            )}
            {notice.tournament ? <a href={`/tournament/${notice.tournament}`}>{sentence(notice)}</a> : sentence(notice)} {notice.note && <q dir="auto">{notice.note}</q>} <small>{common.moment(notice.timeMs)}</small>
          </p>
          {notice.number > readBefore && <span class="tag">{text.unread}</span>}
        </li>
      ))}
    </ul>
  );
}
