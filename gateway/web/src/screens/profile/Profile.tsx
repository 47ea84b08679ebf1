import { Tier, type Me } from '@protocol/player';
import { nameOf } from '../../state/profiles';
import { isAccount, me, playerId, tier } from '../../state/session';
import { account } from '../../text/account';
import { bots } from '../../text/bots';
import { common } from '../../text/common';
import { guide } from '../../text/guide';
import { players } from '../../text/players';
import { profile as text } from '../../text/profile';
import { review } from '../../text/review';
import { settings } from '../../text/settings';
import { tokens } from '../../text/tokens';
import { Avatar } from '../../ui/Avatar';
import { Section, useTitle } from '../../ui/Page';
import { NewCode } from './NewCode';
import { Purse } from './Purse';
import { Invitation } from './Sheet';

const pages = [
  { name: 'notices', title: text.notices.title },
  { name: 'games', title: text.saved.title },
  { name: 'ratings', title: text.ratings.title, accountsOnly: true },
  { name: 'leaderboards', title: text.leaderboards.title },
  { name: 'tokens', title: tokens.title, accountsOnly: true },
  { name: 'boards', title: text.boards.title },
  { name: 'avatars', title: text.avatars.title },
  { name: 'settings', title: settings.title },
  { name: 'blocked', title: text.blocked.title },
  { name: 'account', title: account.title },
] as const;

export default function Profile() {
  useTitle(text.title);
  if (!me.value) return <p class="empty">{common.loading}</p>;
  const { wallet, unreadNotifications } = me.value;
  const membership = text.member(text.tiers[tier.value] ?? text.tiers[Tier.FREE]);
  return (
    <div class="page">
      <div class="byline">
        <Avatar player={playerId.value} />
        <div class="headline grow">
          <p class="kicker">{isAccount.value ? membership : text.guest.kicker}</p>
          <h1>
            <bdi>{nameOf(playerId.value)}</bdi>
          </h1>
          {!isAccount.value && (
            <p class="lead">
              {text.guest.has} {text.guest.atStake}
            </p>
          )}
        </div>
      </div>
      <NewCode />
      <div class="columns">
        <div class="page">
          <Level of={me.value} />
          {wallet ? (
            <Section title={tokens.title}>
              <Purse wallet={wallet} />
            </Section>
          ) : (
            !isAccount.value && <Invitation />
          )}
        </div>
        <Section title={text.contents.title}>
          <ul class="list contents">
            {pages
              .filter((page) => isAccount.value || !('accountsOnly' in page))
              .filter((page) => page.name !== 'tokens' || wallet)
              .map(({ name, title }) => (
                <li key={name}>
                  <a href={`/profile/${name}`}>
                    <b>{title}</b>{' '}
                    {name === 'notices' && unreadNotifications ? <span class="tag">{text.contents.unread(unreadNotifications)}</span> : <small>{text.contents[name]}</small>}
                  </a>
                </li>
              ))}
            {isAccount.value && (
              <li>
                <a href="/profile/api">
                  <b>{bots.title}</b> <small>{bots.contents}</small>
                </a>
              </li>
            )}
            <li>
              <a href="/players">
                <b>{players.find.title}</b> <small>{players.find.lead}</small>
              </a>
            </li>
            <li>
              <a href="/review">
                <b>{review.title}</b> <small>{review.contents}</small>
              </a>
            </li>
            <li>
              <a href="/guide">
                <b>{guide.title}</b> <small>{guide.lead}</small>
              </a>
            </li>
          </ul>
        </Section>
      </div>
    </div>
  );
}

function Level({ of: { profile, xp, nextLevelXp, games } }: { of: Me }) {
  const level = profile?.level ?? 0;
  const progress = text.xp(xp, nextLevelXp, level);
  return (
    <Section title={common.level(level)}>
      <progress aria-label={progress} value={Number(xp)} max={Number(nextLevelXp || xp)} />
      <p class="spread">
        <span>{progress}</span>
        <small class="number">{text.games(games)}</small>
      </p>
    </Section>
  );
}
