import type { Translation } from '../../language/translation';
import type { bots as english } from '../bots';
import { common } from './common';

export const bots: Translation<typeof english> = {
  title: 'Clés d’API et bots',
  contents: 'Laissez un programme jouer ou lire pour vous',
  lead: 'Une clé d’API permet à un programme d’utiliser ce compte, dans la limite de ses droits. Les programmes écrits pour Lichess l’acceptent aussi.',
  tokens: {
    title: 'Vos clés d’API',
    none: 'Vous n’avez aucune clé d’API.',
    never: 'Jamais utilisée.',
    used: (usedMs) => `Dernière utilisation le ${common.day(Number(usedMs))}.`,
    readOnly: 'Lecture seule',
    revoke: 'Révoquer',
    ask: (name) => `Révoquer ${name} ?`,
    warning: 'Les programmes qui l’utilisent seront déconnectés aussitôt.',
  },
  make: {
    title: 'Nouvelle clé d’API',
    name: 'À quoi elle sert',
    scopes: 'Ce qu’elle permet, outre la lecture',
    submit: 'Créer la clé',
    needsName: 'Donnez-lui un nom de 40 caractères au plus.',
    full: 'Vous avez autant de clés d’API qu’un compte peut en avoir. Révoquez-en une d’abord.',
    shown: 'Copiez cette clé maintenant et gardez-la secrète. Elle ne sera plus affichée.',
    kept: 'Je l’ai copiée',
  },
  scopes: {
    'bot:play': 'Jouer en tant que bot',
    'board:play': 'Jouer vos propres coups depuis une autre application ou un échiquier, sans moteur',
    'challenge:read': 'Voir les défis',
    'challenge:write': 'Lancer des défis et y répondre',
    'tournament:write': 'Créer des tournois et s’y inscrire',
    'preference:write': 'Modifier les réglages',
    'puzzle:read': 'Voir la progression dans les problèmes',
    'puzzle:write': 'Résoudre des problèmes',
  },
  bot: {
    title: 'Compte de bot',
    note: 'Seul un bot peut jouer avec un moteur. Il joue par défi ou par lien, jamais en partie classée, et ne participe ni à l’appariement rapide, ni aux tournois, ni à Turbo Live.',
    open: 'Devenir un bot',
    warning: 'C’est irréversible. Le compte perd tous ses jetons, même achetés, et il est signalé partout comme bot.',
    played: 'Seul un compte qui n’a joué aucune partie, et n’en attend aucune, peut devenir un bot.',
    is: 'Ce compte est un bot.',
  },
  online: {
    title: 'Bots en ligne',
  },
};
