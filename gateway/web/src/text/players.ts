import { common } from './common';

export const players = {
  kicker: 'Player',
  bot: 'Bot',
  closed: 'Closed account',
  unknown: 'Nobody has that nickname.',
  joined: (when: string) => `Joined ${when}`,
  unrated: 'No rated game yet.',
  publicGames: 'Public games',
  record: (wins: number, draws: number, losses: number) => `Won ${common.number(wins)}, drew ${common.number(draws)}, lost ${common.number(losses)}.`,
  noGames: 'No public game yet.',
  download: 'Download all as PGN',
  everyGame: 'Every game that you have finished.',
  withheld: 'You are in a live game, so the file leaves out the analysis of your reviews.',
  find: {
    title: 'Find a player',
    lead: 'See anyone’s ratings and public games.',
    label: 'Nickname',
    submit: 'Find',
    own: 'See your own page',
  },
};
