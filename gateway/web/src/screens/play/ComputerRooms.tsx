import { Code } from '@protocol/error';
import type { RoomTerms } from '@protocol/pairing';
import { ComputerRoom } from '@protocol/table';
import { useState } from 'preact/hooks';
import { playsHere } from '../../device/where';
import { DeviceOpponent, PlayHere } from '../../device/PlayHere';
import { clockFace, type Time } from '../../games/time';
import { go } from '../../shell/address';
import { Refusal } from '@rookery/client';
import { useLoad } from '../../state/hooks';
import { isAccount, me, server } from '../../state/session';
import { common } from '../../text/common';
import { games } from '../../text/games';
import { setup } from '../../text/setup';
import { Choice, Form } from '../../ui/controls';
import { Confirm } from '../../ui/Dialog';
import { Await, Page } from '../../ui/Page';
import { ClockChoice, GuideLink, SideChoice, VariantChoice } from './choices';

const text = setup.computer;
const wording = { [Code.TOO_FEW_TOKENS]: text.tooFew };

export default function ComputerRooms() {
  const here = playsHere('table');
  const loaded = useLoad(() => server().ask('listComputerRooms', {}, 'computerRooms'), [here]);
  return (
    <Page title={text.title} kicker={setup.kicker} lead={isAccount.value ? (here ? undefined : text.lead) : text.guestLead} narrow>
      <PlayHere play="table" />
      <Await loaded={loaded}>{({ rooms, shortestClockMs }) => <Entry rooms={rooms} shortestClockMs={shortestClockMs} />}</Await>
    </Page>
  );
}

function Entry({ rooms, shortestClockMs }: { rooms: RoomTerms[]; shortestClockMs: number }) {
  const [room, setRoom] = useState(ComputerRoom.SCHOOL);
  const [variant, setVariant] = useState('standard');
  const [seat, setSeat] = useState<number | undefined>(0);
  const [time, setTime] = useState<Time | undefined>({});
  const [capped, setCapped] = useState(false);
  const practice = useLoad(async () => (isAccount.value ? (await server().ask('getRatings', {}, 'ratings')).practice : undefined), []).value;
  const here = playsHere('table');
  const wallet = here ? undefined : me.value?.wallet;
  const chosen = rooms.find((terms) => terms.room === room);
  const entry = wallet && chosen?.entry;
  const reduced = chosen?.reduced ?? false;
  const tooShort = isAccount.value && !reduced && (time?.baseMs || Infinity) < shortestClockMs;

  const enter = async (despiteCap: boolean) => {
    try {
      const { table } = await server().ask('playComputer', { room, seat, despiteCap, reduced, setup: { variant, time } }, 'seated');
      go(`/table/${table}`);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === Code.WINNINGS_CAPPED)) throw error;
      setCapped(true);
    }
  };
  const stakes = (terms: RoomTerms) => {
    if (terms.reduced) return `\n${text.reduced}`;
    return wallet ? `\n${text.stakes(common.number(terms.entry), common.number(terms.prize))}` : '';
  };
  const options = rooms.map((terms) => ({
    value: terms.room,
    label: games.rooms[terms.room],
    note: `${text.strength(terms.elo)} · ${text.xp(terms.xp)}${stakes(terms)}`,
  }));
  return (
    <>
      <Form submit={entry ? text.pay(common.tokens(entry)) : setup.start} disabled={!time || tooShort} wording={wording} onSubmit={() => enter(false)}>
        <Choice class="cards rooms" label={text.room} options={options} value={room} onChange={setRoom} />
        {wallet && <p class="note">{text.balance(common.tokens(wallet.earned))}</p>}
        <VariantChoice value={variant} onChange={setVariant} />
        <SideChoice variant={variant} value={seat} onChange={setSeat} />
        <ClockChoice value={time} onChange={setTime} custom />
        {tooShort && (
          <p class="refusal" role="alert">
            {text.shortClock(clockFace(shortestClockMs))}
          </p>
        )}
        {here && <DeviceOpponent />}
        {!here && practice && <p class="note">{text.practice(common.rating(practice.value, practice.provisional))}</p>}
      </Form>
      <GuideLink variant={variant} />
      {capped && (
        <Confirm title={text.capped} confirm={text.playAnyway} wording={wording} onConfirm={() => enter(true)} onClose={() => setCapped(false)}>
          {text.cappedBody(common.tokens(wallet?.winningsLeft ?? 0))}
        </Confirm>
      )}
    </>
  );
}
