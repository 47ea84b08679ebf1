import { nameOf, profileOf } from '../state/profiles';
import { Portrait } from './Portrait';

/** A player's picture. It is decoration: their name stands beside it. */
export function Avatar({ player }: { player: string }) {
  const profile = profileOf(player);
  return <Portrait avatar={profile?.avatar} name={profile?.nickname || nameOf(player)} />;
}

/** A player's picture and name. */
export function Player({ player }: { player: string }) {
  return (
    <span class="player">
      <Avatar player={player} />
      <bdi>{nameOf(player)}</bdi>
    </span>
  );
}

/** The address of an account's public page. */
export const pageOf = (nickname: string): string => `/player/${encodeURIComponent(nickname)}`;

/** `Player`, as a link to their page if they have one. */
export function PlayerLink({ player }: { player: string }) {
  const nickname = profileOf(player)?.nickname;
  const shown = <Player player={player} />;
  return nickname ? <a href={pageOf(nickname)}>{shown}</a> : shown;
}
