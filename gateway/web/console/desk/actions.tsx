// What the staff can do to an account, as far as their token allows.
import { useState } from 'preact/hooks';
import { Tier, type Me } from '@protocol/player';
import { admin, call, desk } from '../api/call';
import { may } from '../api/identity';
import { Ask, Check, Field, Select } from '../ui/controls';

const text = (form: FormData, name: string) => form.get(name) as string;
/** A field of date and time is in the browser's zone. */
const moment = (form: FormData, name: string) => BigInt(text(form, name) ? new Date(text(form, name)).getTime() : 0);

const Reason = () => <Field label="Reason, which the player reads" name="reason" required />;

/** With a report, a warning or a suspension resolves it. */
export function Sanctions({ me: { profile, suspension }, report }: { me: Me; report?: bigint }) {
  if (!profile?.nickname || !may(desk.suspendPlayer)) return null;
  const { player, nickname, closed } = profile;
  const resolves = report ? ' This resolves the report.' : '';
  return (
    <>
      {(closed || suspension) && (
        <Ask
          label={closed ? 'Reopen' : 'Lift suspension'}
          title={closed ? `Reopen the account of ${nickname}` : `Lift the suspension of ${nickname}`}
          action={closed ? 'Reopen the account' : 'Lift it now'}
          submit={(form) => call(desk.reopenPlayer, { player, reason: text(form, 'reason') })}
        >
          <p>No tokens or rating move.{closed && ' The player signs in again with their recovery code.'}</p>
          <Reason />
        </Ask>
      )}
      {!closed && (
        <>
          <Ask label="Warn" title={`Warn ${nickname}`} action="Send the warning" submit={(form) => call(desk.warnPlayer, { player, report, reason: text(form, 'reason') })}>
            <p>The player gets a notice, and plays on.{resolves}</p>
            <Reason />
          </Ask>
          <Ask label="Suspend" danger title={`Suspend ${nickname}`} action="Suspend the account" submit={(form) => call(desk.suspendPlayer, { player, report, reason: text(form, 'reason'), untilMs: moment(form, 'until') })}>
            <p>Until then they play no other person. They forfeit such games as they are in, and leave their events.{resolves}</p>
            <Field label="Until (your time)" name="until" type="datetime-local" required />
            <Reason />
          </Ask>
          <Ask label="Close account" danger title={`Close the account of ${nickname}?`} action="Close it" submit={(form) => call(desk.closePlayer, { player, reason: text(form, 'reason'), cheating: form.has('cheating') })}>
            <p>This signs them out, forfeits their games and resolves every report of them. You can reopen it.</p>
            <Reason />
            <Check label="For cheating: give its opponents their rating back, for good" name="cheating" />
          </Ask>
        </>
      )}
    </>
  );
}

export function Rename({ player, nickname }: { player: string; nickname: string }) {
  return (
    <Ask label="Rename" title={`Rename ${nickname}`} action="Rename the account" logged={admin.renamePlayer} submit={(form) => call(admin.renamePlayer, { player, nickname: text(form, 'nickname') })}>
      <p>The player is told.</p>
      <Field label="New nickname" name="nickname" required />
    </Ask>
  );
}

const tiers = [Tier.UNSPECIFIED, Tier.FREE, Tier.PRO, Tier.MAX];

export function Services({ player, nickname }: { player: string; nickname: string }) {
  const [code, setCode] = useState('');
  const issue = async (form: FormData) => setCode((await call(desk.issueRecoveryCode, { player, reason: text(form, 'reason'), signOut: form.has('signOut') })).code);
  const grant = (form: FormData) => call(desk.grantMembership, { player, tier: tiers[Number(form.get('tier'))], untilMs: moment(form, 'until') });
  return (
    <>
      <Rename player={player} nickname={nickname} />
      <Ask label="Membership" title={`The membership of ${nickname}`} action="Grant it" logged={desk.grantMembership} submit={grant}>
        <Select label="Tier" name="tier" options={['The default', 'Free', 'Pro', 'Max']} />
        <Field label="Until (your time; empty for no end)" name="until" type="datetime-local" />
      </Ask>
      {may(desk.issueRecoveryCode) && (
        <Ask label="New recovery code" title={`A new recovery code for ${nickname}`} action="Issue the code" submit={issue}>
          <p>Whoever has the code has the account, so first make sure who is asking. The old code stops working.</p>
          <Reason />
          <Check label="Also sign out every device and API token" name="signOut" />
        </Ask>
      )}
      {code && (
        <p class="hint secret" role="status">
          The new recovery code is shown only now: <b class="id">{code}</b>
        </p>
      )}
    </>
  );
}
