// Puts the player's board and settings on the root element, where the style sheets find them.
import { effect } from '@preact/signals';
import { recall, remember } from '../state/device';
import { me, settings } from '../state/session';

export function followLook(): void {
  const root = document.documentElement;
  // The last look spares a coloured page a flash of black and white.
  root.dataset.board = recall('board') || 'chess-paper';
  effect(() => {
    if (!me.value) return;
    const { board, highContrast, largerPieces, blueOrange, lessMotion, captions, focusMode } = settings.value;
    root.dataset.board = board || 'chess-paper';
    remember('board', root.dataset.board);
    // A level or a purchase has brought a second board.
    root.classList.toggle('colour', me.value.boards.length > 1);
    root.classList.toggle('high-contrast', highContrast);
    root.classList.toggle('larger-pieces', largerPieces);
    root.classList.toggle('blue-orange', blueOrange);
    root.classList.toggle('less-motion', lessMotion);
    root.classList.toggle('captions', captions);
    root.classList.toggle('focus-mode', focusMode);
  });
}
