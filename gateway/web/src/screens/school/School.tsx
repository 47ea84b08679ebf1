import { PieceIcon } from '../../board/Piece';
import { guide } from '../../text/guide';
import { school as text } from '../../text/school';
import { Page, Section } from '../../ui/Page';
import { Contents } from '../guide/Contents';
import { lessons } from './lessons';
import { isFinished, isSolved } from './progress';

export default function School() {
  const next = lessons.find((lesson) => !isFinished(lesson));
  return (
    <Page title={text.title} lead={text.lead}>
      <div class="bar">
        <p>{next ? text.upNext(text.lessons[next.id].title) : text.graduated}</p>
        <a class="button primary" href={next ? `/school/${next.id}` : '/play/computer'}>
          {next ? text.begin : text.playComputer}
        </a>
      </div>
      <div class="columns">
        <Section title={text.lessonsTitle}>
          <ol class="list syllabus">
            {lessons.map((lesson) => (
              <li key={lesson.id}>
                <a href={`/school/${lesson.id}`}>
                  <PieceIcon kind={lesson.piece} army={isFinished(lesson) ? 'black' : 'white'} />
                  <span class="grow">
                    <b>{text.lessons[lesson.id].title}</b> <small>{text.lessons[lesson.id].about}</small>
                  </span>
                  <span class="tag">{isFinished(lesson) ? text.finished : text.progress(lesson.steps.filter(isSolved).length, lesson.steps.length)}</span>
                </a>
              </li>
            ))}
          </ol>
          <p class="note">{text.kept}</p>
        </Section>
        <Section title={guide.title}>
          <Contents />
        </Section>
      </div>
    </Page>
  );
}
