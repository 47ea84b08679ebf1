import type { Translation } from '../../language/translation';
import type { offline as english } from '../offline';

export const offline: Translation<typeof english> = {
  guest: 'Sin conexión. El ordenador, los problemas y la escuela siguen funcionando en este dispositivo.',
  account: 'Sin conexión. Lo que juegues en este dispositivo es práctica y no da nada.',
  needsServer: 'Para eso hace falta conexión.',
  unsaved: 'El almacenamiento de este navegador está lleno o desactivado, así que las partidas de este dispositivo se perderán al cerrar la página. Las del servidor están a salvo.',
};
