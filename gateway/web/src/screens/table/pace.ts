// Computers answer within milliseconds, faster than anyone can follow or a page can draw.

export const beatMs = 450;
/** No more than this many beats are ever owed, since the player's timer runs meanwhile. */
const maxBehind = 4;

/**
 * Passes items on in order, leaving a beat between two that are `paced`. It keeps up with a flood
 * by passing on many at a beat.
 */
export function pacer<T>(paced: (item: T) => boolean, show: (items: T[]) => void) {
  const waiting: { item: T; paced: boolean }[] = [];
  let beat: ReturnType<typeof setTimeout> | undefined;
  const owed = () => waiting.filter((each) => each.paced).length;

  const release = () => {
    let allowed = beat ? 0 : Math.max(owed() - maxBehind, 1);
    const held = waiting.findIndex((each) => each.paced && allowed-- === 0);
    const due = waiting.splice(0, held < 0 ? waiting.length : held);
    if (due.some((each) => each.paced)) beat = setTimeout(onBeat, beatMs);
    if (due.length > 0) show(due.map(({ item }) => item));
  };
  const onBeat = () => {
    beat = undefined;
    release();
  };
  return {
    add(item: T) {
      if (waiting.push({ item, paced: paced(item) }) === 1) release();
    },
    stop: () => clearTimeout(beat),
  };
}
