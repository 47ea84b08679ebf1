import { signal } from '@preact/signals';
import type { RecoveryCode } from '@protocol/account';
import { useEffect, useRef } from 'preact/hooks';
import { siteName } from '../../shell/site';
import { nameOf } from '../../state/profiles';
import { changeSettings, isAccount, playerId, server, settings } from '../../state/session';
import { account } from '../../text/account';
import { Button, CopyButton } from '../../ui/controls';
import { WarnedButton } from '../../ui/Dialog';
import { download } from './download';

const text = account.code;

// It outlives its screen, so that a stray tap on a link cannot lose it, and is never stored.
const unkept = signal<{ player: string; code: string } | undefined>(undefined);

/** The setting that outlasts the page, and so tells of a code that was shown and then lost. */
const unconfirmed = 'code-unconfirmed';

/** Gets a new code and shows it. The setting goes first, in case the page is closed before the code comes. */
export async function issueCode(ask: () => Promise<RecoveryCode>): Promise<void> {
  await changeSettings({ extra: { [unconfirmed]: 'yes' } });
  unkept.value = { player: playerId.peek(), code: (await ask()).code };
}

export const replaceCode = () => issueCode(() => server().ask('replaceRecoveryCode', {}, 'recoveryCode'));

async function confirmKept(): Promise<void> {
  await changeSettings({ extra: { [unconfirmed]: '' } });
  unkept.value = undefined;
}

addEventListener('beforeunload', (event) => unkept.peek()?.player === playerId.peek() && event.preventDefault());

/** A new recovery code, until its owner says that they have kept it. */
export function NewCode() {
  const { player, code = '' } = unkept.value ?? {};
  const panel = useRef<HTMLElement>(null);
  useEffect(() => panel.current?.focus(), [code]);
  if (player !== playerId.value) return isAccount.value && settings.value.extra[unconfirmed] ? <Reminder /> : null;
  return (
    <section ref={panel} class="new-code stack" tabIndex={-1} aria-label={text.title}>
      <h2>{text.title}</h2>
      <p>{text.why}</p>
      <code>{code}</code>
      <div class="row">
        <CopyButton text={code} />
        <Button onClick={() => download('rookery-recovery-code.txt', 'text/plain', text.file(nameOf(player), code, siteName))}>{text.download}</Button>
        <Button class="primary" onClick={confirmKept}>
          {text.kept}
        </Button>
      </div>
    </section>
  );
}

function Reminder() {
  return (
    <section class="new-code stack" aria-label={text.title}>
      <h2>{text.title}</h2>
      <p>{text.unconfirmed}</p>
      <div class="row">
        <Button onClick={confirmKept}>{text.kept}</Button>
        <WarnedButton class="primary" warning={() => account.replace.warning} onClick={replaceCode}>
          {account.replace.open}
        </WarnedButton>
      </div>
    </section>
  );
}
