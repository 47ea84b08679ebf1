import { ReportReason } from '@protocol/player';
import type { Translation } from '../../language/translation';
import type { fairPlay as english } from '../fairplay';

export const fairPlay: Translation<typeof english> = {
  open: (name) => `Denunciar o bloquear a ${name}`,
  reason: '¿Qué norma de juego limpio ha incumplido?',
  reasons: {
    [ReportReason.OUTSIDE_HELP]: 'Usó un motor, una base de datos u otra ayuda',
    [ReportReason.SEVERAL_ACCOUNTS]: 'Tiene más de una cuenta',
    [ReportReason.ABUSE]: 'Fue ofensivo',
  },
  report: 'Enviar denuncia',
  reported: 'Gracias. Una persona revisará tu denuncia.',
  unsafe: 'Si alguien te ha hecho sentir en peligro, aquí tienes consejos.',
  block: 'Bloquear',
  blockEffect: 'El bloqueo impide los desafíos con esa persona, y el emparejamiento rápido no te cruzará con ella.',
  blocked: (name) => `Has bloqueado a ${name}.`,
};
