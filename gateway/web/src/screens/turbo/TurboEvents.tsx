import { RoomKind, type TurboEvent } from '@protocol/turbo';
import { hasJoined } from '../../engagements/list';
import { useLoad, useNow } from '../../state/hooks';
import { server } from '../../state/session';
import { events } from '../../text/events';
import { turbo } from '../../text/turbo';
import { Countdown } from '../../ui/Countdown';
import { Await, Page, Section } from '../../ui/Page';
import { Rules } from './Door';
import { Ladder } from './Ladder';
import { PrivateRoom } from './PrivateRoom';

const text = turbo.list;

export default function TurboEvents() {
  const loaded = useLoad(() => server().ask('listTurboEvents', {}, 'turboEvents'), [], { everyMs: 10_000 });
  return (
    <Page title={turbo.title} kicker={turbo.kicker} lead={turbo.lead}>
      <div class="programme">
        <div class="page">
          <Await loaded={loaded}>{({ events }) => <Programme all={events} />}</Await>
        </div>
        <div class="page">
          <Section title={text.how}>
            <Rules rules={loaded.value?.rules} />
            <a class="button primary" href="/turbo/practice">
              {text.practise}
            </a>
            <PrivateRoom />
          </Section>
          <Ladder />
        </div>
      </div>
    </Page>
  );
}

function Programme({ all }: { all: TurboEvent[] }) {
  const now = useNow(1000);
  const open = all.filter(({ entriesCloseMs }) => now < entriesCloseMs);
  const closed = all.filter((event) => !open.includes(event) && now < Number(event.startsMs) + event.durationMs);
  const list = (some: TurboEvent[]) => (
    <ul class="fixtures">
      {some.map((event) => (
        <Line key={event.room} event={event} now={now} />
      ))}
    </ul>
  );
  return (
    <>
      <Section title={text.open}>{open.length > 0 ? list(open) : <p class="empty">{text.none}</p>}</Section>
      {closed.length > 0 && <Section title={text.inPlay}>{list(closed)}</Section>}
    </>
  );
}

function Line({ event: { room, kind, startsMs, entriesCloseMs, durationMs, windowMs, entry }, now }: { event: TurboEvent; now: number }) {
  const open = now < entriesCloseMs;
  const joined = hasJoined(room);
  const when = () => {
    if (now < startsMs) return <Countdown to={startsMs} say={events.startsIn} />;
    return open ? <Countdown to={entriesCloseMs} say={text.entriesClose} /> : <Countdown to={Number(startsMs) + durationMs} say={text.endsIn} />;
  };
  return (
    <li>
      <a href={`/room/${room}`}>
        <span class="grow">
          <b>
            {kind === RoomKind.MARATHON ? turbo.kinds[kind] : events.minutes(durationMs)} <span class={entry ? 'tag paid' : 'tag'}>{events.price(entry)}</span>
          </b>
          <small>
            {turbo.toVote(windowMs)} · {when()}
          </small>
        </span>
        <span class={joined ? 'button small primary' : 'button small'}>{joined ? text.joined : open ? text.enter : text.watch}</span>
      </a>
    </li>
  );
}
