import type { Note } from './synth';

const voice = (wave: Note['wave']) => (hz: number, ms: number, gain: number, more?: Pick<Note, 'at' | 'toHz'>): Note => ({ wave, hz, ms, gain, ...more });
const [sine, triangle, square, saw, hiss] = [voice('sine'), voice('triangle'), voice('square'), voice('sawtooth'), voice('noise')];

/** The names are stored in players' settings. */
export const moveSounds = {
  // The tick and tock of a car's indicator.
  indicator: [hiss(3200, 25, 0.9), sine(1850, 35, 0.35), hiss(1900, 25, 0.8, { at: 110 }), sine(1250, 40, 0.35, { at: 110 })],
  wood: [sine(420, 90, 0.55, { toHz: 360 }), sine(980, 45, 0.2), hiss(1500, 30, 0.6)],
  felt: [sine(190, 140, 0.75, { toHz: 150 }), hiss(400, 70, 0.8)],
  marble: [sine(2700, 45, 0.4), sine(4100, 30, 0.2), sine(2700, 35, 0.25, { at: 60 }), sine(2700, 25, 0.12, { at: 95 })],
  glass: [sine(2349, 450, 0.25), sine(5450, 250, 0.1)],
  typewriter: [hiss(5000, 35, 0.8), square(150, 40, 0.15, { at: 25 }), hiss(2400, 70, 0.9, { at: 45 })],
  stamp: [triangle(120, 160, 0.7, { toHz: 60 }), hiss(900, 60, 0.8), hiss(1300, 50, 0.6, { at: 170 })],
  page: [hiss(1800, 260, 0.6, { toHz: 7000 }), hiss(6000, 140, 0.35, { at: 90 })],
  telegraph: [square(740, 90, 0.2), square(740, 90, 0.2, { at: 80 }), square(740, 220, 0.2, { at: 160 })],
  bell: [sine(880, 700, 0.3), sine(2429, 400, 0.12), sine(4752, 180, 0.06)],
  marimba: [sine(523, 320, 0.55), sine(2093, 80, 0.15)],
  harp: [triangle(392, 420, 0.3), triangle(494, 420, 0.28, { at: 45 }), triangle(587, 480, 0.26, { at: 90 })],
  drum: [sine(290, 300, 0.7, { toHz: 110 }), hiss(2500, 110, 0.35)],
  drop: [sine(650, 150, 0.55, { toHz: 2400 })],
  cork: [sine(1100, 70, 0.65, { toHz: 250 }), hiss(800, 20, 0.7)],
  coin: [square(1175, 110, 0.14), square(1568, 340, 0.14, { at: 70 })],
  laser: [saw(3000, 220, 0.28, { toHz: 300 })],
  sonar: [sine(1320, 380, 0.35), sine(1320, 380, 0.12, { at: 260 })],
  bird: [sine(3000, 90, 0.3, { toHz: 4600 }), sine(3400, 110, 0.3, { at: 100, toHz: 5200 })],
  hooves: [triangle(620, 55, 0.5), triangle(470, 55, 0.5, { at: 85 }), triangle(700, 70, 0.6, { at: 170 })],
} satisfies Record<string, Note[]>;

export type MoveSound = keyof typeof moveSounds;

/** The sound that a setting names. Another client may have stored a name that this one lacks. */
export const moveSoundOf = (setting = ''): MoveSound => (Object.hasOwn(moveSounds, setting) ? (setting as MoveSound) : 'indicator');

/** It starts once the move has been heard. */
export const checkSound = [triangle(784, 220, 0.35, { at: 160 }), triangle(1109, 380, 0.35, { at: 280 })];

export const lastSecondsSound = [0, 170, 340].map((at) => square(988, 130, 0.16, { at }));
