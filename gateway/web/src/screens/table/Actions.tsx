// The buttons of a game.
import { Code } from '@protocol/error';
import { OfferKind, Speed } from '@protocol/table';
import { useState } from 'preact/hooks';
import { server } from '../../state/session';
import { table as text } from '../../text/table';
import { Button } from '../../ui/controls';
import { Confirm, WarnedButton } from '../../ui/Dialog';
import type { View } from './view';
import { ofCancel, ofDraw, ofResigning, ofUndo } from './warnings';

export function InPlay({ view }: { view: View }) {
  const { table, state, position, variant, seat, mine, people } = view;
  // The seat is fixed when the question is put, since on a shared device the turn may pass meanwhile.
  const [resigning, setResigning] = useState<number>();
  if (seat === undefined) return mine.length > 0 ? <NewGame view={view} /> : null;
  const id = { table: table.id };
  const chess = variant.family === 'chess';
  const againstComputer = table.seats.some(({ computer }) => computer);
  const moved = table.plies.some((ply) => mine.includes(ply.seat));
  const cross = variant.armies[0] === 'spades';
  const drawable = !cross && (variant.family !== 'chesstalt' || people.length > 0 || mine.length > 1);
  return (
    <>
      {state.cancellable && (
        <WarnedButton warning={() => ofCancel(view)} wording={{ [Code.STARTED]: text.cancelLate }} onClick={() => server().call('cancelGame', id)}>
          {text.cancel}
        </WarnedButton>
      )}
      {chess && againstComputer && table.speed === Speed.UNSPECIFIED && moved && (
        <WarnedButton warning={() => ofUndo(view)} onClick={() => server().call('undo', id)}>
          {text.undo}
        </WarnedButton>
      )}
      {position.claimable && <Button onClick={() => server().call('move', { ...id, ply: state.ply, action: 'claim', seat })}>{text.claim}</Button>}
      {drawable && (
        <WarnedButton
          warning={() => ofDraw(view)}
          disabled={(chess && state.ply < 2) || state.offers.some(({ kind }) => kind === OfferKind.DRAW)}
          wording={{ [Code.LIMIT_REACHED]: text.noMoreDraws }}
          onClick={() => server().call('makeOffer', { ...id, kind: OfferKind.DRAW, seat })}
        >
          {text.draw}
        </WarnedButton>
      )}
      <Button onClick={() => setResigning(seat)}>{text.resign}</Button>
      {resigning !== undefined && (
        <Confirm title={text.resignTitle} confirm={text.resign} onConfirm={() => server().call('resign', { ...id, seat: resigning })} onClose={() => setResigning(undefined)}>
          {ofResigning(view, resigning)}
        </Confirm>
      )}
    </>
  );
}

export function Afterwards({ view }: { view: View }) {
  const { table, state, mine } = view;
  if (state.rematch) {
    return (
      <a class="button primary" href={`/table/${state.rematch}`}>
        {text.toRematch}
      </a>
    );
  }
  if (mine.length === 0 || table.fixture) return null;
  return (
    <>
      {!table.room && (
        <Button
          class="primary"
          disabled={state.offers.some(({ kind }) => kind === OfferKind.REMATCH)}
          wording={{ [Code.FINISHED]: text.rematchLate }}
          onClick={() => server().call('makeOffer', { table: table.id, kind: OfferKind.REMATCH })}
        >
          {text.rematch}
        </Button>
      )}
      <NewGame view={view} />
    </>
  );
}

/** A room has an entry to pay, so it has no rematch, and leads back to the choice of rooms. */
function NewGame({ view: { table } }: { view: View }) {
  return (
    <a class="button" href={table.room ? '/play/computer' : '/'}>
      {text.newGame}
    </a>
  );
}
