import { signal } from '@preact/signals';
import { locked, token } from './api/call';
import { outage, status } from './api/cluster';
import { Actor } from './screens/Actor';
import { Actors } from './screens/Actors';
import { Cluster } from './screens/Cluster';
import { Metrics } from './screens/Metrics';
import { Reports } from './screens/Reports';
import { Schedule } from './screens/Schedule';
import { Field, Form } from './ui/controls';

const tabs = { cluster: 'Cluster', actors: 'Actors', metrics: 'Metrics', schedule: 'Schedule', reports: 'Reports' };

const hash = signal(location.hash);
addEventListener('hashchange', () => (hash.value = location.hash));

export function App() {
  const [name = '', query] = hash.value.slice(1).split('?');
  const tab = Object.hasOwn(tabs, name) ? name : 'cluster';
  return (
    <>
      <header class="masthead">
        <p class="nameplate">
          Rookery <span>console</span>
        </p>
        {!locked.value && (
          <nav aria-label="Console">
            {Object.entries(tabs).map(([id, title]) => (
              <a key={id} href={`#${id}`} aria-current={id === tab ? 'page' : undefined}>
                {title}
              </a>
            ))}
          </nav>
        )}
        {status.value && !locked.value && <Health />}
      </header>
      <main>
        {outage.value && !locked.value && (
          <p class="banner" role="alert">
            <b>No answer: {outage.value}.</b> What you see may be out of date. The console keeps trying, and any node’s admin address serves it too.
          </p>
        )}
        {locked.value ? <Unlock /> : status.value && <Screen key={hash.value} tab={tab} query={new URLSearchParams(query)} />}
      </main>
    </>
  );
}

function Screen({ tab, query }: { tab: string; query: URLSearchParams }) {
  const actor = query.get('id');
  switch (tab) {
    case 'actors':
      return actor ? <Actor id={actor} /> : <Actors kind={query.get('kind') ?? 'table'} />;
    case 'metrics':
      return <Metrics />;
    case 'schedule':
      return <Schedule />;
    case 'reports':
      return <Reports />;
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

function Unlock() {
  const unlock = (form: FormData) => {
    const given = (form.get('token') as string).trim();
    if (/[^ -~]/.test(given)) throw new Error('The console can send only a token of ASCII characters.');
    token.value = given;
    locked.value = '';
  };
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
