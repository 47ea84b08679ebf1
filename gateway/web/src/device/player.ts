// The player as the screens see them: what the server last said, with the device's own progress and settings over it.
import { create, fromBinary, toBinary, type DescMessage, type MessageShape } from '@bufbuild/protobuf';
import { computed, signal } from '@preact/signals';
import { MeSchema, SettingsSchema, type Me } from '@protocol/player';
import { PuzzleProgressSchema } from '@protocol/puzzle';
import { recall, remember } from '../state/device';
import { databaseName, type Level } from './messages';

/** A message that outlasts the page. */
function kept<D extends DescMessage>(key: string, schema: D) {
  const read = () => {
    try {
      return fromBinary(schema, Uint8Array.from(atob(recall(key)), (c) => c.charCodeAt(0)));
    } catch {
      return create(schema);
    }
  };
  const current = signal(read());
  addEventListener('storage', (event) => event.key === `rookery.${key}` && (current.value = read()));
  return {
    get: () => current.value,
    set(message: MessageShape<D> = create(schema)) {
      remember(key, btoa(Array.from(toBinary(schema, message), (byte) => String.fromCharCode(byte)).join('')));
      current.value = message;
    },
  };
}

/** The server's last word, for a start with no connection. */
export const lastServed = kept('last-me', MeSchema);
/** The server's word on this page. */
export const served = signal<Me | undefined>(undefined);
/** What the device's own actor for the player last said. */
export const own = kept('device-me', MeSchema);
/** Settings that the server has not had, or that name a board which only the device's XP has reached. */
export const ownSettings = kept('device-settings', SettingsSchema);
export const puzzleProgress = { server: kept('server-puzzles', PuzzleProgressSchema), device: kept('device-puzzles', PuzzleProgressSchema) };

export const known = computed(() => served.value ?? lastServed.get());
export const isGuest = computed(() => !known.value.profile?.nickname);

export const me = computed<Me>(() => {
  const base = served.value ?? { ...known.value, running: [], prompts: [], engagements: [] };
  const device = own.get();
  const merged = { ...base, running: [...base.running, ...device.running], games: base.games + device.games };
  if (isGuest.value && device.xp > 0n) Object.assign(merged, levelled(base, base.xp + device.xp));
  const { board, ...others } = ownSettings.get();
  const changed = { ...others, extra: base.settings?.extra, ...(board && merged.boards.includes(board) && { board }) };
  return { ...merged, settings: create(SettingsSchema, { ...base.settings, ...changed, $typeName: undefined }) };
});

function levelled({ profile }: Me, xp: bigint): Partial<Me> {
  const levels = JSON.parse(recall('levels') || '[]') as Level[];
  const level = levels.findLastIndex((needs) => needs.xp <= xp);
  const reached = levels[level];
  return profile && reached ? { xp, profile: { ...profile, level }, boards: reached.boards, nextLevelXp: BigInt(levels[level + 1]?.xp ?? 0) } : {};
}

/** A device keeps one player's play, and erases it when they sign out or another signs in. */
export function forgetPlayer(): void {
  if (!lastServed.get().profile) return;
  for (const part of [lastServed, own, ownSettings, ...Object.values(puzzleProgress)]) part.set();
  try {
    indexedDB.deleteDatabase(databaseName);
  } catch {
    // A browser that refuses storage has nothing to erase.
  }
}
