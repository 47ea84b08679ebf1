import type { Recovered } from '@protocol/account';
import { go } from '../../shell/address';
import { signIn } from '../../state/session';
import { toast } from '../../state/toasts';
import { account } from '../../text/account';
import { SiteNote } from '../../ui/SiteNote';
import { CodeForm } from './CodeForm';
import { Sheet } from './Sheet';

const text = account.recover;

function enter({ token }: Recovered): void {
  signIn(token);
  go('/profile', { replace: true });
  toast(text.done);
}

export default function Recover() {
  return (
    <Sheet title={text.title} lead={text.lead}>
      {({ profile, games }) => (
        <CodeForm submit={text.submit} onRecovered={enter}>
          {profile?.nickname ? <p>{text.leavesAccount(profile.nickname)}</p> : games > 0 && <p>{text.leavesGuest}</p>}
          <SiteNote to="support">{text.lost}</SiteNote>
        </CodeForm>
      )}
    </Sheet>
  );
}
