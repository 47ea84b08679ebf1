import type { Me } from '@protocol/player';
import { nameOf } from '../../state/profiles';
import { playerId, server } from '../../state/session';
import { profile } from '../../text/profile';
import { animatedAvatars, earnedAvatars, freeAvatars, type AvatarId } from '../../ui/avatars';
import { Button } from '../../ui/controls';
import { Section } from '../../ui/Page';
import { Portrait } from '../../ui/Portrait';
import { Sheet } from './Sheet';

const text = profile.avatars;
const idsOf = (group: object) => Object.keys(group) as AvatarId[];

export default function Avatars() {
  return (
    <Sheet title={text.title} wide>
      {(me) => (
        <>
          <Gallery title={text.free} avatars={['', ...idsOf(freeAvatars)]} me={me} />
          <div class="columns">
            <Gallery title={text.animated} avatars={idsOf(animatedAvatars)} me={me} />
            <Gallery title={text.earned} avatars={idsOf(earnedAvatars)} me={me} />
          </div>
          <p class="note">{text.credit}</p>
        </>
      )}
    </Sheet>
  );
}

function Gallery({ title, avatars, me }: { title: string; avatars: (AvatarId | '')[]; me: Me }) {
  return (
    <Section title={title}>
      <div class={avatars.some((avatar) => avatar && text.feats[avatar]) ? 'gallery captioned' : 'gallery'}>
        {avatars.map((avatar) => (
          <Button key={avatar} pressed={avatar === me.profile?.avatar} disabled={avatar !== '' && !me.avatars.includes(avatar)} onClick={() => server().call('setAvatar', { avatar })}>
            <Portrait avatar={avatar} name={nameOf(playerId.value)} />
            {avatar ? text.names[avatar] : text.initials}
            {avatar && text.feats[avatar] && <small>{text.feats[avatar]}</small>}
          </Button>
        ))}
      </div>
    </Section>
  );
}
