import { Code } from '@protocol/error';
import { Tier } from '@protocol/player';
import { useState } from 'preact/hooks';
import { defaultClock, type Time } from '../../games/time';
import { go } from '../../shell/address';
import { isAccount, server, tier } from '../../state/session';
import { events } from '../../text/events';
import { tournament } from '../../text/tournament';
import { Choice, Field, Form, Switch } from '../../ui/controls';
import { Page } from '../../ui/Page';
import { ClockChoice } from '../play/choices';

const text = tournament.create;
const hourMs = 3_600_000;
const spans = (...seconds: number[]) => seconds.map((n) => n * 1000).map((value) => ({ value, label: value < hourMs ? events.minutes(value) : text.hours(value / hourMs) }));
const roundCounts = [3, 4, 5, 6, 7, 8, 9, 10, 11].map((value) => ({ value, label: value }));

export default function NewSwiss() {
  const [name, setName] = useState('');
  const [time, setTime] = useState<Time | undefined>(defaultClock);
  const [rounds, setRounds] = useState(5);
  const [waitMs, setWaitMs] = useState(600_000);
  const [breakMs, setBreakMs] = useState(10_000);
  const [unlisted, setUnlisted] = useState(true);
  const allowed = isAccount.value && tier.value >= Tier.PRO;
  const create = async () => {
    const startsMs = BigInt(Math.round(server().clock.now() + waitMs));
    go(`/tournament/${(await server().ask('createTournament', { name: name.trim(), time, rounds, startsMs, breakMs, private: unlisted }, 'tournament')).id}`);
  };
  return (
    <Page title={tournament.list.create} kicker={tournament.title} lead={text.lead} narrow>
      {!allowed && <p class="refusal">{text.needsPro}</p>}
      <Form submit={text.submit} disabled={!allowed || !time} wording={{ [Code.MEMBERSHIP_NEEDED]: text.needsPro, [Code.INVALID]: text.nameRule }} onSubmit={create}>
        <Field label={text.name} hint={text.nameRule} value={name} onInput={setName} maxLength={40} />
        <ClockChoice value={time} onChange={setTime} custom timed />
        <Choice label={text.rounds} options={roundCounts} value={rounds} onChange={setRounds} />
        <Choice label={text.startsIn} options={spans(300, 600, 1800, 3600, 86_400)} value={waitMs} onChange={setWaitMs} />
        <Choice label={text.pause} options={spans(10, 30, 60, 300)} value={breakMs} onChange={setBreakMs} />
        <Switch label={text.private} note={text.privateNote} checked={unlisted} onChange={setUnlisted} />
      </Form>
    </Page>
  );
}
