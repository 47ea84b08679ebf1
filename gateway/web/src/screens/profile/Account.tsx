import { merge, toJsonString } from '@bufbuild/protobuf';
import type { SignIn } from '@protocol/account';
import { DataExportSchema } from '@protocol/player';
import { useState } from 'preact/hooks';
import { useLoad } from '../../state/hooks';
import { isAccount, server, signedOut } from '../../state/session';
import { toast } from '../../state/toasts';
import { account as text } from '../../text/account';
import { players } from '../../text/players';
import { Button } from '../../ui/controls';
import { Confirm } from '../../ui/Dialog';
import { Await, Section } from '../../ui/Page';
import { download } from './download';
import { NewCode, replaceCode } from './NewCode';
import { Invitation, Sheet } from './Sheet';

/** Joins the export's pages into one file. */
async function exportData(): Promise<void> {
  const all = await server().ask('exportData', {}, 'dataExport');
  while (all.next) {
    const page = await server().ask('exportData', { after: all.next }, 'dataExport');
    merge(DataExportSchema, all, page);
    all.next = page.next;
  }
  if (all.analysisWithheld || all.device?.analysisWithheld) toast(players.withheld);
  download('rookery-data.json', 'application/json', toJsonString(DataExportSchema, all, { prettySpaces: 2 }));
}

export default function Account() {
  const member = isAccount.value;
  return (
    <Sheet title={text.title}>
      {() => (
        <>
          <NewCode />
          {member ? <ReplaceCode /> : <Invitation />}
          {member && <SignIns />}
          <Section title={text.data.title}>
            <p>{text.data.note}</p>
            <div class="row">
              <Button onClick={exportData}>{text.data.download}</Button>
              {member && (
                <a class="button" href="/delete-account">
                  {text.deletion.title}
                </a>
              )}
            </div>
          </Section>
        </>
      )}
    </Sheet>
  );
}

function ReplaceCode() {
  const [asking, setAsking] = useState(false);
  return (
    <Section title={text.replace.title}>
      <p>{text.replace.note}</p>
      <div class="row">
        <Button onClick={() => setAsking(true)}>{text.replace.open}</Button>
      </div>
      {asking && (
        <Confirm title={text.replace.open} confirm={text.replace.confirm} onConfirm={replaceCode} onClose={() => setAsking(false)}>
          {text.replace.warning}
        </Confirm>
      )}
    </Section>
  );
}

function SignIns() {
  const loaded = useLoad(() => server().ask('listSignIns', {}, 'signInList'), []);
  const [leaving, setLeaving] = useState<SignIn>();
  const words = text.signIns;
  const revoke = async ({ id, current }: SignIn) => {
    try {
      await server().call('revokeSignIn', { id });
    } catch (error) {
      // Revoking one's own sign-in may close the socket ahead of the reply.
      if (!signedOut.peek()) throw error;
    }
    if (!current) loaded.reload();
  };
  return (
    <Section title={words.title}>
      <Await loaded={loaded}>
        {({ signIns }) => (
          <ul class="list">
            {signIns.map((signIn) => (
              <li key={signIn.id}>
                <p class="grow entry">
                  <span>
                    <bdi>{signIn.device || words.unnamed}</bdi> {signIn.current && <span class="tag">{words.current}</span>}
                  </span>
                  <small>{words.dates(signIn.createdMs, signIn.usedMs)}</small>
                </p>
                <Button class="small" onClick={() => setLeaving(signIn)}>
                  {words.signOut}
                </Button>
              </li>
            ))}
          </ul>
        )}
      </Await>
      {leaving && (
        <Confirm title={words.ask(leaving.device || words.unnamed)} confirm={words.signOut} onConfirm={() => revoke(leaving)} onClose={() => setLeaving(undefined)}>
          {leaving.current ? words.ownWarning : words.warning}
        </Confirm>
      )}
    </Section>
  );
}
