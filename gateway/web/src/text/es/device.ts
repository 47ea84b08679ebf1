import type { Translation } from '../../language/translation';
import type { device as english } from '../device';

export const device: Translation<typeof english> = {
  where: {
    here: 'Jugar en este dispositivo',
    guest: 'No necesita conexión, y tu progreso se queda en este dispositivo.',
    account: 'Es práctica: tu cuenta no gana fichas, XP ni rating.',
    engine: (name) => `El motor es ${name}.`,
    builtIn: 'Juega el motor integrado.',
  },
  noReviewLimit: 'Los análisis en este dispositivo no tienen límite diario.',
  readiness: {
    title: 'Uso sin conexión',
    screens: 'Pantallas e idiomas',
    play: 'Juegos, problemas, escuela y análisis',
    ready: 'Listo',
    fetching: (share) => `Descargando: ${share}`,
    notServed: 'Este servidor no lo ofrece',
    unavailable: 'No disponible',
    failed: {
      insecure: 'Esta página no se sirve por HTTPS, así que el navegador no puede guardarla.',
      storage: 'El almacenamiento de este navegador está lleno o desactivado, así que no se puede guardar la aplicación. El juego en línea no se ve afectado.',
      network: 'La descarga se interrumpió. Seguirá con la próxima conexión.',
      program: 'Este navegador no pudo ejecutar los juegos por sí mismo, así que lo hace el servidor.',
    },
    update: 'Hay una versión nueva lista. Se abrirá en la portada, entre partidas.',
    install: 'Para instalar la aplicación, elige «Instalar» o «Añadir a pantalla de inicio» en el menú del navegador.',
    licence: 'Licencia',
    source: 'Código fuente',
  },
};
