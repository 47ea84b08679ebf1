import type { Translation } from '../../language/translation';
import type { play as english } from '../play';

const blurbs = {
  standard: 'Das Spiel, wie du es kennst',
  chess960: 'Die Grundreihe wird gemischt',
  four: 'Jeder gegen jeden, um Punkte',
  'four-pairs': 'Partner gegenüber; das erste Matt gewinnt',
  wild: 'Zu zweit, auf 10 × 10',
  'wild-four': 'Jeder gegen jeden, auf 16 × 16',
  'wild-four-pairs': 'Zwei Paare, auf 16 × 16',
  'duel-chaos': 'Zum Einstieg: vier Linien, mit Opfer und Tausch',
  'duel-classic': 'Vier Linien, normale Züge',
  'conquest-chaos': 'Volle Armeen, mit Opfer und Tausch',
  'conquest-classic': 'Volle Armeen, normale Züge',
  'brawl-chaos': 'Zwei gegen zwei, mit Opfer und Tausch',
  'brawl-classic': 'Zwei gegen zwei, normale Züge',
  'siege-chaos': 'Einer gegen zwei, mit Opfer und Tausch',
  'siege-classic': 'Einer gegen zwei, normale Züge',
};

export const play: Translation<typeof english> = {
  headline: 'Du bist am Zug',
  quick: 'Schnelle Paarung',
  quickLead: 'Wähle eine Bedenkzeit und triff auf einen Gegner deiner Stärke.',
  ratedNeedsAccount: 'Gewertete Partien brauchen ein Konto.',
  ratedOnlyStandard: 'Nur normales Schach mit Uhr wird gewertet.',
  otherPairing: 'Chess960 oder ohne Uhr',
  ways: 'Weitere Spielarten',
  links: {
    computer: ['Der Computer', 'Sechs Räume, von Schule bis Bestie'],
    friend: ['Ein Freund', 'Sende einen Link, den jeder öffnen kann'],
    players: ['Spieler online', 'Fordere jemanden heraus, der da ist'],
    correspondence: ['Fernschach', 'Tage für jeden Zug'],
    tournaments: ['Turniere', 'Sit & Go, Arena und Schweizer System'],
    turbo: ['Turbo Live', 'Zwei Teams stimmen an einem Brett ab'],
    practice: ['Turbo-Training', 'Lerne die Menge kennen, dann fordere den Boss'],
  },
  variants: 'Die Spieleseiten',
  families: {
    chess: 'Normal oder Chess960: per Tischcode, an einem Gerät oder auf drei lockeren Stufen.',
    four: 'Vier Armeen auf einem Kreuz. Wer matt ist, wird zu Stein, und wer führt, trägt die Krone.',
    wild: 'Greif und Pegasus reihen sich ein, zu zweit oder zu viert.',
    chesstalt: 'Opfere Figuren für Extrazüge oder tausche sie ein. Beginne mit Duel Chaos.',
  },
  blurbs,
  diagram: (name) => `${name}, Grundstellung`,
  code: { title: 'Hast du einen Code?', label: 'Tischcode', join: 'Beitreten', watch: 'Zusehen', unknown: 'Kein Tisch hat diesen Code. Frag beim Gastgeber nach.', malformed: 'Ein Tischcode hat fünf Buchstaben.', full: 'An diesem Tisch ist kein Platz frei, aber du kannst zusehen.' },
  top: { title: (speed) => `Top 10: ${speed}`, rank: 'Nr.', player: 'Spieler', rating: 'Wertung', empty: 'Noch hat niemand eine feste Wertung. Der erste Platz ist zu haben.' },
  paused: (until) => `Du hast mehrere Partien verlassen, daher ruht die gewertete Paarung bis ${until}. Ungewertet kannst du weiter spielen.`,
};
