// Sets up a table in any variant: solo, by code, quick, or on one device.
import { Code } from '@protocol/error';
import { Level } from '@protocol/table';
import { useState } from 'preact/hooks';
import { PlayHere } from '../../device/PlayHere';
import { defaultClock, type Time } from '../../games/time';
import { variantIds, variantOf } from '../../games/variants';
import { go } from '../../shell/address';
import { NotFound } from '../../shell/Outlet';
import type { ScreenProps } from '../../shell/routes';
import { server } from '../../state/session';
import { board } from '../../text/board';
import { games } from '../../text/games';
import { play } from '../../text/play';
import { setup as text } from '../../text/setup';
import { Choice, Form, Switch } from '../../ui/controls';
import { Page, Section } from '../../ui/Page';
import { ClockChoice, GuideLink, LevelChoice, levels, MoveTimerChoice, SideChoice, VariantChoice } from './choices';
import { JoinByCode } from './JoinByCode';
import { StartDiagram } from './StartDiagram';

type Way = keyof typeof text.ways;
const ways: Way[] = ['solo', 'code', 'quick', 'device'];
const person = Level.UNSPECIFIED;

export default function NewTable({ params }: ScreenProps) {
  const first = variantIds.find((id) => id === params.variant);
  return first ? <TableForm first={first} /> : <NotFound />;
}

function TableForm({ first }: { first: string }) {
  const [variant, setVariant] = useState(first);
  const [way, setWay] = useState<Way>('solo');
  const [level, setLevel] = useState(Level.EASY);
  const [side, setSide] = useState<number | undefined>(0);
  const [sitters, setSitters] = useState([person, person, person, person]);
  const [clock, setClock] = useState<Time | undefined>(defaultClock);
  const [moveMs, setMoveMs] = useState(60_000);
  const [crown, setCrown] = useState(true);

  const { family, armies, turns, points } = variantOf(variant);
  const seat = side === undefined ? undefined : side % armies.length;
  const tooFew = way === 'device' && armies.filter((_, i) => sitters[i] === person).length < 2;
  const chooseVariant = (id: string) => {
    setVariant(id);
    if (variantOf(id).armies.length === 2) setSitters(sitters.map(() => person));
    history.replaceState(null, '', `/play/games/${id}`);
  };
  const chooseWay = (chosen: Way) => {
    setWay(chosen);
    setSide(side ?? 0);
    if (chosen === 'quick') setClock(defaultClock);
  };

  const start = async () => {
    const time = { chess: clock, four: { moveMs }, wild: { moveMs }, chesstalt: undefined }[family];
    const setup = { variant, time, noCrown: points && !crown };
    const seats = armies.map((_, i) => {
      if (way === 'device') return sitters[i] === person ? { me: true } : { computer: { level: sitters[i] } };
      if (i === (seat ?? 0)) return { me: true };
      return way === 'solo' ? { computer: { level } } : {};
    });
    const { table } = await (way === 'quick'
      ? server().ask('quickTable', { setup }, 'seated')
      : server().ask('createTable', { setup, seats, code: way === 'code', shuffle: seat === undefined }, 'seated'));
    go(`/table/${table}`);
  };

  const submit = { solo: text.start, device: text.start, code: text.create, quick: text.find }[way];
  const sitterOptions = [person, ...levels].map((value) => ({ value, label: value === person ? text.person : games.levels[value] }));
  return (
    <Page title={games.families[family]} kicker={text.kicker} lead={play.families[family]}>
      <div class="new-table">
        <Form submit={submit} disabled={!clock || tooFew} wording={{ [Code.MEMBERSHIP_NEEDED]: text.needsMax }} onSubmit={start}>
          <VariantChoice among={variantIds.filter((id) => variantOf(id).family === family)} value={variant} onChange={chooseVariant} />
          <Choice class="cards ways" label={text.how} value={way} onChange={chooseWay} options={ways.map((value) => ({ value, label: text.ways[value][0], note: text.ways[value][1] }))} />
          {way === 'solo' && <LevelChoice value={level} onChange={setLevel} />}
          {(way === 'solo' || way === 'code') && <SideChoice variant={variant} byLot={way === 'solo'} value={seat} onChange={setSide} />}
          {way === 'device' &&
            armies.length > 2 &&
            armies.map((army, i) => (
              <Choice key={army} label={board.armies[army]} options={sitterOptions} value={sitters[i] ?? person} onChange={(chosen) => setSitters(sitters.with(i, chosen))} />
            ))}
          {tooFew && <p class="refusal">{text.needsTwo}</p>}
          {family === 'chess' && <ClockChoice key={way === 'quick'} value={clock} onChange={setClock} custom={way !== 'quick'} />}
          {(family === 'four' || family === 'wild') && <MoveTimerChoice value={moveMs} onChange={setMoveMs} />}
          {family === 'chesstalt' && <p class="note">{text.fixedTimer(variant.endsWith('chaos') ? 60 : 30)}</p>}
          {points && <Switch label={text.crown} note={text.crownNote} checked={crown} onChange={setCrown} />}
          {(way === 'solo' || way === 'device') && <PlayHere play="table" />}
        </Form>
        <div class="stack">
          <StartDiagram variant={variant} turns={turns[seat ?? 0]} />
          <GuideLink variant={variant} />
          <Section title={play.code.title}>
            <JoinByCode />
          </Section>
        </div>
      </div>
    </Page>
  );
}
