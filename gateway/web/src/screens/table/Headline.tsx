// How a game stands, in words.
import type { Position } from '@protocol/rules';
import { useEffect } from 'preact/hooks';
import { reasonName, setupName, verdict } from '../../games/describe';
import { useLoad } from '../../state/hooks';
import { me, server } from '../../state/session';
import { toast } from '../../state/toasts';
import { common } from '../../text/common';
import { games } from '../../text/games';
import { setup } from '../../text/setup';
import { table as text } from '../../text/table';
import { useTitle } from '../../ui/Page';
import { whyOut, type View } from './view';

/** `earlier` is the position on the board, while the player looks back. */
export function Headline({ view, earlier }: { view: View; earlier?: Position }) {
  const { table, state, names, myTurn, mine } = view;
  const { result, clock } = state;
  const eliminated = mine.length > 0 && view.seat === undefined;
  const turn = myTurn && mine.length === 1 ? text.yourTurn : text.turnOf(names[view.position.turn] ?? '');
  const headline = result ? verdict(result, names) : eliminated ? text.youAreOut : turn;
  useTitle(headline);

  const last = table.plies.at(-1);
  useEffect(() => {
    if (last?.redemption && view.playing) toast(text.redemption(names[last.seat] ?? ''));
  }, [table.plies.length]);

  const position = earlier ?? view.position;
  const details = result
    ? [reasonName(result)]
    : [
        ...(eliminated ? new Set(mine.map((seat) => whyOut(view, view.position, seat))) : []),
        position.checked.includes(position.turn) && text.check,
        position.chaos && text.chaos.inHand(position.chaos.movesInHand),
        position.round && text.round(position.round),
        clock?.paused && text.paused,
        clock?.restoredMs && text.restored(Math.ceil(clock.restoredMs / 1000)),
      ];
  return (
    <div class={result ? 'headline result' : 'headline'}>
      <p class="kicker">{[setupName(table.setup), table.rated && common.rated, table.room && text.room(games.rooms[table.room])].filter(Boolean).join(' · ')}</p>
      <h1 aria-live="polite">{headline}</h1>
      <p class="lead">{[...details, earlier && text.earlier].filter(Boolean).join(' · ')}</p>
      {result && mine.length === 1 && <Rewards view={view} />}
    </div>
  );
}

/** What a finished game brought the player. Their own record has it, a moment after the table's result. */
function Rewards({ view: { table, state, mine } }: { view: View }) {
  const finished = me.value?.games;
  const game = useLoad(() => server().ask('getSavedGame', { id: table.id }, 'savedGame'), [finished]).value?.game;
  const { entry = 0n } = state.stakes ?? {};
  const { value = 0, change } = (table.room && table.seats[mine[0] ?? 0]?.rating) || {};
  const tokens = (paid: bigint) => (paid > entry ? text.won(common.tokens(paid)) : entry && (paid ? text.entryBack : text.entryKept)(common.tokens(entry)));
  const rewards = [game && tokens(game.tokens), game?.xp && `+${setup.computer.xp(game.xp)}`, change !== undefined && text.practice(value + change, common.change(change))];
  return (
    <p class="note" role="status">
      {rewards.filter(Boolean).join(' · ')}
    </p>
  );
}
