import type { Leaderboard } from '@protocol/rating';
import { Speed } from '@protocol/table';
import { TurboPeriod } from '@protocol/turbo';
import { useState } from 'preact/hooks';
import { isAccount, playerId, server } from '../../state/session';
import { common } from '../../text/common';
import { profile } from '../../text/profile';
import { PlayerLink } from '../../ui/Avatar';
import { Choice } from '../../ui/controls';
import { Paged } from './Paged';
import { Sheet } from './Sheet';

const text = profile.leaderboards;
const limit = 25;
const speeds = [Speed.BULLET, Speed.BLITZ, Speed.RAPID, Speed.CLASSICAL, Speed.CORRESPONDENCE].map((value) => ({ value, label: common.speeds[value] }));
const periods = ([TurboPeriod.THIS_WEEK, TurboPeriod.LAST_WEEK, TurboPeriod.ALL_TIME] as const).map((value) => ({ value, label: text.periods[value] }));

export default function Leaderboards() {
  const [{ speed, period }, choose] = useState<{ speed?: Speed; period?: TurboPeriod }>({ speed: Speed.BLITZ });
  const load = (previous?: Leaderboard) => {
    const after = previous?.next;
    return period ? server().ask('getTurboLadder', { period, after, limit }, 'leaderboard') : server().ask('getLeaderboard', { speed, after, limit }, 'leaderboard');
  };
  return (
    <Sheet title={text.title}>
      {() => (
        <>
          <Choice label={text.csr} options={speeds} value={speed} onChange={(speed) => choose({ speed })} />
          <Choice label={text.turbo} options={periods} value={period} onChange={(period) => choose({ period })} />
          <Paged key={`${speed} ${period}`} load={load} hasMore={({ next }) => next !== ''}>
            {(pages) => <Ranking pages={pages} turbo={Boolean(period)} />}
          </Paged>
        </>
      )}
    </Sheet>
  );
}

function Ranking({ pages, turbo }: { pages: [Leaderboard, ...Leaderboard[]]; turbo: boolean }) {
  const [{ own, players }] = pages;
  const places = pages.flatMap((page) => page.places);
  const whyAbsent = !isAccount.value ? text.guests : turbo ? text.noPoints : text.unsettled;
  return (
    <>
      <p>{own ? <b>{text.own(own.rank, players, own.score)}</b> : whyAbsent}</p>
      {places.length === 0 ? (
        <p class="empty">{text.empty}</p>
      ) : (
        <table>
          <thead>
            <tr>
              <th>{text.rank}</th>
              <th>{text.player}</th>
              <th class="number">{turbo ? text.points : text.rating}</th>
            </tr>
          </thead>
          <tbody>
            {places.map(({ rank, player, score }, i) => (
              <tr key={i} class={player === playerId.value ? 'own' : undefined}>
                <td>{rank}</td>
                <td>
                  <PlayerLink player={player} />
                </td>
                <td class="number">{score}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}
