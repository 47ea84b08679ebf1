import type { Translation } from '../../language/translation';
import type { device as english } from '../device';

export const device: Translation<typeof english> = {
  where: {
    here: 'Gioca su questo dispositivo',
    guest: 'Non serve una connessione, e i tuoi progressi restano su questo dispositivo.',
    account: 'È allenamento: il tuo account non guadagna gettoni, XP né punteggio.',
    engine: (name) => `Il motore è ${name}.`,
    builtIn: 'Gioca il motore integrato.',
  },
  noReviewLimit: 'Le analisi su questo dispositivo non hanno un limite giornaliero.',
  readiness: {
    title: 'Uso offline',
    screens: 'Schermate e lingue',
    play: 'Giochi, problemi, scuola e analisi',
    ready: 'Pronto',
    fetching: (share) => `Scaricamento: ${share}`,
    notServed: 'Non offerto da questo server',
    unavailable: 'Non disponibile',
    failed: {
      insecure: 'Questa pagina non è servita tramite HTTPS, quindi il browser non può conservarla.',
      storage: 'La memoria di questo browser è piena o disattivata, quindi l’app non può essere conservata. Il gioco online non ne risente.',
      network: 'Lo scaricamento si è interrotto. Riprenderà alla prossima connessione.',
      program: 'Questo browser non è riuscito a eseguire i giochi da solo, quindi lo fa il server.',
    },
    update: 'Una nuova versione è pronta. Si aprirà in prima pagina, tra una partita e l’altra.',
    install: 'Per installare l’app, scegli «Installa» o «Aggiungi alla schermata Home» nel menu del browser.',
    licence: 'Licenza',
    source: 'Codice sorgente',
  },
};
