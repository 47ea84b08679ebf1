import { TournamentPhase, type Tournament } from '@protocol/tournament';
import { useState } from 'preact/hooks';
import { setupName } from '../../games/describe';
import { go } from '../../shell/address';
import { useLoad } from '../../state/hooks';
import { me, server } from '../../state/session';
import { common } from '../../text/common';
import { events } from '../../text/events';
import { tournament } from '../../text/tournament';
import { Button, Field, Form } from '../../ui/controls';
import { Await, Page, Section } from '../../ui/Page';
import { eventName, lengthOf } from './describe';
import { Seats, Stage } from './Stage';

const text = tournament.list;
const entered = ({ id }: Tournament) => me.value?.prompts.some((prompt) => prompt.tournament?.tournament === id);

/** The first pages of a list, and a button for one more. */
function useList(finished: boolean, limit: number, everyMs: number) {
  const [pages, setPages] = useState(1);
  const load = async () => {
    const all: Tournament[] = [];
    let after = '';
    for (let page = 0; page < pages && (after || page === 0); page++) {
      const { tournaments, next } = await server().ask('listTournaments', { finished, limit, after }, 'tournamentList');
      all.push(...tournaments);
      after = next;
    }
    return { all, more: Boolean(after) };
  };
  const loaded = useLoad(load, [], { everyMs });
  const extend = () => {
    setPages(pages + 1);
    loaded.reload();
  };
  return [loaded, loaded.value?.more && <Button onClick={extend}>{common.more}</Button>] as const;
}

export default function Tournaments() {
  const [current, moreCurrent] = useList(false, 50, 5000);
  const [past, morePast] = useList(true, 5, 30_000);
  const [code, setCode] = useState('');
  const find = async () => go(`/tournament/${(await server().ask('getTournament', { code: code.trim() }, 'tournament')).id}`);
  return (
    <Page title={tournament.title} kicker={tournament.kicker} lead={tournament.lead}>
      <div class="programme">
        <div class="page">
          <Await loaded={current}>{({ all }) => <Programme all={all} />}</Await>
          {moreCurrent}
        </div>
        <div class="page">
          <Section title={text.own}>
            <Form class="row join" submit={text.find} onSubmit={find} wording={text.codeRefusals}>
              <Field label={text.code} value={code} onInput={setCode} maxLength={20} />
            </Form>
            <a class="button" href="/tournaments/new">
              {text.create}
            </a>
          </Section>
          <Section title={text.finished}>
            <Await loaded={past}>{({ all }) => <Fixtures some={all} empty={text.noResults} />}</Await>
            {morePast}
          </Section>
        </div>
      </div>
    </Page>
  );
}

function Programme({ all }: { all: Tournament[] }) {
  const queues = all.filter(({ queue }) => queue).sort((a, b) => Number(a.fee - b.fee));
  const running = all.filter(({ phase }) => phase === TournamentPhase.RUNNING);
  return (
    <>
      {queues.length > 0 && (
        <Section title={text.queues}>
          <div class="cards">
            {queues.map((event) => (
              <a key={event.id} class="card" href={`/tournament/${event.id}`}>
                <h3>{eventName(event.terms?.name)}</h3>
                <p class="row">
                  <Price event={event} /> {entered(event) && <span class="tag">{text.entered}</span>}
                </p>
                <Seats event={event} />
                <small>
                  <Stage event={event} />
                </small>
              </a>
            ))}
          </div>
        </Section>
      )}
      {running.length > 0 && (
        <Section title={text.running}>
          <Fixtures some={running} />
        </Section>
      )}
      <Section title={text.coming}>
        <Fixtures some={all.filter((event) => !event.queue && !running.includes(event))} empty={text.none} />
      </Section>
    </>
  );
}

const Price = ({ event: { fee } }: { event: Tournament }) => <span class={fee ? 'tag paid' : 'tag'}>{events.price(fee)}</span>;

function Fixtures({ some, empty }: { some: Tournament[]; empty?: string }) {
  if (some.length === 0) return <p class="empty">{empty}</p>;
  return (
    <ul class="fixtures">
      {some.map((event) => (
        <li key={event.id}>
          <a href={`/tournament/${event.id}`}>
            <span class="grow">
              <b>
                {eventName(event.terms?.name)} <Price event={event} />
              </b>
              <small>
                {[setupName(event.terms?.setup), lengthOf(event.terms), tournament.players(event.players)].join(' · ')} · <Stage event={event} />
              </small>
            </span>
            <span class={entered(event) ? 'button small primary' : 'button small'}>{entered(event) ? text.entered : text.view}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}
