import { useEffect, useRef, useState } from 'preact/hooks';
import { useFocusMode } from '../../feedback/useFocusMode';
import { NotFound } from '../../shell/Outlet';
import type { ScreenProps } from '../../shell/routes';
import { me } from '../../state/session';
import { school as text } from '../../text/school';
import { Button } from '../../ui/controls';
import { useTitle } from '../../ui/Page';
import { Exercise } from './Exercise';
import { lessons, type Lesson } from './lessons';
import { isFinished, isSolved, markSolved } from './progress';

export default function LessonScreen({ params }: ScreenProps) {
  const lesson = lessons.find(({ id }) => id === params.lesson);
  if (!lesson) return <NotFound />;
  // Which step comes first is known only with the player's settings.
  return <Steps key={`${lesson.id} ${Boolean(me.value)}`} lesson={lesson} />;
}

/** It opens at the first step that is unsolved. Any other can be chosen. */
function Steps({ lesson }: { lesson: Lesson }) {
  const { title } = text.lessons[lesson.id];
  useTitle(title);
  useFocusMode(true);
  const unsolved = () => lesson.steps.find((step) => !isSolved(step));
  const [step, setStep] = useState(() => unsolved() ?? lesson.steps[0]);
  // The button that led here is gone, so a keyboard or a screen reader starts again from the top.
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), [step]);
  if (!step) return null;

  const nextStep = lesson.steps[lesson.steps.indexOf(step) + 1] ?? unsolved();
  const number = lessons.indexOf(lesson) + 1;
  const nextLesson = lessons[number] ?? lessons.find((other) => !isFinished(other));
  return (
    <div class="lesson">
      <div class="headline">
        <a class="kicker" href="/school">
          ← {text.lesson(number)}
        </a>
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        <div class="row step-numbers">
          {lesson.steps.map((other, i) => (
            <Button key={other.id} class={isSolved(other) ? 'small solved' : 'small'} pressed={other === step} label={(isSolved(other) ? text.solvedStep : text.step)(i + 1)} onClick={() => setStep(other)}>
              {i + 1}
            </Button>
          ))}
        </div>
      </div>
      <Exercise key={step.id} step={step} onSolved={() => markSolved(step)}>
        {nextStep ? (
          <Button class="primary" onClick={() => setStep(nextStep)}>
            {text.nextStep}
          </Button>
        ) : (
          <>
            <a class="button primary" href={nextLesson ? `/school/${nextLesson.id}` : '/school'}>
              {nextLesson ? text.nextLesson : text.graduate}
            </a>
            <b>{text.lessonFinished}</b>
          </>
        )}
      </Exercise>
    </div>
  );
}
