import type { Note } from '../sound/synth';

const beatMs = 260;

/** In semitones from middle C. */
const pitch = (semitones: number) => Math.round(2616.3 * 2 ** (semitones / 12)) / 10;

const line = (wave: Note['wave'], gain: number, notes: [beat: number, semitones: number, beats: number][]): Note[] =>
  notes.map(([beat, semitones, beats]) => ({ wave, gain, hz: pitch(semitones), at: beat * beatMs, ms: beats * beatMs * 2.2 }));

/** A newsreel's fanfare: a note as each of the eight pieces lands, a turn, and a chord for the nameplate. */
export const tune: Note[] = [
  ...line('triangle', 0.28, [[0, 7, 1], [1, 12, 1], [2, 16, 1], [3, 14, 1], [4, 17, 1], [5, 16, 1], [6, 21, 1], [7, 19, 1.5], [8.5, 17, 0.5], [9, 14, 1]]),
  ...line('triangle', 0.14, [[10, 4, 4], [10, 7, 4], [10, 12, 4], [10, 24, 4]]),
  ...line('sine', 0.3, [[0, -12, 2], [2, -8, 2], [4, -7, 2], [6, -10, 2], [8, -5, 2], [10, -12, 4]]),
  // The press, running underneath.
  ...Array.from({ length: 20 }, (_, i): Note => ({ wave: 'noise', hz: i % 2 ? 5000 : 2200, at: (i * beatMs) / 2, ms: 40, gain: 0.2 })),
];
