import { signal } from '@preact/signals';
import { admin, desk, inspection, locked, staff, token } from './api/call';
import { outage, status } from './api/cluster';
import { identity, may, setToken } from './api/identity';
import { Actor } from './screens/Actor';
import { Actors } from './screens/Actors';
import { Cluster } from './screens/Cluster';
import { Game, Games } from './screens/Games';
import { Log } from './screens/Log';
import { Metrics } from './screens/Metrics';
import { Player } from './screens/Player';
import { Players } from './screens/Players';
import { Report } from './screens/Report';
import { Reports } from './screens/Reports';
import { Schedule } from './screens/Schedule';
import { Staff } from './screens/Staff';
import { Ask, Field, Form } from './ui/controls';

/** Each tab, with a call that it cannot do without. */
const tabs = {
  cluster: ['Cluster', admin.status],
  actors: ['Actors', inspection.listActors],
  metrics: ['Metrics', inspection.getMetrics],
  schedule: ['Schedule', inspection.listEvents],
  games: ['Live games', desk.listLiveGames],
  players: ['Players', desk.searchPlayers],
  reports: ['Reports', admin.listReports],
  log: ['Log', staff.listAdminLog],
  staff: ['Staff', staff.listAdminTokens],
} as const;

const hash = signal(location.hash);
addEventListener('hashchange', () => (hash.value = location.hash));

export function App() {
  const [name = '', query] = hash.value.slice(1).split('?');
  const open = Object.entries(tabs).filter(([, [, needs]]) => may(needs));
  const tab = open.some(([id]) => id === name) ? name : 'cluster';
  return (
    <>
      <header class="masthead">
        <p class="nameplate">
          Rookery <span>console</span>
        </p>
        {!locked.value && (
          <nav aria-label="Console">
            {open.map(([id, [title]]) => (
              <a key={id} href={`#${id}`} aria-current={id === tab ? 'page' : undefined}>
                {title}
              </a>
            ))}
          </nav>
        )}
        {status.value && !locked.value && <Health />}
        {identity.value && !locked.value && <Holder name={identity.value.name} />}
      </header>
      <main>
        {outage.value && !locked.value && (
          <p class="banner" role="alert">
            <b>No answer: {outage.value}.</b> What you see may be out of date. The console keeps trying, and any node’s admin address serves it too.
          </p>
        )}
        {locked.value ? <Unlock /> : status.value && identity.value && <Screen key={hash.value} tab={tab} query={new URLSearchParams(query)} />}
      </main>
    </>
  );
}

function Screen({ tab, query }: { tab: string; query: URLSearchParams }) {
  const get = (name: string) => query.get(name) ?? '';
  const id = get('id');
  switch (tab) {
    case 'actors':
      return id ? <Actor id={id} /> : <Actors kind={query.get('kind') ?? 'table'} />;
    case 'metrics':
      return <Metrics />;
    case 'schedule':
      return <Schedule />;
    case 'reports':
      return get('number') ? <Report number={get('number')} /> : <Reports />;
    case 'games':
      return id ? <Game id={id} player={get('player')} /> : <Games query={get('q')} />;
    case 'players':
      return id ? <Player id={id} /> : <Players query={get('q')} />;
    case 'log':
      return <Log who={get('who')} subject={get('subject')} />;
    case 'staff':
      return <Staff />;
    default:
      return <Cluster />;
  }
}

function Health() {
  const [tone, words] = verdict();
  return (
    <p class={`pill ${tone}`} role="status">
      {words}
    </p>
  );
}

function verdict(): [tone: string, words: string] {
  const { nodes = [], shards = [], moves = [] } = status.value ?? {};
  const down = nodes.filter((node) => !node.alive).length;
  if (outage.value) return ['bad', 'Reconnecting'];
  if (shards.length === 0) return ['warn', 'No cluster yet'];
  if (shards.some((shard) => !shard.leader)) return ['bad', 'Shards without a leader'];
  if (down > 0) return ['warn', `Serving, ${down} of ${nodes.length} nodes down`];
  return moves.length > 0 ? ['warn', 'Serving, shards moving'] : ['good', 'Healthy'];
}

function unlock(form: FormData): void {
  const given = (form.get('token') as string).trim();
  if (/[^ -~]/.test(given)) throw new Error('The console can send only a token of ASCII characters.');
  setToken(given);
}

function Holder({ name }: { name: string }) {
  return (
    <Ask label={name} title="Use another token" action="Use it" submit={unlock}>
      <p>The log has what you do here under the name {name}.</p>
      <Field label="Token" name="token" type="password" required />
    </Ask>
  );
}

function Unlock() {
  return (
    <section class="card unlock">
      <h1>Admin token</h1>
      <p class={token.value ? 'refusal' : 'note'} role={token.value ? 'alert' : undefined}>
        The node says: {locked.value}.
      </p>
      <Form action="Open the console" submit={unlock}>
        <Field label="Token" name="token" type="password" required />
      </Form>
      <p class="note">It is kept only in this page’s memory.</p>
    </section>
  );
}
