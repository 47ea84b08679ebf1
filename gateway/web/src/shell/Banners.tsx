import { useEffect, useState } from 'preact/hooks';
import { profileOf } from '../state/profiles';
import { isAccount, me, signedOut, signedOutNote, status, unknownPlayer } from '../state/session';
import { toasts } from '../state/toasts';
import { common } from '../text/common';
import { shell } from '../text/shell';
import { SiteLink } from './site';

const reconnectedMs = 2000;

/** Says that the connection is lost, and then for a moment that it is back. */
export function ConnectionBanner() {
  const lost = status.value === 'reconnecting';
  const [shown, setShown] = useState(false);
  useEffect(() => {
    if (lost) return setShown(true);
    const timer = setTimeout(() => setShown(false), reconnectedMs);
    return () => clearTimeout(timer);
  }, [lost]);
  return <div role="status">{(lost || shown) && <p class="connection">{lost ? shell.reconnecting : shell.reconnected}</p>}</div>;
}

export function SignedOutBar() {
  if (!signedOut.value || isAccount.value) return null;
  // What became of the account decides whether its recovery code is any use.
  const fate = signedOut.value === unknownPlayer ? { deleted: false, closed: false } : profileOf(signedOut.value);
  if (!fate) return null;
  return (
    <div class="bar" role="alert">
      <p>
        {fate.deleted ? shell.deleted : fate.closed || signedOutNote.value ? shell.closed : shell.signedOut} {signedOutNote.value && <q dir="auto">{signedOutNote.value}</q>}
      </p>
      <SiteLink to="support" />
      <button class="button small" onClick={() => (signedOut.value = '')}>
        {common.close}
      </button>
    </div>
  );
}

export function SuspendedBar() {
  const suspension = me.value?.suspension;
  if (!suspension) return null;
  return (
    <div class="bar" role="alert">
      <p>
        {shell.suspended(common.moment(suspension.untilMs))} <q dir="auto">{suspension.reason}</q>
      </p>
    </div>
  );
}

export function Toasts() {
  return (
    <div class="toasts" role="alert">
      {toasts.value.map(({ text }) => (
        <p key={text}>{text}</p>
      ))}
    </div>
  );
}
