import type { Translation } from '../../language/translation';
import type { bots as english } from '../bots';
import { common } from './common';

export const bots: Translation<typeof english> = {
  title: 'API-Schlüssel und Bots',
  contents: 'Lass ein Programm für dich spielen oder lesen',
  lead: 'Mit einem API-Schlüssel kann ein Programm dieses Konto nutzen, soweit seine Rechte reichen. Auch für Lichess geschriebene Programme funktionieren damit.',
  tokens: {
    title: 'Deine API-Schlüssel',
    none: 'Du hast keine API-Schlüssel.',
    never: 'Noch nie benutzt.',
    used: (usedMs) => `Zuletzt benutzt am ${common.day(Number(usedMs))}.`,
    readOnly: 'Nur lesen',
    revoke: 'Widerrufen',
    ask: (name) => `${name} widerrufen?`,
    warning: 'Die Programme, die ihn benutzen, werden sofort getrennt.',
  },
  make: {
    title: 'Neuer API-Schlüssel',
    name: 'Wofür er ist',
    scopes: 'Was er außer Lesen darf',
    submit: 'Schlüssel erstellen',
    needsName: 'Gib ihm einen Namen mit bis zu 40 Zeichen.',
    full: 'Du hast so viele API-Schlüssel, wie ein Konto haben darf. Widerrufe zuerst einen.',
    shown: 'Kopiere diesen Schlüssel jetzt und halte ihn geheim. Er wird nicht noch einmal angezeigt.',
    kept: 'Ich habe ihn kopiert',
  },
  scopes: {
    'bot:play': 'Als Bot spielen',
    'board:play': 'Deine eigenen Züge aus einer anderen App oder von einem Brett spielen, ohne Engine',
    'challenge:read': 'Herausforderungen sehen',
    'challenge:write': 'Herausfordern und antworten',
    'tournament:write': 'Turniere erstellen und mitspielen',
    'preference:write': 'Einstellungen ändern',
    'puzzle:read': 'Fortschritt bei Aufgaben sehen',
    'puzzle:write': 'Aufgaben lösen',
  },
  bot: {
    title: 'Bot-Konto',
    note: 'Nur ein Bot darf mit einer Engine spielen. Er spielt per Herausforderung oder Link, nie gewertet, und nimmt weder an der schnellen Paarung noch an Turnieren oder Turbo Live teil.',
    open: 'Zum Bot werden',
    warning: 'Das lässt sich nicht rückgängig machen. Das Konto gibt alle Token ab, auch gekaufte, und wird überall als Bot gekennzeichnet.',
    played: 'Nur ein Konto, das noch keine Partie gespielt hat und auf keine wartet, kann zum Bot werden.',
    is: 'Dieses Konto ist ein Bot.',
  },
  online: {
    title: 'Bots, die online sind',
  },
};
