import { useState } from 'preact/hooks';
import type { SignIn } from '@protocol/account';
import { Tier, type PlayedGame } from '@protocol/player';
import type { Ratings } from '@protocol/rating';
import { Speed } from '@protocol/table';
import { TokenReason } from '@protocol/wallet';
import { call, desk, inspection } from '../api/call';
import { may } from '../api/identity';
import { usePoll } from '../api/poll';
import { Sanctions, Services } from '../desk/actions';
import { GameTable } from '../desk/GameTable';
import { byId, nameOf } from '../desk/names';
import { ReportsCard, SanctionsCard, Standing } from '../desk/standing';
import { Failure, Pages } from '../ui/controls';
import { actorLink, count, date, day, words } from '../ui/format';
import { Card, Facts, Table } from '../ui/layout';
import { logLink } from './Log';

const pauseMs = 15_000;
const pageSize = 10;

export function Player({ id }: { id: string }) {
  const { value: record, failure } = usePoll(pauseMs, () => call(desk.getPlayerRecord, { player: id }));
  const me = record?.me;
  if (!me?.profile || !record) return <Failure why={failure} />;
  const { player, nickname, tier, level, bot } = me.profile;
  return (
    <>
      <div class="heading">
        <h1>
          <bdi>{nameOf(player, me.profile)}</bdi> {bot && <small>bot</small>}
        </h1>
        <Standing me={me} />
      </div>
      <Failure why={failure} />
      <section class="card">
        <Facts
          facts={{
            Games: count(me.games),
            Level: level,
            Earned: count(me.wallet?.earned ?? 0),
            Bought: count(me.wallet?.bought ?? 0),
            [me.tierUntilMs ? `Until ${day(me.tierUntilMs)}` : 'Membership']: words(Tier[tier]),
            ...(record.createdMs > 0n && { Since: day(record.createdMs), 'Last seen': day(record.usedMs) }),
          }}
        />
        <p class="note">
          <span class="id">{player}</span> · <a href={logLink(player)}>What the staff have done</a>
          {me.running.length > 0 && (
            <>
              {' · '}
              <a href={`#games?q=${player}`}>{me.running.length} in play</a>
            </>
          )}
          {may(inspection.getActor) && (
            <>
              {' · '}
              <a href={actorLink(`player/${player}`)}>Its actor</a>
            </>
          )}
        </p>
        <div class="actions">
          <Sanctions me={me} />
          {nickname && <Services player={player} nickname={nickname} />}
        </div>
      </section>
      <div class="halves">
        <div class="stack">
          {!me.profile.deleted && <Games player={player} />}
          {nickname && <Tokens player={player} />}
        </div>
        <div class="stack">
          <SanctionsCard sanctions={record.sanctions} />
          <ReportsCard reports={record.reports} profiles={record.profiles} />
          <RatingsCard ratings={record.ratings} />
          <SignIns signIns={record.signIns} />
        </div>
      </div>
    </>
  );
}

function Games({ player }: { player: string }) {
  const [after, setAfter] = useState('');
  const { value, failure } = usePoll(pauseMs, () => call(desk.listPlayerGames, { query: { player, after, limit: pageSize } }), [after]);
  const page = value?.page;
  return (
    <Card title="Games">
      <Failure why={failure} />
      <GameTable player={player} games={page?.games.flatMap(({ game }): PlayedGame[] => (game ? [game] : []))} profiles={byId(page?.profiles ?? [])} />
      <Pages at={after} first="" next={page?.next} turn={setAfter} />
    </Card>
  );
}

const signed = (tokens: bigint) => (tokens > 0n ? `+${count(tokens)}` : tokens < 0n ? `−${count(-tokens)}` : '');

function Tokens({ player }: { player: string }) {
  const [before, setBefore] = useState(0n);
  const { value: page, failure } = usePoll(pauseMs, () => call(desk.listTokenChanges, { player, before, limit: pageSize }), [before]);
  const last = page?.changes.at(-1)?.number ?? 0n;
  return (
    <Card title="Token history">
      <Failure why={failure} />
      <Table label="Token history" columns={['When', 'Why', 'Earned', 'Bought', 'Balance']} empty="No changes.">
        {page?.changes.map(({ number, timeMs, reason, subject, note, earned, bought, earnedAfter, boughtAfter }) => (
          <tr key={String(number)}>
            <td>
              <time>{date(timeMs)}</time>
            </td>
            <td>
              {words(TokenReason[reason])}
              <small>{[subject, note].filter(Boolean).join(': ')}</small>
            </td>
            <td>{signed(earned)}</td>
            <td>{signed(bought)}</td>
            <td>{count(earnedAfter + boughtAfter)}</td>
          </tr>
        ))}
      </Table>
      <Pages at={before} first={0n} next={last > 1n ? last : undefined} turn={setBefore} />
    </Card>
  );
}

function RatingsCard({ ratings }: { ratings?: Ratings }) {
  return (
    <Card title="Ratings">
      <Table label="Ratings" columns={['Rating', 'Now', 'Peak', 'Games']} empty="No rated games.">
        {[...(ratings?.speeds ?? []), ratings?.turbo?.tsr].flatMap((rating) =>
          rating?.games ? (
            <tr key={rating.speed}>
              <td>{rating.speed ? words(Speed[rating.speed]) : 'Turbo Live'}</td>
              <td>
                {rating.value}
                {rating.provisional && '?'} <span class="note">± {rating.deviation}</span>
              </td>
              <td>{rating.peak || ''}</td>
              <td>{count(rating.games)}</td>
            </tr>
          ) : (
            []
          ),
        )}
      </Table>
    </Card>
  );
}

function SignIns({ signIns }: { signIns: SignIn[] }) {
  return (
    <Card title="Sign-ins">
      <Table label="Sign-ins" columns={['Device', 'Since', 'Last used']} empty="None stands.">
        {signIns.map(({ id, device, createdMs, usedMs }) => (
          <tr key={id}>
            <td class="prose">
              <bdi>{device || 'unnamed'}</bdi>
            </td>
            <td>{date(createdMs)}</td>
            <td>{day(usedMs)}</td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}
