import { TournamentFormat, TournamentPhase, type Tournament, type TournamentTerms } from '@protocol/tournament';
import { events } from '../../text/events';
import { tournament as text } from '../../text/tournament';

export const isOver = ({ phase }: Tournament): boolean => phase === TournamentPhase.FINISHED || phase === TournamentPhase.CANCELLED;

export const formatOf = ({ terms }: Tournament): TournamentFormat => terms?.format ?? TournamentFormat.UNSPECIFIED;

const unnamed: Record<string, TournamentFormat> = { 'Sit & Go': TournamentFormat.SIT_AND_GO, Arena: TournamentFormat.ARENA, Swiss: TournamentFormat.SWISS };

/** An event's name. One that the server made up, such as "Swiss 5+0", is put in the player's language. */
export function eventName(name = ''): string {
  const [, title = '', clock] = /^(Sit & Go|Arena|Swiss) ([\d./]+\+[\d.]+)$/.exec(name) ?? [];
  const format = unnamed[title];
  return format ? `${text.formats[format][0]} ${clock}` : name;
}

/** Such as "5 rounds". */
export function lengthOf({ rounds = 0, lengthMs = 0, size = 0 }: Partial<TournamentTerms> = {}): string {
  if (rounds) return text.rounds(rounds);
  return lengthMs ? events.minutes(lengthMs) : text.rounds(Math.log2(size));
}
