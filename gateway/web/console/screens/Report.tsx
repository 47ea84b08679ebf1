// One report, with what it takes to judge it: its game, and the suspect's others.
import { useState } from 'preact/hooks';
import { ReportReason } from '@protocol/player';
import { admin, call, desk } from '../api/call';
import { may } from '../api/identity';
import { usePoll } from '../api/poll';
import { Sanctions } from '../desk/actions';
import { GameTable } from '../desk/GameTable';
import { PlayerName } from '../desk/names';
import { Replay } from '../desk/Replay';
import { ReportsCard, SanctionsCard, Standing } from '../desk/standing';
import { Button, Failure } from '../ui/controls';
import { date, words } from '../ui/format';
import { Card } from '../ui/layout';
import { GameOf } from './Games';

async function load(typed: string) {
  if (!/^\d{1,18}$/.test(typed)) throw new Error('A report is named by its number.');
  const found = await call(desk.getReport, { number: BigInt(typed) });
  // Nothing is stored of a guest who has done nothing.
  const record = await call(desk.getPlayerRecord, { player: found.report?.report?.player }).catch(() => undefined);
  return { ...found, record };
}

export function Report({ number: typed }: { number: string }) {
  const { value, failure } = usePoll(15_000, () => load(typed));
  const [picked, pick] = useState('');
  if (!value?.report?.report) return <Failure why={failure} />;
  const { game, recent, profiles, record } = value;
  const { number, timeMs, reporter, resolvedMs } = value.report;
  const { player, reason, place } = value.report.report;
  const reported = game?.game?.table;
  const shown = picked || (reported ?? recent[0]?.table);
  return (
    <>
      <div class="heading">
        <h1>
          Report {String(number)}: <PlayerName id={player} profiles={profiles} />
        </h1>
        {record?.me && <Standing me={record.me} />}
      </div>
      <Failure why={failure} />
      <section class="card">
        <p>
          <PlayerName id={reporter} profiles={profiles} /> reported <b>{words(ReportReason[reason])}</b> on {date(timeMs)}
          {place && !game && <> at {place}</>}. {resolvedMs > 0n ? `It was resolved on ${date(resolvedMs)}.` : 'It is waiting.'}
        </p>
        <div class="actions">
          {record?.me && <Sanctions me={record.me} report={resolvedMs > 0n ? undefined : number} />}
          {resolvedMs === 0n && may(admin.resolveReport) && <Button label="Resolve with no sanction" order={() => call(admin.resolveReport, { number })} />}
        </div>
      </section>
      <div class="halves">
        {game && shown === reported ? (
          <Card title="The reported game">
            {!game.game?.seats.some((seat) => seat.player === player) && <p class="hint">The reported player did not sit in this game.</p>}
            <Replay saved={game} profiles={profiles} player={player} />
          </Card>
        ) : (
          shown && (
            <Card title="Another of their games" tools={reported && <button onClick={() => pick('')}>The reported game</button>}>
              <GameOf key={shown} id={shown} player={player} />
            </Card>
          )
        )}
        <div class="stack">
          <Card title="Recent games">
            <GameTable player={player} games={recent} profiles={profiles} pick={pick} picked={shown} />
          </Card>
          {record && <SanctionsCard sanctions={record.sanctions} />}
          {record && <ReportsCard reports={record.reports} profiles={record.profiles} />}
        </div>
      </div>
    </>
  );
}
