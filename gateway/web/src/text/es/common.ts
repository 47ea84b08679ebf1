import { Speed } from '@protocol/table';
import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { common as english } from '../common';

const { number, moment, day, list, plural } = formats('es');

export const common: Translation<typeof english> = {
  number,
  moment,
  day,
  list,
  tokens: (n) => plural(n, { one: '# ficha', other: '# fichas' }),
  level: (n) => `Nivel ${n}`,
  rating: (value, provisional) => `${value}${provisional ? '?' : ''}`,
  change: (n) => (n < 0 ? `−${number(-n)}` : `+${number(n)}`),
  guest: (tag) => `Invitado ${tag}`,
  deletedPlayer: 'Jugador eliminado',
  you: 'Tú',
  loading: 'Cargando…',
  tryAgain: 'Reintentar',
  cancel: 'Cancelar',
  close: 'Cerrar',
  back: 'Atrás',
  more: 'Ver más',
  accept: 'Aceptar',
  decline: 'Rechazar',
  copy: 'Copiar',
  copied: 'Copiado.',
  notCopied: 'Tu navegador no ha permitido copiarlo. Selecciona el texto y cópialo tú.',
  rated: 'Puntuada',
  casual: 'Amistosa',
  speeds: {
    [Speed.UNSPECIFIED]: 'Sin reloj',
    [Speed.BULLET]: 'Bala',
    [Speed.BLITZ]: 'Blitz',
    [Speed.RAPID]: 'Rápida',
    [Speed.CLASSICAL]: 'Clásica',
    [Speed.CORRESPONDENCE]: 'Correspondencia',
  },
};
