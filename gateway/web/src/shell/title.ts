// The window's title: the screen's, after anything that is waiting elsewhere.
import { effect, signal } from '@preact/signals';
import { siteName } from './site';

export const screenTitle = signal('');
export const titleAlert = signal('');

effect(() => {
  if (screenTitle.value) document.title = [titleAlert.value, screenTitle.value, siteName].filter(Boolean).join(' · ');
});
