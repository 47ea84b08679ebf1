import type { Place } from '@protocol/rating';
import { Speed } from '@protocol/table';
import { useLoad } from '../../state/hooks';
import { isAccount, playerId, server } from '../../state/session';
import { common } from '../../text/common';
import { play } from '../../text/play';
import { PlayerLink } from '../../ui/Avatar';
import { Await, Section } from '../../ui/Page';

const text = play.top;

/** The leaders at the speed that the player has played most. */
async function leaders() {
  const speeds = isAccount.peek() ? (await server().ask('getRatings', {}, 'ratings')).speeds : [];
  const speed = speeds.filter((rating) => rating.games).sort((a, b) => b.games - a.games)[0]?.speed ?? Speed.BLITZ;
  const { places, own } = await server().ask('getLeaderboard', { speed }, 'leaderboard');
  return { speed, places: own && !places.some(({ player }) => player === own.player) ? [...places, own] : places };
}

export function TopTen() {
  const loaded = useLoad(leaders, [isAccount.value], { everyMs: 60_000 });
  return (
    <Section title={text.title(common.speeds[loaded.value?.speed ?? Speed.BLITZ])}>
      <Await loaded={loaded}>{({ places }) => (places.length > 0 ? <Places places={places} /> : <p class="empty">{text.empty}</p>)}</Await>
    </Section>
  );
}

export function Places({ places, heading = text.rating }: { places: Place[]; heading?: string }) {
  return (
    <table>
      <thead>
        <tr>
          <th>{text.rank}</th>
          <th>{text.player}</th>
          <th class="number">{heading}</th>
        </tr>
      </thead>
      <tbody>
        {places.map(({ rank, player, score }) => (
          <tr key={player} class={player === playerId.value ? 'own' : undefined}>
            <td>{rank}</td>
            <td>
              <PlayerLink player={player} />
            </td>
            <td class="number">{score}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
