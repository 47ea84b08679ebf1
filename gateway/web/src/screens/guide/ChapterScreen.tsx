import { useState } from 'preact/hooks';
import { NotFound } from '../../shell/Outlet';
import type { ScreenProps } from '../../shell/routes';
import { guide as text } from '../../text/guide';
import { Choice } from '../../ui/controls';
import { Page, Section } from '../../ui/Page';
import { chapters, type Part, type Reader } from './chapters';
import { Figure } from './Figure';

const readers: Reader[] = ['newcomer', 'player'];

export default function ChapterScreen({ params }: ScreenProps) {
  const [reader, setReader] = useState<Reader>('newcomer');
  const chapter = chapters.find(({ id }) => id === params.chapter);
  if (!chapter) return <NotFound />;
  const { title, about, tips, next } = text.chapters[chapter.id];
  return (
    <div class="chapter" key={chapter.id}>
      <Page title={title} kicker={text.title} lead={about}>
        {chapter.parts.some((part) => part.only) && (
          <Choice label={text.path} value={reader} onChange={setReader} options={readers.map((value) => ({ value, label: text.readers[value] }))} />
        )}
        {chapter.parts.map((part) => (part.only ?? reader) === reader && <Passage key={part.id} part={part} />)}
        <Section title={text.tips}>
          <ol class="tips">
            {tips.map((tip) => (
              <li key={tip}>{tip}</li>
            ))}
          </ol>
        </Section>
        {chapter.questions && (
          <Section title={text.questionsTitle}>
            {Object.values(text.questions).map(({ question, answer }) => (
              <details key={question}>
                <summary>{question}</summary>
                <p>{answer}</p>
              </details>
            ))}
          </Section>
        )}
        <div class="row">
          <a class="button primary" href={chapter.next}>
            {next}
          </a>
          <a class="button" href="/school">
            {text.toSchool}
          </a>
        </div>
      </Page>
    </div>
  );
}

/** One example stands beside its words, and several below them. */
function Passage({ part: { id, examples = [] } }: { part: Part }) {
  const { title, body } = text.parts[id];
  const figures = examples.map((example) => <Figure key={example.frames[0].id} example={example} />);
  return (
    <Section title={title}>
      <div class={figures.length === 1 ? 'columns' : 'stack'}>
        <div class="stack prose">
          {body.map((paragraph) => (
            <p key={paragraph}>{paragraph}</p>
          ))}
        </div>
        {figures.length > 1 ? <div class={`plates of-${figures.length}`}>{figures}</div> : figures}
      </div>
    </Section>
  );
}
