// The catalogue has one object for each area. A text with a placeholder is a function,
// so that a translation, being an object of the same type, cannot lack either.
import { Speed } from '@protocol/table';
import { formats } from '../language/formats';

const { number, moment, day, list, plural } = formats('en');

export const common = {
  number,
  moment,
  day,
  list,
  tokens: (n: number | bigint) => plural(n, { one: '# token', other: '# tokens' }),
  level: (n: number) => `Level ${n}`,
  rating: (value: number, provisional: boolean) => `${value}${provisional ? '?' : ''}`,
  change: (n: number | bigint) => (n < 0 ? `−${number(-n)}` : `+${number(n)}`),
  guest: (tag: string) => `Guest ${tag}`,
  deletedPlayer: 'Deleted player',
  you: 'You',
  loading: 'Loading…',
  tryAgain: 'Try again',
  cancel: 'Cancel',
  close: 'Close',
  back: 'Back',
  more: 'Show more',
  accept: 'Accept',
  decline: 'Decline',
  copy: 'Copy',
  copied: 'Copied.',
  notCopied: 'Your browser would not copy it. Select the text and copy it yourself.',
  rated: 'Rated',
  casual: 'Casual',
  speeds: {
    [Speed.UNSPECIFIED]: 'No clock',
    [Speed.BULLET]: 'Bullet',
    [Speed.BLITZ]: 'Blitz',
    [Speed.RAPID]: 'Rapid',
    [Speed.CLASSICAL]: 'Classical',
    [Speed.CORRESPONDENCE]: 'Correspondence',
  } satisfies Record<Speed, string>,
};
