// Names and avatars by player id. Lists hold only ids, so all that one render needs is fetched in one call.
import { signal, type Signal } from '@preact/signals';
import type { Profile } from '@protocol/player';
import { common } from '../text/common';
import { me, playerId, server } from './session';

const perCall = 100;
const maxKept = 2000;
const freshMs = 60_000;

const known = new Map<string, { profile: Signal<Profile | undefined>; askedAt: number }>();
let wanted: string[] = [];

/** A player's profile, once it has come. A component that calls this is redrawn then. */
export function profileOf(player: string): Profile | undefined {
  if (player === playerId.value && me.value) return me.value.profile;
  const entry = known.get(player) ?? { profile: signal<Profile | undefined>(undefined), askedAt: -Infinity };
  if (performance.now() - entry.askedAt > freshMs) {
    entry.askedAt = performance.now();
    known.delete(player);
    known.set(player, entry);
    if (known.size > maxKept) known.delete(known.keys().next().value ?? '');
    if (wanted.push(player) === 1) setTimeout(() => void fetchWanted());
  }
  return entry.profile.value;
}

/** What to call a player: a nickname, or what stands for one. A bot has its title, which is the same in every language. */
export function nameOf(player: string): string {
  const profile = profileOf(player);
  if (!profile) return '…';
  if (profile.bot) return `BOT ${profile.nickname}`;
  return profile.deleted ? common.deletedPlayer : profile.nickname || common.guest(player.slice(0, 4).toUpperCase());
}

async function fetchWanted(): Promise<void> {
  const all = wanted;
  wanted = [];
  while (all.length > 0) {
    const players = all.splice(0, perCall);
    const answer = await server().ask('getProfiles', { players }, 'profiles').catch(() => undefined);
    players.forEach((player, i) => {
      const entry = known.get(player);
      if (entry && answer) entry.profile.value = answer.profiles[i];
      else if (entry) entry.askedAt = -Infinity;
    });
  }
}
