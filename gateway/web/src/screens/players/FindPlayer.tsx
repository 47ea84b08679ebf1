import { Code } from '@protocol/error';
import { useState } from 'preact/hooks';
import { go } from '../../shell/address';
import { me, server } from '../../state/session';
import { players as text } from '../../text/players';
import { pageOf } from '../../ui/Avatar';
import { Field, Form } from '../../ui/controls';
import { Page } from '../../ui/Page';

export default function FindPlayer() {
  const [typed, setTyped] = useState('');
  const own = me.value?.profile?.nickname;
  const find = async () => {
    const { profile } = await server().ask('findPlayer', { by: { case: 'nickname', value: typed.trim().replace(/^@/, '') } }, 'playerPage');
    go(pageOf(profile?.nickname ?? ''));
  };
  return (
    <Page title={text.find.title} lead={text.find.lead} narrow>
      <Form class="row" submit={text.find.submit} onSubmit={find} wording={{ [Code.NOT_FOUND]: text.unknown }}>
        <Field label={text.find.label} value={typed} onInput={setTyped} maxLength={40} />
      </Form>
      {own && (
        <div class="row">
          <a class="button" href={pageOf(own)}>
            {text.find.own}
          </a>
        </div>
      )}
    </Page>
  );
}
