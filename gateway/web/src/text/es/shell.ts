import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { shell as english } from '../shell';

const { month } = formats('es');

export const shell: Translation<typeof english> = {
  motto: 'Todo el ajedrez, todos los días',
  edition: 'Quince juegos en esta edición',
  sections: 'Secciones',
  skip: 'Saltar al contenido',
  leaveFocus: 'Salir del modo concentración',
  licences: 'Licencias',
  pages: { terms: 'Condiciones', safety: 'Seguridad', support: 'Ayuda' },
  tabs: { play: 'Jugar', puzzles: 'Problemas', school: 'Escuela', watch: 'Ver', profile: 'Perfil' },
  connecting: 'Conectando…',
  reconnecting: 'Reconectando… Tus partidas están a salvo.',
  reconnected: 'Conexión recuperada.',
  deleteAccount: 'Eliminar una cuenta',
  signedOut: 'Se cerró la sesión de este dispositivo, así que ahora eres invitado. Puedes volver a entrar desde Perfil con tu código de recuperación.',
  deleted: 'Esta cuenta se eliminó, así que ahora eres invitado. No se puede recuperar.',
  closed: 'Esta cuenta se cerró por incumplir el juego limpio, así que ahora eres invitado.',
  suspended: (until) => `Tu cuenta está suspendida hasta el ${until}.`,
  notFound: 'Página no encontrada',
  notFoundBody: 'En esta dirección nunca se imprimió nada.',
  frontPage: 'Ir a la portada',
  failed: 'Paren las rotativas',
  failedBody: 'No se ha podido mostrar esta página. Recargar suele arreglarlo, y no se pierde ninguna partida.',
  reload: 'Recargar',
  age: {
    heading: 'Antes de tu primera jugada',
    why: 'Tu respuesta se comprueba en este dispositivo. No se guarda ni se envía.',
    year: 'Año de nacimiento',
    month: 'Mes de nacimiento',
    monthName: month,
    choose: 'Elige…',
    next: 'Continuar',
    badYear: 'Escribe el año con cuatro cifras, como 1994.',
    tooYoung: 'Todavía no',
    tooYoungBody: (site) => `${site} es para jugadores de 13 años o más. Esperamos verte cuando los cumplas.`,
  },
};
