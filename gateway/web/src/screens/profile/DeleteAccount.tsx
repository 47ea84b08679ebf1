import type { Recovered } from '@protocol/account';
import { useEffect, useState } from 'preact/hooks';
import { path } from '../../shell/address';
import { keptInTab, recall } from '../../state/device';
import { me, playerId, signedOut } from '../../state/session';
import { account } from '../../text/account';
import { shell } from '../../text/shell';
import { Button } from '../../ui/controls';
import { Confirm } from '../../ui/Dialog';
import { Page, Section } from '../../ui/Page';
import { CodeForm } from './CodeForm';
import { deleteAccount, lookUp, spare, type Doomed } from './deletion';
import { Points } from './Sheet';

const text = account.deletion;

// Deleting one's own account makes one a new guest, which starts the screen afresh, and may reload it in another language.
const deleted = keptInTab('deleted');
path.subscribe((address) => address === '/delete-account' || (deleted.value = ''));

export default function DeleteAccount() {
  const [doomed, setDoomed] = useState<Doomed>();
  const nickname = me.value?.profile?.nickname;
  useEffect(() => {
    if (deleted.value) signedOut.value = '';
  }, [deleted.value, signedOut.value]);

  if (deleted.value) {
    return (
      <Page title={text.done} lead={text.doneBody(deleted.value)} narrow>
        <a class="button primary" href="/">
          {shell.frontPage}
        </a>
      </Page>
    );
  }
  const found = async ({ player, token }: Recovered) => setDoomed({ player, token, nickname: (await lookUp(player))?.nickname ?? player });
  const goAhead = async (chosen: Doomed) => {
    await deleteAccount(chosen);
    deleted.value = chosen.nickname;
  };
  const close = (chosen: Doomed) => {
    setDoomed(undefined);
    // At worst an unused sign-in stays in the account's list.
    if (!deleted.peek() && chosen.token !== recall('token')) spare(chosen).catch(() => {});
  };
  return (
    <Page title={text.title} lead={text.lead} narrow>
      <Points of={text.effects} />
      {nickname && (
        <Section title={text.here}>
          <Button onClick={() => setDoomed({ player: playerId.value, nickname, token: recall('token') })}>{text.open(nickname)}</Button>
        </Section>
      )}
      <Section title={text.byCode}>
        <CodeForm submit={text.find} onRecovered={found} />
      </Section>
      {doomed && (
        <Confirm title={text.ask(doomed.nickname)} confirm={text.confirm} onConfirm={() => goAhead(doomed)} onClose={() => close(doomed)}>
          {text.lead}
        </Confirm>
      )}
    </Page>
  );
}
