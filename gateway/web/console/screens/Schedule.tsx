import { create, equals, toJsonString } from '@bufbuild/protobuf';
import { TournamentSeriesSchema, type TournamentSeries } from '@admin/tournaments';
import { TurboSeriesSchema, type TurboSeries } from '@admin/turbo';
import { TournamentPhase } from '@protocol/tournament';
import { RoomKind } from '@protocol/turbo';
import { admin, call, inspection } from '../api/call';
import { usePoll } from '../api/poll';
import { Ask, Failure } from '../ui/controls';
import { actorLink, count, date, span } from '../ui/format';
import { Card, Table } from '../ui/layout';
import { describeTournament, describeTurbo, minuteMs, numberIn, TournamentFields, tournamentIn, TurboFields, turboIn } from './terms';

// A schedule is replaced whole, so each edit starts from a fresh copy.

async function editTournaments(edit: (series: TournamentSeries[]) => TournamentSeries[]) {
  await call(admin.setTournamentSchedule, { series: edit((await call(admin.getTournamentSchedule)).series) });
}

async function editTurbo(edit: (series: TurboSeries[]) => TurboSeries[]) {
  await call(admin.setTurboSchedule, { series: edit((await call(admin.getTurboSchedule)).series) });
}

function without<T>(all: T[], unwanted: (one: T) => boolean): T[] {
  const at = all.findIndex(unwanted);
  return all.filter((_, i) => i !== at);
}

const timesIn = (form: FormData) => ({ everyMinutes: numberIn(form, 'every'), offsetMinutes: numberIn(form, 'offset') });
const startIn = (form: FormData) => numberIn(form, 'starts', minuteMs);

function Starts({ series: { everyMinutes, offsetMinutes } }: { series: TurboSeries | TournamentSeries }) {
  return (
    <td>
      {everyMinutes ? `every ${span(everyMinutes * minuteMs)}` : 'when full'} {offsetMinutes > 0 && <small>offset {span(offsetMinutes * minuteMs)}</small>}
    </td>
  );
}

function Remove({ name, remove }: { name: string; remove: () => unknown }) {
  return (
    <Ask label="Remove" title={`Remove ${name} from the schedule?`} action="Remove the series" logged={admin.setTournamentSchedule} submit={remove}>
      <p>Events that are already listed go ahead. A queue is closed and refunded.</p>
    </Ask>
  );
}

function Cancel({ name, cancel }: { name: string; cancel: () => unknown }) {
  return (
    <Ask label="Cancel" danger title={`Cancel ${name}?`} action="Cancel the event" logged={admin.cancelTournament} submit={cancel}>
      <p>It is called off, even in play, and all that was paid goes back.</p>
    </Ask>
  );
}

export function Schedule() {
  const { value, failure } = usePoll(3000, () => Promise.all([call(admin.getTournamentSchedule), call(admin.getTurboSchedule), call(inspection.listEvents)]));
  const [tournaments, turbo, events] = value ?? [];
  return (
    <>
      <div class="heading">
        <h1>Schedule</h1>
        <p class="note">A series counts from Monday 00:00 UTC. Starts are in your own time zone.</p>
      </div>
      <Failure why={failure} />
      <div class="halves">
        <div class="stack">
          <Card
            title="Tournament series"
            tools={
              <Ask label="Add a series" title="Add a tournament series" action="Add" logged={admin.setTournamentSchedule} submit={(form) => editTournaments((all) => [...all, create(TournamentSeriesSchema, { terms: tournamentIn(form), ...timesIn(form) })])}>
                <TournamentFields recurring />
              </Ask>
            }
          >
            <Table label="Tournament series" columns={['Name', 'Starts', 'Action']} empty="None is scheduled.">
              {tournaments?.series.map((series) => (
                <tr key={toJsonString(TournamentSeriesSchema, series)}>
                  <td>
                    {series.terms?.name} <small>{describeTournament(series.terms)}</small>
                  </td>
                  <Starts series={series} />
                  <td>
                    <Remove name={series.terms?.name ?? ''} remove={() => editTournaments((all) => without(all, (one) => equals(TournamentSeriesSchema, one, series)))} />
                  </td>
                </tr>
              ))}
            </Table>
          </Card>
          <Card
            title="Tournaments"
            tools={
              <Ask label="Open one" title="Open a tournament" action="Open" logged={admin.openTournament} submit={(form) => call(admin.openTournament, { terms: tournamentIn(form), startsInMs: startIn(form) })}>
                <TournamentFields />
              </Ask>
            }
          >
            <Table label="Tournaments" columns={['Name', 'Starts', 'Players', 'Action']} empty="None is running or to come.">
              {events?.tournaments.map(({ id, terms, queue, phase, startsMs, players }) => (
                <tr key={id}>
                  <td>
                    <a href={actorLink(`tournament/${id}`)}>{terms?.name}</a> <small>{describeTournament(terms)}</small>
                  </td>
                  <td>{queue ? 'when full' : phase === TournamentPhase.RUNNING ? 'running' : date(startsMs)}</td>
                  <td>{count(players)}</td>
                  <td>
                    <Cancel name={terms?.name ?? id} cancel={() => call(admin.cancelTournament, { tournament: id })} />
                  </td>
                </tr>
              ))}
            </Table>
          </Card>
        </div>
        <div class="stack">
          <Card
            title="Turbo Live series"
            tools={
              <Ask label="Add a series" title="Add a Turbo Live series" action="Add" logged={admin.setTurboSchedule} submit={(form) => editTurbo((all) => [...all, create(TurboSeriesSchema, { terms: turboIn(form), ...timesIn(form) })])}>
                <TurboFields recurring />
              </Ask>
            }
          >
            <Table label="Turbo Live series" columns={['Kind', 'Starts', 'Action']} empty="None is scheduled.">
              {turbo?.series.map((series) => (
                <tr key={toJsonString(TurboSeriesSchema, series)}>
                  <td>
                    {series.terms?.marathon ? 'Marathon' : 'Event'} <small>{describeTurbo(series.terms)}</small>
                  </td>
                  <Starts series={series} />
                  <td>
                    <Remove name="this series" remove={() => editTurbo((all) => without(all, (one) => equals(TurboSeriesSchema, one, series)))} />
                  </td>
                </tr>
              ))}
            </Table>
          </Card>
          <Card
            title="Turbo Live events"
            tools={
              <Ask label="Open one" title="Open a Turbo Live event" action="Open" logged={admin.openTurboEvent} submit={(form) => call(admin.openTurboEvent, { terms: turboIn(form), startsInMs: startIn(form) })}>
                <TurboFields />
              </Ask>
            }
          >
            <Table label="Turbo Live events" columns={['Event', 'Starts', 'Action']} empty="None is running or to come.">
              {events?.turbo.map((event) => (
                <tr key={event.room}>
                  <td>
                    <a href={actorLink(`room/${event.room}`)}>{event.kind === RoomKind.MARATHON ? 'Marathon' : 'Event'}</a> <small>{describeTurbo(event)}</small>
                  </td>
                  <td>{date(event.startsMs)}</td>
                  <td>
                    <Cancel name={`the event of ${date(event.startsMs)}`} cancel={() => call(admin.cancelTurboEvent, { room: event.room })} />
                  </td>
                </tr>
              ))}
            </Table>
          </Card>
        </div>
      </div>
    </>
  );
}
