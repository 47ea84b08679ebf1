// The page's one way to make a noise.
import { settings } from '../state/session';
import { synthesize, type Note } from './synth';

let context: AudioContext | undefined;

/** Browsers allow sound and vibration only once the player has touched the page. */
export const mayStartSound = (): boolean => navigator.userActivation?.hasBeenActive ?? Boolean(context);

function wake(): AudioContext | undefined {
  if (typeof AudioContext === 'undefined') return undefined;
  context ??= new AudioContext();
  if (context.state !== 'running') context.resume().catch(() => {});
  return context;
}

/** Safari starts audio only during a gesture, and the opponent's move is none. */
export function wakeOnGestures(): void {
  for (const gesture of ['pointerup', 'keydown']) addEventListener(gesture, () => settings.peek().sound && wake());
}

/** Plays notes whether or not sound is on, at a volume from 0 to 100. What it returns fades them out. */
export function audition(notes: readonly Note[], volume = settings.peek().volume ?? 0): () => void {
  const audio = mayStartSound() && volume > 0 && wake();
  if (!audio) return () => {};
  // Loudness is heard on a curve.
  const output = new GainNode(audio, { gain: (volume / 100) ** 2 });
  output.connect(audio.destination);
  synthesize(notes, output);
  return () => void output.gain.setTargetAtTime(0, audio.currentTime, 0.05);
}

export function play(notes: readonly Note[]): void {
  if (settings.peek().sound) audition(notes);
}
