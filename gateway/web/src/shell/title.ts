// The window's title: the screen's, after anything that is waiting elsewhere.
import { effect, signal } from '@preact/signals';
import { shell } from '../text/shell';

export const screenTitle = signal('');
export const titleAlert = signal('');

effect(() => {
  if (screenTitle.value) document.title = shell.title([titleAlert.value, screenTitle.value].filter(Boolean).join(' · '));
});
