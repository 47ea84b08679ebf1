import { common } from './common';

export const bots = {
  title: 'API tokens and bots',
  contents: 'Let a program play or read for you',
  lead: 'An API token lets a program use this account, as far as its scopes allow. Programs written for Lichess work with it too.',
  tokens: {
    title: 'Your API tokens',
    none: 'You have no API tokens.',
    never: 'Never used.',
    used: (usedMs: bigint) => `Last used on ${common.day(Number(usedMs))}.`,
    readOnly: 'Reading only',
    revoke: 'Revoke',
    ask: (name: string) => `Revoke ${name}?`,
    warning: 'The programs that use it will be disconnected at once.',
  },
  make: {
    title: 'New API token',
    name: 'What it is for',
    scopes: 'What it may do, besides reading',
    submit: 'Make the token',
    needsName: 'Give it a name of up to 40 characters.',
    full: 'You have as many API tokens as an account may. Revoke one first.',
    shown: 'Copy this token now, and keep it secret. It will not be shown again.',
    kept: 'I have copied it',
  },
  scopes: {
    'bot:play': 'Play as a bot',
    'board:play': 'Play your own moves from another app or a board, with no engine',
    'challenge:read': 'See challenges',
    'challenge:write': 'Make and answer challenges',
    'tournament:write': 'Make and enter tournaments',
    'preference:write': 'Change settings',
    'puzzle:read': 'See puzzle progress',
    'puzzle:write': 'Solve puzzles',
  },
  bot: {
    title: 'Bot account',
    note: 'Only a bot may play with an engine. It plays by challenge or link, never rated, and has no part in quick pairing, tournaments or Turbo Live.',
    open: 'Become a bot',
    warning: 'This cannot be undone. The account gives up all its tokens, bought ones too, and is marked as a bot wherever it is named.',
    played: 'Only an account that has played no game, and is not waiting for one, can become a bot.',
    is: 'This account is a bot.',
  },
  online: {
    title: 'Bots online',
  },
};
