// Tells a player who is looking elsewhere that a turn is waiting, and what became of their challenge.
import { effect, signal } from '@preact/signals';
import { InvitationEnd, type Invitation } from '@protocol/pairing';
import { go, path } from '../shell/address';
import { titleAlert } from '../shell/title';
import { nameOf } from '../state/profiles';
import { seeker } from '../state/session';
import { toast } from '../state/toasts';
import { engagements as text } from '../text/engagements';
import { engagements, type Engagement } from './list';
import { subjectOf, turnName } from './words';

/** Pages served over plain HTTP, and Safari on a phone, have no notifications. */
export const permission = signal<NotificationPermission>('Notification' in window ? Notification.permission : 'denied');

export async function askToNotify(): Promise<void> {
  permission.value = await Notification.requestPermission();
}

/** Returns a way to take the notification down. */
function notify(waiting: Engagement): () => void {
  const [title, options] = [turnName(waiting), { body: subjectOf(waiting), tag: waiting.address }];
  try {
    const shown = new Notification(title, options);
    shown.onclick = () => {
      focus();
      go(waiting.address);
    };
    return () => shown.close();
  } catch {
    // Android shows them only for a service worker.
    const worker = navigator.serviceWorker.getRegistration();
    void worker.then((found) => found?.showNotification(title, options));
    return () => void worker.then((found) => found?.getNotifications({ tag: options.tag })).then((all) => all?.forEach((each) => each.close()));
  }
}

function alertToTurns(): void {
  const told = new Map<string, (() => void) | undefined>();
  effect(() => {
    const turns = engagements.value.filter(({ turn }) => turn);
    // A table's own title says whose move it is.
    const elsewhere = turns.filter(({ kind, address }) => kind === 'room' || address !== path.value);
    titleAlert.value = elsewhere[0] ? `(${elsewhere.length}) ${turnName(elsewhere[0])}` : '';

    for (const [address, takeDown] of told) {
      if (turns.some((each) => each.address === address)) continue;
      takeDown?.();
      told.delete(address);
    }
    for (const waiting of turns.filter(({ address }) => !told.has(address))) {
      const wanted = !document.hasFocus() && permission.peek() === 'granted';
      told.set(waiting.address, wanted ? notify(waiting) : undefined);
    }
  });
}

function tellOfChallenges(): void {
  let before: Invitation | undefined;
  effect(() => {
    const [was, now] = [before, (before = seeker.value?.sent)];
    if (!now || now.id !== was?.id || was.end) return;
    const name = () => nameOf(now.challenge?.opponent ?? '');
    if (now.end === InvitationEnd.DECLINED) toast(text.challengeDeclined(name()));
    if (now.end === InvitationEnd.EXPIRED) toast(text.challengeExpired(name()));
  });
}

export function startAlerts(): void {
  alertToTurns();
  tellOfChallenges();
}
