// The page's one connection, and the player who is on it.
import { create } from '@bufbuild/protobuf';
import { batch, computed, signal } from '@preact/signals';
import type { Seeker } from '@protocol/pairing';
import { SettingsSchema, Tier, type Me, type Settings } from '@protocol/player';
import { Router } from '../device/router';
import type { Fields, Status } from '@rookery/client';
import { copySignIn } from './cookie';
import { keptInTab, recall, remember } from './device';

export const status = signal<Status>('connecting');
/** The player's id. Screens are shown only once it is known, and start afresh when it changes. */
export const playerId = signal('');
export const me = signal<Me | undefined>(undefined);
export const seeker = signal<Seeker | undefined>(undefined);
/** The player whose sign-in the cluster no longer accepted, so that this device is now a new guest. It outlasts the reload that a change of language brings. */
export const signedOut = keptInTab('signed-out');
/** The staff's reason, if they closed that account. */
export const signedOutNote = keptInTab('signed-out-note');
/** Stands for one whose id the device never kept. */
export const unknownPlayer = '?';

export const isAccount = computed(() => Boolean(me.value?.profile?.nickname));
export const tier = computed(() => me.value?.profile?.tier ?? Tier.FREE);
const unsettled = create(SettingsSchema, { coordinates: true, quickChat: true });
export const settings = computed<Settings>(() => me.value?.settings ?? unsettled);

let current: Router | undefined;

/** The connection, which opens at the first use. */
export function server(): Router {
  return (current ??= connect());
}

export const changeSettings = (changed: Fields<'changeSettings'>['settings']) => server().call('changeSettings', { settings: changed });

/** Becomes the player whom a token names, or with none a new guest. */
export function signIn(token: string): void {
  remember('token', token);
  signedOut.value = '';
  restart();
}

function restart(): void {
  current?.close();
  batch(() => {
    status.value = 'connecting';
    playerId.value = '';
    me.value = seeker.value = undefined;
  });
  current = connect();
}

function connect(): Router {
  const client: Router = new Router({
    urls: [`${location.origin.replace(/^http/, 'ws')}/ws`],
    token: recall('token'),
    onStatus: (now) => (status.value = now),
    onWelcome({ player, token }) {
      // Every Welcome signs the token afresh, so that it outlasts the key that it had.
      remember('token', token);
      remember('player', player);
      copySignIn(token);
      if (player === playerId.peek()) return;
      client.watch(`player/${player}`, { update: ({ body }) => body.case === 'me' && (me.value = body.value) });
      client.watch(`seeker/${player}`, { update: ({ body }) => body.case === 'seeker' && (seeker.value = body.value) });
      playerId.value = player;
    },
    onSignedOut({ note }) {
      const player = playerId.peek() || recall('player') || unknownPlayer;
      signIn('');
      signedOutNote.value = note;
      signedOut.value = player;
    },
  });
  return client;
}

addEventListener('online', () => current?.wake());
document.addEventListener('visibilitychange', () => current?.wake());
// A browser's tabs are one player.
addEventListener('storage', ({ key }) => key === 'rookery.token' && current && restart());
