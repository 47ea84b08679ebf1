// Pasted or uploaded PGN, and the choice among its games.
import { Code } from '@protocol/error';
import { PgnFault, PgnWarningKind, type PgnGame, type PgnGames, type PgnWarning } from '@protocol/review';
import { useState } from 'preact/hooks';
import { languages } from '../../language/languages';
import { language } from '../../language/load';
import { go } from '../../shell/address';
import { server } from '../../state/session';
import { explain } from '../../state/toasts';
import { common } from '../../text/common';
import { review } from '../../text/review';
import { Button, Form } from '../../ui/controls';
import { Section } from '../../ui/Page';
import { keepNames, orColours } from './names';
import { readPgn, refused } from './requests';

const text = review.pgn;
const wording = { ...refused, [Code.INVALID]: text.none, [Code.TOO_LARGE]: text.tooLarge };

/** Each is shown with languages that use it, in their own words. */
const encodings = {
  'windows-1250': 'Windows-1250 (polski, čeština, magyar)',
  'iso-8859-2': 'ISO 8859-2 (polski, čeština, magyar)',
  'windows-1251': 'Windows-1251 (русский, українська)',
  'windows-1253': 'Windows-1253 (ελληνικά)',
  'windows-1254': 'Windows-1254 (Türkçe)',
  'windows-1255': 'Windows-1255 (עברית)',
  'windows-1256': 'Windows-1256 (العربية)',
  'windows-1257': 'Windows-1257 (lietuvių, latviešu, eesti)',
  gbk: 'GBK (简体中文)',
  big5: 'Big5 (繁體中文)',
  shift_jis: 'Shift JIS (日本語)',
  'euc-kr': 'EUC-KR (한국어)',
};

async function start({ game, white, black }: PgnGame): Promise<void> {
  if (!game) return;
  const summary = await server().ask('startReview', { source: { case: 'imported', value: game } }, 'reviewSummary');
  keepNames(summary, [white, black]);
  go(`/review/${summary.id}`);
}

export function ImportPgn() {
  const [pasted, setPasted] = useState('');
  const [form, setForm] = useState<{ encoding: string; letters: string }>({ encoding: '', letters: language });
  const [outcome, setOutcome] = useState<{ source?: Blob; reading?: boolean; list?: PgnGames; refusal?: string }>({});
  /** With `again`, the player has changed a choice and is shown what came of it. */
  const read = async (source: Blob, again?: typeof form) => {
    const { encoding, letters } = again ?? form;
    setOutcome({ source, reading: true });
    try {
      // Pasted text is always UTF-8.
      const list = await readPgn(source, { letters, encoding: source instanceof File ? encoding : '' });
      const [first, second] = list.games;
      if (first?.game && !second && !again && !first.warnings.length && !list.warnings.length) await start(first);
      else setOutcome({ source, list });
    } catch (error) {
      setOutcome({ source, refusal: explain(error, wording) });
    }
  };
  const choose = (change: Partial<typeof form>) => {
    setForm({ ...form, ...change });
    if (outcome.source) void read(outcome.source, { ...form, ...change });
  };
  const upload = async (input: HTMLInputElement) => {
    if (input.files?.[0]) await read(input.files[0]);
    // The same file may be chosen again, once it is mended.
    input.value = '';
  };
  const { reading, list, refusal } = outcome;
  return (
    <Section title={text.title}>
      <Form submit={text.read} disabled={!pasted.trim()} onSubmit={() => read(new Blob([pasted]))}>
        <label class="field">
          <span>{text.paste}</span>
          <textarea rows={6} spellcheck={false} value={pasted} onInput={(event) => setPasted(event.currentTarget.value)} />
        </label>
      </Form>
      <label class="field">
        <span>{text.upload}</span>
        <input type="file" onChange={(event) => void upload(event.currentTarget)} />
      </label>
      <Select label={text.letters} options={languages} value={form.letters} onChange={(letters) => choose({ letters })} />
      <Select label={text.encoding} options={{ '': text.usualEncoding, ...encodings }} value={form.encoding} onChange={(encoding) => choose({ encoding })} />
      <p class="note">{text.names}</p>
      {reading && <p class="empty">{common.loading}</p>}
      {refusal && (
        <p class="refusal" role="alert">
          {refusal}
        </p>
      )}
      <div class="stack" aria-live="polite">
        {list?.warnings.map((warning) => (
          <p key={warning.kind} class="note">
            {worded(warning)}
          </p>
        ))}
        {list?.games.some(({ game }) => game) && <h3>{text.choose}</h3>}
        {list?.more && <p class="note">{text.more(list.games.length)}</p>}
      </div>
      {list && <ul class="list review-list">{list.games.map(entry)}</ul>}
    </Section>
  );
}

function Select({ label, options, value, onChange }: { label: string; options: Record<string, string>; value: string; onChange: (value: string) => void }) {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {Object.entries(options).map(([code, name]) => (
          <option key={code} value={code}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

const worded = ({ kind, line }: PgnWarning) => text.atLine(line, text.warnings[kind] ?? text.warnings[PgnWarningKind.UNSPECIFIED]);

function entry(found: PgnGame, i: number) {
  const { game, white, black, event, date, line, move, warnings } = found;
  const fault = found.fault === PgnFault.MOVE && move ? text.badMove(move) : (text.faults[found.fault] ?? text.faults[PgnFault.UNSPECIFIED]);
  return (
    <li key={i}>
      <p class="grow">
        <b>
          <bdi>{white || black ? review.versus(...orColours([white, black])) : text.numbered(i + 1)}</bdi>
        </b>
        {game ? (
          <small>
            <bdi>{[event, date, game.result, text.moves(Math.ceil(game.actions.length / 2))].filter(Boolean).join(' · ')}</bdi>
          </small>
        ) : (
          <span class="refusal">{line ? text.atLine(line, fault) : fault}</span>
        )}
        {warnings.map((warning) => (
          <small key={warning.kind}>{worded(warning)}</small>
        ))}
      </p>
      {game && (
        <Button class="small" wording={refused} onClick={() => start(found)}>
          {review.open}
        </Button>
      )}
    </li>
  );
}
