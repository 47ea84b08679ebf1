import { useLayoutEffect } from 'preact/hooks';

/** Lets focus mode, if the player has chosen it, take hold for as long as this screen's board is in play. */
export function useFocusMode(inPlay: boolean): void {
  useLayoutEffect(() => {
    if (!inPlay) return;
    document.documentElement.classList.add('in-play');
    return () => document.documentElement.classList.remove('in-play');
  }, [inPlay]);
}
