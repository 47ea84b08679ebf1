import { effect } from '@preact/signals';
import { remember } from '../state/device';
import { me } from '../state/session';
import { resolve } from './languages';
import { wanted } from './load';

/** Opens the page again when the player's language turns out to be another. */
export function followLanguage(): void {
  effect(() => {
    const setting = me.value?.settings?.language;
    // A device that cannot keep the setting would reload for ever.
    if (setting && remember('language', setting) && resolve(setting, navigator.languages) !== wanted) location.reload();
  });
}
