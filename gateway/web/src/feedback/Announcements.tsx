import { useEffect } from 'preact/hooks';
import { path } from '../shell/address';
import { moves as text } from '../text/moves';
import { announced, caption } from './tell';

/** Moves for screen readers, and captions for the eye. It is always there, as a live region must be before it speaks. */
export function Announcements() {
  useEffect(() => () => void (announced.value = []), [path.value]);
  return (
    <>
      <div class="unseen" role="log" aria-live="polite" aria-label={text.log}>
        {announced.value.map(({ id, words }) => (
          <p key={id}>{words}</p>
        ))}
      </div>
      {caption.value && (
        <p class="caption" aria-hidden="true">
          {caption.value.words}
        </p>
      )}
    </>
  );
}
