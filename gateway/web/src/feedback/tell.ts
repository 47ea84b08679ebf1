// Tells the player what has happened on a board, in each of the ways that they have asked for.
import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import type { Army } from '../board/Piece';
import type { Move } from '../games/move';
import { locales } from '../language/languages';
import { language } from '../language/load';
import { checkSound, lastSecondsSound, moveSoundOf, moveSounds } from '../sound/effects';
import { mayStartSound, play } from '../sound/speaker';
import type { Note } from '../sound/synth';
import { settings } from '../state/session';
import { board } from '../text/board';
import { moves as text } from '../text/moves';

export const lastSecondsMs = 10_000;
const captionMs = 3000;
const linesKept = 6;
const maxUnspoken = 3;
const buzzes = { move: [40], threat: [90, 70, 90] };

/** What screen readers have been told, the latest last. */
export const announced = signal<readonly { id: number; words: string }[]>([]);
export const caption = signal<{ words: string } | undefined>(undefined);

let lines = 0;

function announce(words: string): void {
  announced.value = [...announced.peek(), { id: lines++, words }].slice(-linesKept);
}

let unspoken: SpeechSynthesisUtterance[] = [];

export function speak(words: string): void {
  if (typeof speechSynthesis === 'undefined') return;
  // A voice that has fallen behind a fast game catches up.
  if (unspoken.length >= maxUnspoken) {
    unspoken = [];
    speechSynthesis.cancel();
  }
  const utterance = new SpeechSynthesisUtterance(words);
  utterance.lang = locales[language];
  utterance.onend = utterance.onerror = () => (unspoken = unspoken.filter((other) => other !== utterance));
  unspoken.push(utterance);
  speechSynthesis.speak(utterance);
}

function warn(words: string, sound: readonly Note[]): void {
  if (!settings.peek().captions) return play(sound);
  const shown = (caption.value = { words });
  setTimeout(() => caption.peek() === shown && (caption.value = undefined), captionMs);
}

export interface Played {
  army: Army;
  /** Such as "Knight f3, check". */
  words: string;
  threat?: Move['threat'];
}

export function tellMove({ army, words, threat }: Played): void {
  const { moveSound, vibrate, speakMoves } = settings.peek();
  const attributed = text.spoken.by(board.armies[army], words);
  announce(attributed);
  // Between two armies a listener knows whose move it was.
  if (speakMoves) speak(army === 'white' || army === 'black' ? words : attributed);
  play(moveSounds[moveSoundOf(moveSound)]);
  if (threat) warn(text.captions[threat], checkSound);
  if (vibrate && mayStartSound() && 'vibrate' in navigator) navigator.vibrate(threat ? buzzes.threat : buzzes.move);
}

/** Warns the player each time that their time enters its last ten seconds. */
export function useLastSeconds(entered: boolean): void {
  useEffect(() => {
    if (!entered) return;
    announce(text.captions.lastSeconds);
    warn(text.captions.lastSeconds, lastSecondsSound);
  }, [entered]);
}
