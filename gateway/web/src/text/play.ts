import type { Family, VariantId } from '../games/variants';

const blurbs = {
  standard: 'The game as you know it',
  chess960: 'The back rank is shuffled',
  four: 'Each for themselves, for points',
  'four-pairs': 'Partners opposite; the first mate wins',
  wild: 'For two, on 10 × 10',
  'wild-four': 'Each for themselves, on 16 × 16',
  'wild-four-pairs': 'Two pairs, on 16 × 16',
  'duel-chaos': 'Start here: four files, with sacrifice and trade',
  'duel-classic': 'Four files, plain moves',
  'conquest-chaos': 'Full armies, with sacrifice and trade',
  'conquest-classic': 'Full armies, plain moves',
  'brawl-chaos': 'Two against two, with sacrifice and trade',
  'brawl-classic': 'Two against two, plain moves',
  'siege-chaos': 'One against two, with sacrifice and trade',
  'siege-classic': 'One against two, plain moves',
} satisfies Record<VariantId, string>;

/** The front page. */
export const play = {
  headline: 'Your move',
  quick: 'Quick pairing',
  quickLead: 'Pick a clock, and meet an opponent near your strength.',
  ratedNeedsAccount: 'Rated games need an account.',
  ratedOnlyStandard: 'Only standard chess with a clock is rated.',
  otherPairing: 'Chess960, or no clock',
  ways: 'More ways to play',
  links: {
    computer: ['The computer', 'Six rooms, from School to Beast'],
    friend: ['A friend', 'Send a link that anyone can open'],
    players: ['Players online', 'Challenge someone who is here'],
    correspondence: ['Correspondence', 'Days for every move'],
    tournaments: ['Tournaments', 'Sit & Go, Arena and Swiss'],
    turbo: ['Turbo Live', 'Two crowds vote on one board'],
    practice: ['Turbo practice', 'Learn the crowd, then face the Boss'],
  } satisfies Record<string, [title: string, line: string]>,
  variants: 'The games pages',
  families: {
    chess: 'Standard or Chess960: by table code, on one device, or at three easy-going levels.',
    four: 'Four armies on a cross. The mated turn to stone, and the leader wears the crown.',
    wild: 'The Griffin and the Pegasus join the ranks, for two players or for four.',
    chesstalt: 'Give up pieces for extra moves, or trade them in. Begin with Duel Chaos.',
  } satisfies Record<Family, string>,
  blurbs,
  diagram: (name: string) => `${name}, at the start`,
  code: { title: 'Have a code?', label: 'Table code', join: 'Join', watch: 'Watch', unknown: 'No table has that code. Check it with your host.', malformed: 'A table code is five letters.', full: 'That table has no seat left, but you can watch.' },
  top: { title: (speed: string) => `Top 10: ${speed}`, rank: 'No.', player: 'Player', rating: 'Rating', empty: 'Nobody has a settled rating yet. The first place is there for the taking.' },
  paused: (until: string) => `You left several games, so rated pairing is paused until ${until}. Casual games are still open.`,
};
