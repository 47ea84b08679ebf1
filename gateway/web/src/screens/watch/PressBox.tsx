import type { Listing } from '@protocol/seating';
import { useState } from 'preact/hooks';
import { Board } from '../../board/Board';
import { reasonName, seatName, setupName, variantName, verdict } from '../../games/describe';
import { variantIds, variantOf } from '../../games/variants';
import { useLoad } from '../../state/hooks';
import { server } from '../../state/session';
import { common } from '../../text/common';
import { watch as text } from '../../text/watch';
import { Await, Page, Section } from '../../ui/Page';
import { GameLinks } from '../review/GameLinks';
import { useTable } from '../table/useTable';

const refreshMs = 5000;
/** Each board that moves is a stream, and a socket may watch only so many. */
const liveBoards = 6;

export default function PressBox() {
  const [variant, setVariant] = useState('');
  const list = (finished: boolean) => () => server().ask('listTables', { variant, finished }, 'tableList');
  const live = useLoad(list(false), [variant], { everyMs: refreshMs });
  const results = useLoad(list(true), [variant], { everyMs: refreshMs });
  return (
    <Page title={text.title} kicker={text.kicker} lead={text.lead}>
      <label class="field press-filter">
        <span>{text.game}</span>
        <select onChange={(event) => setVariant(event.currentTarget.value)}>
          <option value="">{text.all}</option>
          {variantIds.map((id) => (
            <option key={id} value={id}>
              {variantName(id)}
            </option>
          ))}
        </select>
      </label>
      <div class="press-box">
        <Section title={text.live}>
          <Await loaded={live}>
            {({ tables }) => (
              <div class={tables.length > 0 ? 'press-games' : 'empty'}>
                {tables.length === 0 && text.noneLive}
                {tables.map((listing, i) => (
                  <a key={listing.table} class="card" href={`/table/${listing.table}`}>
                    <p class="kicker">{setupName(listing.setup)}</p>
                    <h3>{text.versus(listing.seats.map(seatName))}</h3>
                    {i < liveBoards && <LiveBoard id={listing.table} />}
                  </a>
                ))}
              </div>
            )}
          </Await>
        </Section>
        <Section title={text.results}>
          <Await loaded={results}>{({ tables }) => (tables.length > 0 ? <Results tables={tables} /> : <p class="empty">{text.noResults}</p>)}</Await>
        </Section>
      </div>
    </Page>
  );
}

function LiveBoard({ id }: { id: string }) {
  const { table } = useTable(id);
  return (
    <div class="diagram">
      {table?.board && <Board diagram={table.board} armies={variantOf(table.setup?.variant).armies} last={table.plies.at(-1)?.action} label={text.position} />}
    </div>
  );
}

function Results({ tables }: { tables: Listing[] }) {
  return (
    <ul class="list results">
      {tables.map(({ table, setup, seats, result, endedMs }) => (
        <li key={table} class="with-links">
          <a href={`/table/${table}`}>
            <span class="kicker">{setupName(setup)}</span>
            <b>{result && verdict(result, seats.map(seatName))}</b>
            <small>
              {text.versus(seats.map(seatName))}. {result && reasonName(result)} {common.moment(endedMs)}
            </small>
          </a>
          <GameLinks table={table} setup={setup} finished={Boolean(result)} small />
        </li>
      ))}
    </ul>
  );
}
