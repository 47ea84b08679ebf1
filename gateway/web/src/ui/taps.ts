// One tap is one act. What a tap brings up lies under the same finger, so two kinds of click are dropped: one that
// lands in a dialog which its own press opened, and the second of a double tap if it finds something else there.

const doubleTapMs = 350;
const doubleTapPx = 24;

function aimOf({ target }: Event) {
  const control = (target as Element).closest('button, a, label');
  return { control, words: control?.textContent, dialog: (target as Element).closest('dialog') };
}

interface Press {
  event: PointerEvent;
  aim: ReturnType<typeof aimOf>;
}

/** A mouse's clicks are counted by the system. Safari does not count a finger's. */
function isSecond(click: MouseEvent, { event: now }: Press, { event: then }: Press): boolean {
  if (now.pointerType === 'mouse') return click.detail > 1;
  return now.timeStamp - then.timeStamp < doubleTapMs && Math.hypot(now.clientX - then.clientX, now.clientY - then.clientY) < doubleTapPx;
}

export function dropStrayTaps(): void {
  let previous: Press | undefined;
  let latest: Press | undefined;
  let pressed = false;
  const onPress = (event: PointerEvent) => {
    [previous, latest, pressed] = [latest, { event, aim: aimOf(event) }, true];
  };
  const onClick = (click: MouseEvent) => {
    // A keyboard or a screen reader clicks with no press.
    if (!latest || !pressed || click.detail === 0) return;
    pressed = false;
    const { control, words, dialog } = aimOf(click);
    const strayed = previous && isSecond(click, latest, previous) && (control !== previous.aim.control || words !== previous.aim.words);
    if (!control || !(strayed || dialog !== latest.aim.dialog)) return;
    click.preventDefault();
    click.stopPropagation();
  };
  addEventListener('pointerdown', onPress, { capture: true });
  addEventListener('click', onClick, { capture: true });
}
