// What anyone may see of an account. Its owner sees the same.
import { Code } from '@protocol/error';
import type { GamePage, PlayerPage as Found } from '@protocol/games';
import type { Profile } from '@protocol/player';
import type { ScreenProps } from '../../shell/routes';
import { useLoad } from '../../state/hooks';
import { server } from '../../state/session';
import { common } from '../../text/common';
import { players as text } from '../../text/players';
import { profile as profileText } from '../../text/profile';
import { Avatar } from '../../ui/Avatar';
import { Await, Page, Section, useTitle } from '../../ui/Page';
import { ReportButton } from '../../ui/ReportButton';
import { Paged } from '../profile/Paged';
import { DownloadGames, GameList } from './GameList';

/** An address may have been typed, and so be badly escaped. */
function unescaped(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

export default function PlayerPage({ params: { name = '' } }: ScreenProps) {
  const find = () => server().ask('findPlayer', { by: { case: 'nickname', value: unescaped(name) } }, 'playerPage');
  const loaded = useLoad(find, [name], { wording: { [Code.NOT_FOUND]: text.unknown } });
  const profile = loaded.value?.profile;
  if (loaded.value && profile) return <Account key={profile.player} found={loaded.value} profile={profile} />;
  return (
    <Page title={text.kicker} narrow>
      <Await loaded={loaded}>{() => null}</Await>
    </Page>
  );
}

function Account({ found: { ratings, createdMs, publicGames }, profile }: { found: Found; profile: Profile }) {
  const { player, nickname, level, closed, bot } = profile;
  useTitle(nickname);
  const played = ratings?.speeds.filter(({ games }) => games > 0) ?? [];
  const load = (previous?: GamePage) => server().ask('listGames', { player, publicOnly: true, after: previous?.next }, 'gamePage');
  return (
    <div class="page narrow">
      <div class="byline">
        <Avatar player={player} />
        <div class="headline grow">
          <p class="kicker">{closed ? text.closed : bot ? text.bot : text.kicker}</p>
          <h1>
            <bdi>{nickname}</bdi>
          </h1>
          <small>{[common.level(level), text.joined(common.moment(createdMs))].join(' · ')}</small>
        </div>
        <ReportButton player={player} />
      </div>
      <Section title={profileText.ratings.title}>
        {played.length === 0 ? (
          <p class="empty">{text.unrated}</p>
        ) : (
          <dl class="figures">
            {played.map(({ speed, value, provisional, games }) => (
              <div key={speed}>
                <dt class="kicker">{[common.speeds[speed], profileText.games(games)].join(' · ')}</dt>
                <dd class="figure">{common.rating(value, provisional)}</dd>
              </div>
            ))}
          </dl>
        )}
      </Section>
      <Section title={text.publicGames}>
        {publicGames?.games ? (
          <>
            <p>{text.record(publicGames.wins, publicGames.draws, publicGames.losses)}</p>
            <Paged load={load} hasMore={({ next }) => next !== ''}>
              {(pages) => <GameList games={pages.flatMap((page) => page.games.flatMap(({ game }) => game ?? []))} under="/table" />}
            </Paged>
            <DownloadGames player={player} publicOnly />
          </>
        ) : (
          <p class="empty">{text.noGames}</p>
        )}
      </Section>
    </div>
  );
}
