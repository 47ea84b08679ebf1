import type { Translation } from '../../language/translation';
import type { bots as english } from '../bots';
import { common } from './common';

export const bots: Translation<typeof english> = {
  title: 'Claves de API y bots',
  contents: 'Deja que un programa juegue o lea por ti',
  lead: 'Una clave de API permite a un programa usar esta cuenta, hasta donde lleguen sus permisos. También sirve para los programas escritos para Lichess.',
  tokens: {
    title: 'Tus claves de API',
    none: 'No tienes claves de API.',
    never: 'Nunca se ha usado.',
    used: (usedMs) => `Último uso: ${common.day(Number(usedMs))}.`,
    readOnly: 'Solo lectura',
    revoke: 'Revocar',
    ask: (name) => `¿Revocar ${name}?`,
    warning: 'Los programas que la usan se desconectarán de inmediato.',
  },
  make: {
    title: 'Nueva clave de API',
    name: 'Para qué es',
    scopes: 'Qué puede hacer, además de leer',
    submit: 'Crear la clave',
    needsName: 'Ponle un nombre de hasta 40 caracteres.',
    full: 'Ya tienes todas las claves de API que admite una cuenta. Revoca una primero.',
    shown: 'Copia esta clave ahora y mantenla en secreto. No se volverá a mostrar.',
    kept: 'Ya la he copiado',
  },
  scopes: {
    'bot:play': 'Jugar como bot',
    'board:play': 'Hacer tus propias jugadas desde otra aplicación o un tablero, sin motor',
    'challenge:read': 'Ver los retos',
    'challenge:write': 'Lanzar y responder retos',
    'tournament:write': 'Crear torneos e inscribirse',
    'preference:write': 'Cambiar los ajustes',
    'puzzle:read': 'Ver el progreso en los problemas',
    'puzzle:write': 'Resolver problemas',
  },
  bot: {
    title: 'Cuenta de bot',
    note: 'Solo un bot puede jugar con un motor. Juega por reto o enlace, nunca con puntuación, y no participa en el emparejamiento rápido, los torneos ni Turbo Live.',
    open: 'Convertirse en bot',
    warning: 'No se puede deshacer. La cuenta pierde todas sus fichas, también las compradas, y aparece marcada como bot en todas partes.',
    played: 'Solo puede convertirse en bot una cuenta que no haya jugado ninguna partida ni esté esperando una.',
    is: 'Esta cuenta es un bot.',
  },
  online: {
    title: 'Bots en línea',
  },
};
