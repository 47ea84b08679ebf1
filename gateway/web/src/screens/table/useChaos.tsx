// Sacrifice and trade. While one is being made up, it takes over the board.
import { Code } from '@protocol/error';
import { Obstacle } from '@protocol/rules';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { BoardProps } from '../../board/Board';
import { server } from '../../state/session';
import { board as boardText } from '../../text/board';
import { common } from '../../text/common';
import { table as tableText } from '../../text/table';
import { Button } from '../../ui/controls';
import { newTrade, trading, type Trade } from './Trading';
import type { View } from './view';
import { ofSacrifice } from './warnings';

const text = tableText.chaos;
const banked: Record<string, number> = { N: 1, B: 1, R: 2, Q: 3 };
const bankCap = 3;

export interface Takeover {
  panel: ComponentChildren;
  board?: Partial<BoardProps>;
}

type Draft = { ply: number } & ({ trade: Trade } | { victim?: string });

export function useChaos(view: View): Takeover | undefined {
  const [draft, setDraft] = useState<Draft>();
  const { position, state, myTurn, table, seat } = view;
  const { chaos } = position;
  if (!chaos || !view.playing || seat === undefined) return undefined;

  const { ply } = state;
  const drop = () => setDraft(undefined);
  const send = (action: string) => server().call('move', { table: table.id, ply, action, seat });
  if (myTurn && draft?.ply === ply) {
    if ('trade' in draft) return trading(view, draft.trade, { edit: (trade) => setDraft({ ply, trade }), drop, send });
    return sacrificing(view, draft.victim, { edit: (victim) => setDraft({ ply, victim }), drop, send });
  }

  const why = (obstacle: Obstacle, noPiece: string) => {
    if (!myTurn) return text.notYourTurn;
    return obstacle === Obstacle.NO_PIECE ? noPiece : text.noSacrifice[obstacle];
  };
  const noSacrifice = why(chaos.noSacrifice, text.noSacrifice[Obstacle.NO_PIECE]);
  const noTrade = why(chaos.noTrade, text.nothingToSell);
  const panel = (
    <div class="card chaos idle">
      <div class="row">
        <Button disabled={Boolean(noSacrifice)} onClick={() => setDraft({ ply })}>
          {text.sacrifice}
        </Button>
        <Button disabled={Boolean(noTrade)} onClick={() => setDraft({ ply, trade: newTrade })}>
          {text.trade}
        </Button>
      </div>
      {(noSacrifice || noTrade) && <p class="note">{[...new Set([noSacrifice, noTrade])].join(' ')}</p>}
    </div>
  );
  return { panel };
}

/** What can be done with a draft. */
export interface Drafting<T> {
  edit: (draft: T) => void;
  drop: () => void;
  send: (action: string) => Promise<void>;
}

function sacrificing(view: View, victim: string | undefined, { edit, drop, send }: Drafting<string>): Takeover {
  const { board, position } = view;
  const fatal = ofSacrifice(view);
  const kind = board.pieces.find(({ square }) => square === victim)?.kind ?? '';
  const gain = banked[kind] ?? 0;
  const kept = Math.min(gain, bankCap - (position.chaos?.banks[position.turn] ?? 0));
  const panel = (
    <div class="card chaos">
      <p role="status" class={fatal && 'refusal'}>
        {fatal ?? (victim ? text.gain(boardText.pieces[kind] ?? '', victim, kept, gain - kept) : text.pickVictim)}
      </p>
      <div class="row">
        <Button onClick={drop}>{common.cancel}</Button>
        <Button class="primary" disabled={!victim} wording={{ [Code.ILLEGAL_MOVE]: text.noSacrifice[Obstacle.NO_PIECE] }} onClick={() => send(`sac:${victim}`)}>
          {text.confirmSacrifice}
        </Button>
      </div>
    </div>
  );
  const pickable = position.legal.flatMap((action) => /^sac:(.+)/.exec(action)?.[1] ?? []);
  return { panel, board: { pickable, onPick: edit, framed: victim ? [victim] : [] } };
}
