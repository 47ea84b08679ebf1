import { PieceIcon } from '../board/Piece';
import { nameOf } from '../state/profiles';
import { me, playerId } from '../state/session';
import { common } from '../text/common';
import { shell } from '../text/shell';
import { tabs, type Tab } from './routes';
import { Nameplate } from './site';

export function Masthead() {
  const { profile, wallet } = me.value ?? {};
  return (
    <header class="masthead">
      <p class="ear">
        <span>{common.day(Date.now())}</span>
        <i>{shell.motto}</i>
      </p>
      <a class="nameplate" href="/">
        <Nameplate />
      </a>
      {profile ? (
        <a class="ear" href="/profile">
          <bdi>{nameOf(playerId.value)}</bdi>
          <i>{wallet ? common.tokens(wallet.earned + wallet.bought) : common.level(profile.level)}</i>
        </a>
      ) : (
        <p class="ear">
          <i>{shell.edition}</i>
        </p>
      )}
    </header>
  );
}

export function Tabs({ current }: { current?: Tab }) {
  return (
    <nav class="tabs" aria-label={shell.sections}>
      {tabs.map(({ tab, path, piece }) => (
        <a key={tab} href={path} aria-current={tab === current ? 'page' : undefined}>
          <PieceIcon kind={piece} army="white" />
          {shell.tabs[tab]}
          {tab === 'profile' && Boolean(me.value?.unreadNotifications) && <b class="count">{me.value?.unreadNotifications}</b>}
        </a>
      ))}
    </nav>
  );
}
