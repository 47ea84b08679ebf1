// Everywhere that the player is needed, as one list.
import { computed } from '@preact/signals';
import type { CorrespondenceTurn, Engagement as Listed, RematchOffer, RoomEntry, WaitingTable } from '@protocol/engagement';
import type { Invitation, Seek, Seeker } from '@protocol/pairing';
import type { Me, PlayedGame } from '@protocol/player';
import { OfferKind, Phase } from '@protocol/table';
import type { TournamentPrompt } from '@protocol/tournament';
import { RoomKind } from '@protocol/turbo';
import { me, playerId, seeker } from '../state/session';
import { hasOthers, isLive, roomNews, tableNews } from './presence';

interface Common {
  /** Its screen, or for one that has none a name that no screen has. */
  address: string;
  /** A move or a vote is the player's to make. */
  turn?: boolean;
  /** When the side to move runs out of time. */
  due?: number;
  /** It cannot wait, so it shows even beside another board. */
  pressing?: boolean;
  /** The player is playing there just now, and is not to be taken away. */
  live?: boolean;
  /** It has begun without them, so they are to be taken there. */
  calls?: boolean;
}

export type Engagement = Common &
  (
    | { kind: 'game'; game: PlayedGame; drawOffered: boolean }
    | { kind: 'waiting'; table: WaitingTable }
    | { kind: 'rematch'; offer: RematchOffer }
    | { kind: 'tournament'; event: TournamentPrompt; entered: boolean }
    | { kind: 'room'; room: RoomEntry }
    | { kind: 'seek'; seek: Seek; withdrawing: boolean; expiresMs: bigint }
    | { kind: 'sent' | 'received'; invitation: Invitation }
  );

function liveGame(game: PlayedGame): Engagement {
  const { state, asOf = 0, moved, unhosted } = tableNews.value[`table/${game.table}`] ?? {};
  const { position, clock, offers = [] } = state ?? {};
  const own = game.seats.flatMap(({ player }, seat) => (player === playerId.value && !position?.out.includes(seat) ? seat : []));
  const live = own.length > 0 && (!state || state.phase <= Phase.PLAYING);
  const left = (clock?.running ? clock.leftMs[position?.turn ?? 0] : clock?.moveMs) ?? 0;
  const people = hasOthers(game);
  const turn = state?.phase === Phase.PLAYING && own.includes(position?.turn ?? -1) && (people || left > 0);
  const filledByComputers = unhosted && game.seats.length > 2;
  return {
    ...{ kind: 'game', address: `/table/${game.table}`, game, live, turn, due: left ? asOf + left : undefined },
    drawOffered: offers.some(({ kind, awaited }) => kind === OfferKind.DRAW && awaited.some((seat) => own.includes(seat))),
    pressing: live && (people || turn),
    calls: live && state?.phase === Phase.PLAYING && !moved && (people || filledByComputers),
  };
}

function correspondenceGame(game: PlayedGame, turn?: CorrespondenceTurn): Engagement {
  return { kind: 'game', address: `/table/${game.table}`, game, turn: turn?.yours, due: turn && Number(turn.deadlineMs), drawOffered: Boolean(turn?.drawOffered) };
}

function gamesOf({ running, engagements }: Me): Engagement[] {
  const turns = new Map(engagements.flatMap(({ stream, kind }) => (kind.case === 'turn' ? [[stream, kind.value]] : [])));
  return running.map((game) => (isLive(game) ? liveGame(game) : correspondenceGame(game, turns.get(`table/${game.table}`)))).reverse();
}

function placeOf({ stream, kind }: Listed): Engagement | [] {
  const address = `/${stream}`;
  switch (kind.case) {
    case 'waiting':
      return { kind: 'waiting', address, table: kind.value, pressing: kind.value.quick };
    case 'rematch':
      return { kind: 'rematch', address, offer: kind.value, pressing: true };
    case 'hosted':
      return { kind: 'tournament', address, event: kind.value, entered: false };
    case 'room': {
      const room = kind.value;
      const news = roomNews.value[stream];
      const playing = news?.begun && !news.voter?.out;
      // Until a room that is watched has spoken, it may be in play.
      const live = room.joined && (news ? playing : room.kind !== RoomKind.MARATHON);
      return { kind: 'room', address, room, live, turn: Boolean(news?.voteBy), due: news?.voteBy, pressing: playing, calls: playing };
    }
    default:
      return [];
  }
}

function wishesOf({ seek, withdrawing, seekExpiresMs, sent, received }: Seeker): Engagement[] {
  const challenge = (kind: 'sent' | 'received', invitation?: Invitation): Engagement[] =>
    invitation && !invitation.end ? [{ kind, address: invitation.id, invitation, pressing: !invitation.challenge?.setup?.time?.days }] : [];
  const seeking: Engagement[] = seek ? [{ kind: 'seek', address: 'seek', seek, withdrawing, expiresMs: seekExpiresMs, pressing: !seekExpiresMs }] : [];
  return [...received.flatMap((invitation) => challenge('received', invitation)), ...challenge('sent', sent), ...seeking];
}

const urgency = ({ pressing, turn }: Engagement) => (pressing ? 2 : 0) + (turn ? 1 : 0);

/** The most urgent first. */
export const engagements = computed<Engagement[]>(() => {
  const player = me.value;
  if (!player) return [];
  const entered = player.prompts.flatMap(({ tournament: event }): Engagement | [] => (event ? { kind: 'tournament', address: `/tournament/${event.tournament}`, event, entered: true } : []));
  // Wishes are read from the seeker's stream, which is watched anyway and has them sooner.
  const all = [...(seeker.value ? wishesOf(seeker.value) : []), ...gamesOf(player), ...entered, ...player.engagements.flatMap(placeOf)];
  return all
    .filter(({ address }, i) => all.findIndex((other) => other.address === address) === i)
    .sort((a, b) => urgency(b) - urgency(a) || (a.turn && b.turn ? (a.due ?? 0) - (b.due ?? 0) : 0));
});

/** The id of its table, tournament or room. */
export const idOf = ({ address }: Engagement): string => address.split('/')[2] ?? '';

export const hasJoined = (room: string): boolean => engagements.value.some((each) => each.kind === 'room' && idOf(each) === room && each.room.joined);
