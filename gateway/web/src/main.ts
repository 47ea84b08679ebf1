import { loadFirstWords } from './language/load';

void loadFirstWords()
  .catch((error: unknown) => console.error(error))
  .then(() => import('./start'));
