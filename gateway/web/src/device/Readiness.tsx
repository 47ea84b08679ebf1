import { formats } from '../language/formats';
import { language } from '../language/load';
import { device } from '../text/device';
import { Section } from '../ui/Page';
import { download, waiting } from './install';
import { release, stockfishName } from './release';
import { broken, installed } from './state';

const text = device.readiness;
const { percent } = formats(language);

/** What is ready for offline use, for Settings. */
export function Readiness() {
  const now = download.value;
  const failure = installed.value ? broken.value && 'program' : 'failed' in now && now.failed;
  const fetching = !installed.value && 'done' in now && now;
  const progress = fetching && text.fetching(percent(fetching.done));
  const kept = installed.value ? text.ready : progress || text.unavailable;
  const part = (address: string) => (address ? (broken.value ? text.unavailable : kept) : text.notServed);
  const parts = [
    [text.screens, kept],
    [text.play, part(release.program)],
    [stockfishName, part(release.stockfish)],
  ];
  const beside = (name: string) => release.stockfish.replace(/[^/]+$/, name);
  return (
    <Section title={text.title}>
      <table>
        <tbody>
          {parts.map(([name, state]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{state}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {fetching && <progress aria-label={text.title} value={fetching.done} />}
      {failure && (
        <p class="refusal" role="alert">
          {text.failed[failure]}
        </p>
      )}
      {waiting.value && <p class="note">{text.update}</p>}
      {installed.value && !matchMedia('(display-mode: standalone)').matches && <p class="note">{text.install}</p>}
      {release.stockfish && (
        <p class="note">
          {stockfishName}
          {': '}
          <a href={beside('Copying.txt')} target="_blank">
            {text.licence}
          </a>
          {' · '}
          <a href={beside('Source.txt')} target="_blank">
            {text.source}
          </a>
        </p>
      )}
    </Section>
  );
}
