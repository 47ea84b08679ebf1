import { seatName, setupName } from '../games/describe';
import { playerId } from '../state/session';
import { common } from '../text/common';
import { engagements as text } from '../text/engagements';
import type { Engagement } from './list';

export const turnName = ({ kind }: Engagement): string => (kind === 'room' ? text.yourVote : text.yourMove);

/** Where a turn is, such as "Chess · 5+0, with Ada". */
export function subjectOf(engagement: Engagement): string {
  if (engagement.kind !== 'game') return text.yourTurbo;
  const { seats, setup } = engagement.game;
  const others = seats.filter(({ player }) => player !== playerId.value).map(seatName);
  return text.against(setupName(setup), common.list([...new Set(others)]));
}
