// How the desk names players and games, and links to them.
import type { PlayedGame, Profile } from '@protocol/player';
import { Level, type Seat, type Setup } from '@protocol/table';
import { span, words } from '../ui/format';

export type Profiles = Record<string, Profile | undefined>;

const link = (tab: string, query: Record<string, string>) => `#${tab}?${new URLSearchParams(query).toString()}`;

export const playerLink = (id: string) => link('players', { id });
export const reportLink = (number: bigint) => link('reports', { number: String(number) });
/** With a player, the game opens even after its table has gone. */
export const gameLink = (id: string, player = '') => link('games', player ? { id, player } : { id });

export const byId = (profiles: Profile[]): Profiles => Object.fromEntries(profiles.map((profile) => [profile.player, profile]));

export function nameOf(id: string, profile?: Profile): string {
  if (!profile) return id;
  return profile.nickname || `${profile.deleted ? 'deleted' : 'guest'} ${id.slice(0, 6)}`;
}

export function PlayerName({ id, profiles }: { id: string; profiles: Profiles }) {
  return (
    <a href={playerLink(id)}>
      <bdi>{nameOf(id, profiles[id])}</bdi>
    </a>
  );
}

function SeatName({ seat: { player, computer, rating, away }, profiles }: { seat: Seat; profiles: Profiles }) {
  if (!player) return <span class="note">{computer ? `computer (${words(Level[computer.level])})` : 'open seat'}</span>;
  return (
    <span class="seat">
      <PlayerName id={player} profiles={profiles} />
      {rating && <small> {`${rating.value}${rating.provisional ? '?' : ''}`}</small>}
      {away && <small> away</small>}
    </span>
  );
}

export function Seats({ seats, profiles }: { seats: Seat[]; profiles: Profiles }) {
  return (
    <>
      {seats.map((seat, i) => (
        <span key={i}>
          {i > 0 && ' – '}
          <SeatName seat={seat} profiles={profiles} />
        </span>
      ))}
    </>
  );
}

export function termsOf({ setup, rated }: { setup?: Setup; rated: boolean }): string {
  const { baseMs = 0, incrementMs = 0, days = 0, moveMs = 0 } = setup?.time ?? {};
  const perMove = days * 86_400_000 || moveMs;
  const time = baseMs ? `${span(baseMs)}${incrementMs ? ` + ${span(incrementMs)}` : ''}` : perMove ? `${span(perMove)} a move` : 'no clock';
  return [setup?.variant, time, rated && 'rated'].filter(Boolean).join(', ');
}

export function resultOf({ result, seats }: PlayedGame, profiles: Profiles): string {
  if (!result) return 'No result';
  const winners = result.winners.map((seat) => seats[seat]?.player ?? '').map((id) => (id ? nameOf(id, profiles[id]) : 'The computer'));
  return `${winners.length > 0 ? `${[...new Set(winners)].join(' and ')} won` : 'Drawn'}: ${result.reason.replaceAll('-', ' ')}`;
}
