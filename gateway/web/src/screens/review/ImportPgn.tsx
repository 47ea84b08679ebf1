// Pasted or uploaded PGN, and the choice among its games.
import { Code } from '@protocol/error';
import { PgnFault, type PgnGame, type PgnGames } from '@protocol/review';
import { useState } from 'preact/hooks';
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

async function start({ game, white, black }: PgnGame): Promise<void> {
  if (!game) return;
  const summary = await server().ask('startReview', { source: { case: 'imported', value: game } }, 'reviewSummary');
  keepNames(summary, [white, black]);
  go(`/review/${summary.id}`);
}

export function ImportPgn() {
  const [pasted, setPasted] = useState('');
  const [outcome, setOutcome] = useState<{ reading?: boolean; list?: PgnGames; refusal?: string }>({});
  const read = async (file: Blob) => {
    setOutcome({ reading: true });
    try {
      const list = await readPgn(file);
      const [first, second] = list.games;
      if (first?.game && !second) await start(first);
      else setOutcome({ list });
    } catch (error) {
      setOutcome({ refusal: explain(error, wording) });
    }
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
      <p class="note">{text.names}</p>
      {reading && <p class="empty">{common.loading}</p>}
      {refusal && (
        <p class="refusal" role="alert">
          {refusal}
        </p>
      )}
      <div class="stack" aria-live="polite">
        {list?.games.some(({ game }) => game) && <h3>{text.choose}</h3>}
        {list?.more && <p class="note">{text.more(list.games.length)}</p>}
      </div>
      {list && <ul class="list review-list">{list.games.map(entry)}</ul>}
    </Section>
  );
}

function entry(found: PgnGame, i: number) {
  const { game, white, black, event, date, line, move } = found;
  const fault = move ? text.badMove(move) : (text.faults[found.fault] ?? text.faults[PgnFault.UNSPECIFIED]);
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
      </p>
      {game && (
        <Button class="small" wording={refused} onClick={() => start(found)}>
          {review.open}
        </Button>
      )}
    </li>
  );
}
