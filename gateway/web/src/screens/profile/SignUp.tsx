import { Code } from '@protocol/error';
import { useState } from 'preact/hooks';
import { go } from '../../shell/address';
import { server } from '../../state/session';
import { account } from '../../text/account';
import { Field, Form, Switch } from '../../ui/controls';
import { Section } from '../../ui/Page';
import { SiteNote } from '../../ui/SiteNote';
import { deviceName } from './deviceName';
import { issueCode } from './NewCode';
import { Points, Sheet } from './Sheet';

const text = account.signUp;

export default function SignUp() {
  const [nickname, setNickname] = useState('');
  const [agreed, setAgreed] = useState(false);
  const signUp = async () => {
    await issueCode(() => server().ask('signUp', { nickname: nickname.trim(), device: deviceName() }, 'recoveryCode'));
    go('/profile', { replace: true });
  };
  return (
    <Sheet title={text.title} lead={text.lead}>
      {({ profile }) =>
        profile?.nickname ? (
          <p>{text.already(profile.nickname)}</p>
        ) : (
          <Form submit={text.submit} onSubmit={signUp} disabled={!agreed || !nickname.trim()} wording={{ [Code.INVALID]: text.invalid, [Code.FORBIDDEN]: text.barred }}>
            <Field label={text.nickname} hint={text.hint} value={nickname} onInput={setNickname} maxLength={80} />
            <Section title={text.fairPlay}>
              <Points of={text.rules} />
              <Switch label={text.agree} checked={agreed} onChange={setAgreed} />
            </Section>
            <SiteNote to="terms">{text.terms}</SiteNote>
          </Form>
        )
      }
    </Sheet>
  );
}
