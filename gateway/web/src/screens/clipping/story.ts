// A game as a newspaper would report it.
import type { PlayedGame } from '@protocol/player';
import type { ReviewSummary } from '@protocol/review';
import type { Ply } from '@protocol/rules';
import { fromFen } from '../../board/fen';
import { isMove, type Diagram } from '../../board/geometry';
import type { Army } from '../../board/Piece';
import { written } from '../../board/Written';
import { reasonName, seatName, setupName, variantName, verdict } from '../../games/describe';
import { variantOf } from '../../games/variants';
import { server } from '../../state/session';
import { common } from '../../text/common';
import { clipping as text } from '../../text/review';
import { watch } from '../../text/watch';
import { datePlayed, fenAt, numbers } from '../review/describe';
import { namesOf } from '../review/names';
import { isImported } from '../review/requests';
import { deed } from '../table/deed';

export interface Played {
  game?: PlayedGame;
  plies: Ply[];
  diagram: Diagram;
  crown?: number;
  /** Set for a game that came as PGN. */
  imported?: ReviewSummary;
}

export interface Story {
  date: string;
  kicker: string;
  headline: string;
  deck: string;
  report: string;
  players: { name: string; army: Army }[];
  diagram: Diagram;
  last: string;
  crown?: number;
  caption: string;
  moves: string[];
}

/** Fetches a table's game, or a reviewed one from elsewhere. */
export async function fetchPlayed(id: string): Promise<Played> {
  if (isImported(id)) {
    const review = await server().ask('getReview', { id }, 'review');
    const plies = review.moves.flatMap(({ ply }) => ply ?? []);
    return { game: review.summary?.game, imported: review.summary, plies, diagram: fromFen(fenAt(review, plies.length)) };
  }
  const { game, actions } = await server().ask('getGame', { id }, 'savedGame');
  const { variant, fen, noCrown } = game?.setup ?? {};
  const { board, plies, position } = await server().ask('replay', { variant, fen, noCrown, actions }, 'replayed');
  return { game, plies, diagram: board ?? fromFen(''), crown: position?.crown };
}

export function tell({ game, plies, diagram, crown, imported }: Played): Story {
  const { setup, result, seats = [], endedMs, startedMs } = game ?? {};
  const { armies, family } = variantOf(setup?.variant);
  const names = imported ? namesOf(imported) : seats.map(seatName);
  const made = plies.filter(({ action }) => !action.startsWith('resign') && action !== 'claim');
  // A move is one pass round the seats.
  const opens = made.map(({ seat }, i) => seat < (made[i - 1]?.seat ?? Infinity));
  const length = opens.filter(Boolean).length;
  let move = 0;
  const before = family === 'chess' ? numbers(setup?.fen ?? '', made) : opens.map((first) => (first ? `${++move}. ` : ''));
  return {
    date: imported ? datePlayed(imported) : common.day(Number(endedMs || startedMs || Date.now())),
    kicker: imported ? variantName(setup?.variant) : setupName(setup),
    headline: result ? verdict(result, names) : watch.versus(names),
    deck: result ? reasonName(result) : '',
    report: [text.met(common.list(names), variantName(setup?.variant)), length && (result ? text.lasted : text.soFar)(length)].filter(Boolean).join(' '),
    players: names.map((name, seat) => ({ name, army: armies[seat] ?? 'white' })),
    diagram,
    last: made.at(-1)?.action ?? '',
    crown,
    caption: result ? text.final : text.latest,
    moves: made.map((ply, i) => `${before[i]}${isMove(ply.action) ? written(ply) : deed(ply.action)}`),
  };
}
