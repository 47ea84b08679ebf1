import type { ApiToken } from '@protocol/bots';
import { Code } from '@protocol/error';
import type { Me } from '@protocol/player';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useLoad } from '../../state/hooks';
import { server } from '../../state/session';
import { bots as text } from '../../text/bots';
import { Button, CopyButton, Field, Form, Switch } from '../../ui/controls';
import { Confirm, WarnedButton } from '../../ui/Dialog';
import { Await, Section } from '../../ui/Page';
import { Sheet } from './Sheet';

export default function ApiTokens() {
  return (
    <Sheet title={text.title} lead={text.lead} accountsOnly>
      {(me) => (
        <>
          <Tokens />
          <BotAccount of={me} />
        </>
      )}
    </Sheet>
  );
}

function Tokens() {
  const loaded = useLoad(() => server().ask('listApiTokens', {}, 'apiTokenList'), []);
  const [made, setMade] = useState<ApiToken>();
  const [doomed, setDoomed] = useState<ApiToken>();
  const words = text.tokens;
  const show = (token: ApiToken) => {
    setMade(token);
    loaded.reload();
  };
  const revoke = async ({ id }: ApiToken) => {
    await server().call('revokeApiToken', { id });
    if (made?.id === id) setMade(undefined);
    loaded.reload();
  };
  return (
    <>
      <Section title={words.title}>
        <Await loaded={loaded}>
          {({ apiTokens }) =>
            apiTokens.length === 0 ? (
              <p class="empty">{words.none}</p>
            ) : (
              <ul class="list">
                {apiTokens.map((token) => (
                  <li key={token.id}>
                    <p class="grow entry">
                      <bdi>{token.name}</bdi>
                      <small>{token.scopes.join(', ') || words.readOnly}</small>
                      <small>{token.usedMs ? words.used(token.usedMs) : words.never}</small>
                    </p>
                    <Button class="small" onClick={() => setDoomed(token)}>
                      {words.revoke}
                    </Button>
                  </li>
                ))}
              </ul>
            )
          }
        </Await>
        {doomed && (
          <Confirm title={words.ask(doomed.name)} confirm={words.revoke} onConfirm={() => revoke(doomed)} onClose={() => setDoomed(undefined)}>
            {words.warning}
          </Confirm>
        )}
      </Section>
      {made ? <Secret token={made.token} onKept={() => setMade(undefined)} /> : <NewToken onMade={show} />}
    </>
  );
}

function NewToken({ onMade }: { onMade: (token: ApiToken) => void }) {
  const [name, setName] = useState('');
  const [scopes, setScopes] = useState<string[]>([]);
  const words = text.make;
  const make = async () => onMade(await server().ask('createApiToken', { name, scopes }, 'apiToken'));
  const choose = (scope: string, on: boolean) => setScopes((before) => (on ? [...before, scope] : before.filter((other) => other !== scope)));
  return (
    <Section title={words.title}>
      <Form submit={words.submit} onSubmit={make} wording={{ [Code.INVALID]: words.needsName, [Code.LIMIT_REACHED]: words.full }}>
        <Field label={words.name} value={name} onInput={setName} maxLength={40} />
        <div class="card" role="group" aria-label={words.scopes}>
          <p class="note">{words.scopes}</p>
          {Object.entries(text.scopes).map(([scope, label]) => (
            <Switch key={scope} label={label} note={scope} checked={scopes.includes(scope)} onChange={(on) => choose(scope, on)} />
          ))}
        </div>
      </Form>
    </Section>
  );
}

function Secret({ token, onKept }: { token: string; onKept: () => void }) {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => panel.current?.focus(), []);
  return (
    <section ref={panel} class="new-code stack" tabIndex={-1} aria-label={text.make.title}>
      <h2>{text.make.title}</h2>
      <p>{text.make.shown}</p>
      <code>{token}</code>
      <div class="row">
        <CopyButton text={token} />
        <Button class="primary" onClick={onKept}>
          {text.make.kept}
        </Button>
      </div>
    </section>
  );
}

function BotAccount({ of: { profile, games } }: { of: Me }) {
  const words = text.bot;
  return (
    <Section title={words.title}>
      <p>{words.note}</p>
      {profile?.bot || games > 0n ? (
        <p class="note">{profile?.bot ? words.is : words.played}</p>
      ) : (
        <div class="row">
          <WarnedButton warning={() => words.warning} wording={{ [Code.FORBIDDEN]: words.played }} onClick={() => server().call('becomeBot', {})}>
            {words.open}
          </WarnedButton>
        </div>
      )}
    </Section>
  );
}
