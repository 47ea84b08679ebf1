import type { Translation } from '../../language/translation';
import type { offline as english } from '../offline';

export const offline: Translation<typeof english> = {
  guest: 'Brak połączenia. Komputer, zadania i szkoła nadal działają na tym urządzeniu.',
  account: 'Brak połączenia. Gra na tym urządzeniu to trening i nic nie przynosi.',
  needsServer: 'Do tego potrzebne jest połączenie.',
  unsaved: 'Pamięć przeglądarki jest pełna lub wyłączona, więc partie na tym urządzeniu przepadną po zamknięciu strony. Partie na serwerze są bezpieczne.',
};
