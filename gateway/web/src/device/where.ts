// Where a game that needs nobody else is to be played.
import { signal } from '@preact/signals';
import { isGuest } from './player';
import { release } from './release';
import { offline, ready } from './state';

export type Play = 'table' | 'room';

/** The player's own choice, for as long as the page lasts. */
export const chosen = signal<boolean | undefined>(undefined);

/** A guest's table earns as much here as on the server. Only the server gives an account's rewards, and the Boss's avatar. */
export const playsHere = (play: Play): boolean => ready.value && (offline.value || (chosen.value ?? (isGuest.value && play === 'table')));

/** How often to ask for one position's evaluation. The device's Stockfish searches deeper each time. */
export const evaluationPasses = (): number => (ready.value && release.stockfish ? 4 : 1);
