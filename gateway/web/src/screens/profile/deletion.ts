// Deleting an account over a socket of its own, so that whoever is playing on this device stays signed in.
import { Client } from '@rookery/client';
import { playerId, server, signIn } from '../../state/session';

export interface Doomed {
  player: string;
  nickname: string;
  token: string;
}

export async function lookUp(player: string) {
  return (await server().ask('getProfiles', { players: [player] }, 'profiles')).profiles[0];
}

async function withToken(token: string, work: (client: Client) => Promise<void>): Promise<void> {
  const client = new Client({ urls: [server().url], token });
  await work(client).finally(() => client.close());
}

export async function deleteAccount({ player, token }: Doomed): Promise<void> {
  try {
    await withToken(token, (client) => client.call('deleteAccount', {}));
  } catch (error) {
    // Deletion closes the account's sockets, maybe ahead of the reply, and maybe the page's own under the first look.
    const profile = await lookUp(player).catch(() => lookUp(player));
    if (!profile?.deleted) throw error;
  }
  if (player === playerId.peek()) signIn('');
}

/** Gives up a sign-in that was made for a deletion which did not happen. */
export function spare({ token }: Doomed): Promise<void> {
  return withToken(token, async (client) => {
    const { signIns } = await client.ask('listSignIns', {}, 'signInList');
    await client.call('revokeSignIn', { id: signIns.find(({ current }) => current)?.id });
  });
}
