// Settings belong to the server. The device keeps those that it cannot give it yet.
import { create } from '@bufbuild/protobuf';
import { Code } from '@protocol/error';
import { SettingsSchema, type Settings } from '@protocol/player';
import type { Fields } from '@rookery/client';
import { server } from '../state/session';
import { otherwise, read } from './cluster';
import type { Result } from './link';
import { known, me, ownSettings } from './player';

/** The choices that a change has. A client's `extra` entries are left out, since they are merged from many devices. */
const choicesOf = (settings: object = {}): Partial<Settings> =>
  Object.fromEntries(Object.entries(settings).filter(([name, value]) => value !== undefined && name !== 'extra' && name !== '$typeName'));

function keep(choices: Partial<Settings>): Result {
  ownSettings.set(create(SettingsSchema, { ...choicesOf(ownSettings.get()), ...choices } as object));
  return { case: undefined };
}

function release(choices: Partial<Settings>): void {
  const left = Object.entries(choicesOf(ownSettings.get())).filter(([name]) => !(name in choices));
  ownSettings.set(create(SettingsSchema, Object.fromEntries(left)));
}

/** The server knows nothing of the XP that has reached such a board. */
const isOwnBoard = (board = '') => me.peek().boards.includes(board) && !known.peek().boards.includes(board);

export async function changeSettings(fields: Fields<'changeSettings'>): Promise<Result> {
  const choices = choicesOf(fields.settings);
  if (Object.keys(choices).length === 0) return server().askCluster('changeSettings', fields);
  if (isOwnBoard(choices.board)) return keep(choices);
  return read('changeSettings', fields).then(
    (result) => {
      release(choices);
      return result;
    },
    otherwise(() => keep(choices)),
  );
}

/** Gives the server what was chosen without it. */
export function sendSettings(): void {
  for (const [name, value] of Object.entries(choicesOf(ownSettings.get()))) {
    const settings = { [name]: value };
    changeSettings({ settings })
      .catch(otherwise(() => release(settings), Code.INVALID, Code.LOCKED))
      .catch(() => {}); // It stays for the next connection.
  }
}
