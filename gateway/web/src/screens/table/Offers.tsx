// The offers that stand, and what became of those that do not.
import { Code } from '@protocol/error';
import { OfferKind, type Offer } from '@protocol/table';
import { useEffect, useRef } from 'preact/hooks';
import { server } from '../../state/session';
import { toast } from '../../state/toasts';
import { common } from '../../text/common';
import { table as text } from '../../text/table';
import { Button } from '../../ui/controls';
import { WarnedButton } from '../../ui/Dialog';
import type { View } from './view';
import { ofDraw } from './warnings';

const gone = { [Code.STALE]: text.offerGone };

export function Offers({ view }: { view: View }) {
  const { table, state, mine, names } = view;
  const declined = useRef(0);
  const answer = (offer: number, accept: boolean) => () => {
    if (!accept) declined.current = offer;
    return server().call('answerOffer', { table: table.id, offer, accept });
  };
  // A side's thoughts of resigning are not shown to the other.
  const offers = state.offers.filter(({ kind, seat }) => kind !== OfferKind.FORFEIT || mine.some((i) => table.board?.sides[i] === table.board?.sides[seat]));
  useFates(view, offers, declined);
  return (
    <div class="offers" aria-live="polite">
      {offers.map(({ id, kind, seat, awaited }) => {
        const asked = awaited.some((i) => mine.includes(i));
        return (
          <div class="bar" key={id}>
            <p>
              {text.offered[kind]?.(names[seat] ?? '')} {!asked && text.awaiting(common.list(awaited.map((i) => names[i] ?? '')))}
            </p>
            {asked && (
              <WarnedButton class="small primary" warning={() => (kind === OfferKind.DRAW ? ofDraw(view) : undefined)} wording={gone} onClick={answer(id, true)}>
                {common.accept}
              </WarnedButton>
            )}
            {(asked || mine.includes(seat)) && (
              <Button class="small" wording={gone} onClick={answer(id, false)}>
                {asked ? common.decline : text.withdraw}
              </Button>
            )}
          </div>
        );
      })}
    </div>
  );
}

/** Tells a player why an offer has gone, unless it was carried or they ended it themselves. */
function useFates({ state, mine }: View, offers: Offer[], ownDoing: { current: number }): void {
  const seen = useRef({ state, offers });
  useEffect(() => {
    const was = seen.current;
    seen.current = { state, offers };
    if (mine.length === 0 || state.phase !== was.state.phase || state.rematch) return;
    for (const { id, seat, awaited } of was.offers) {
      if (id === ownDoing.current || offers.some((offer) => offer.id === id)) continue;
      if (state.ply !== was.state.ply) toast(text.offerLapsed);
      else if (mine.includes(seat)) toast(text.offerDeclined);
      else toast(awaited.every((other) => mine.includes(other)) ? text.offerWithdrawn : text.offerGone);
    }
  }, [state]);
}
