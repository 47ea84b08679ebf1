import type { Setup } from '@protocol/table';
import { variantOf } from '../../games/variants';
import { clipping, review } from '../../text/review';

interface GameLinksProps {
  table: string;
  setup?: Setup;
  /** It has a result, and so may be reviewed. */
  finished: boolean;
  small?: boolean;
}

/** The ways from a game to its review and its clipping. */
export function GameLinks({ table, setup, finished, small }: GameLinksProps) {
  const look = small ? 'button small' : 'button';
  return (
    <>
      {finished && variantOf(setup?.variant).family === 'chess' && (
        <a class={look} href={`/review/${table}`}>
          {review.open}
        </a>
      )}
      <a class={look} href={`/clipping/${table}`}>
        {clipping.open}
      </a>
    </>
  );
}
