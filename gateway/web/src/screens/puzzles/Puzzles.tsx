import { useLoad } from '../../state/hooks';
import { isAccount, server } from '../../state/session';
import { common } from '../../text/common';
import { puzzles as text } from '../../text/puzzles';
import { Choice, Form } from '../../ui/controls';
import { Await, Page, Section } from '../../ui/Page';
import { choice, choose, drawPuzzle, drawWording, names } from './choice';

export default function Puzzles() {
  const progress = useLoad(() => server().ask('getPuzzleProgress', {}, 'puzzleProgress'), []);
  const options = (facet: keyof typeof names, solved: Record<string, number> = {}) => [
    { value: '', label: text.any },
    ...Object.entries(names[facet]).map(([value, label]) => ({ value, label, note: solved[value] ? text.solvedCount(solved[value]) : undefined })),
  ];
  return (
    <Page title={text.title} lead={text.lead}>
      <div class="columns">
        <Form class="stack puzzle-choice" submit={text.start} onSubmit={drawPuzzle} wording={drawWording}>
          <Choice label={text.difficulty} options={options('difficulty', progress.value?.byDifficulty)} value={choice.value.difficulty} onChange={(id) => choose('difficulty', id)} />
          <Choice label={text.theme} options={options('theme', progress.value?.byTheme)} value={choice.value.theme} onChange={(id) => choose('theme', id)} />
        </Form>
        <Section title={text.progress}>
          <Await loaded={progress}>
            {(counts) => (
              <table>
                <tbody>
                  {(['tried', 'solved', 'clean', 'streak', 'bestStreak'] as const).map((count) => (
                    <tr key={count}>
                      <th scope="row">{text[count]}</th>
                      <td class="number">{common.number(counts[count])}</td>
                    </tr>
                  ))}
                </tbody>
              </table>
            )}
          </Await>
          {!isAccount.value && <p class="note">{text.guest}</p>}
        </Section>
      </div>
    </Page>
  );
}
