import type { Translation } from '../../language/translation';
import type { school as english } from '../school';

export const school: Translation<typeof english> = {
  title: 'Scuola',
  lead: 'Sette brevi lezioni, sulla scacchiera. Qui sbagliare non costa nulla.',
  lessonsTitle: 'Le lezioni',
  kept: 'Con un account, i tuoi progressi ti seguono su ogni dispositivo.',
  upNext: (lesson) => `A seguire: ${lesson}`,
  begin: 'Alla scacchiera',
  graduated: 'Hai finito tutte e sette le lezioni. È ora di una vera partita!',
  playComputer: 'Gioca contro il computer',
  progress: (solved, steps) => `${solved} di ${steps}`,
  finished: 'Completata',
  lesson: (n) => `Lezione ${n}`,
  step: (n) => `Passo ${n}`,
  solvedStep: (n) => `Passo ${n}, risolto`,
  showMe: 'Mostrami',
  shown: (from, to) => `Muovi da ${from} a ${to}.`,
  right: 'Ben giocato.',
  mate: 'Scacco matto!',
  onward: 'Bene. Manca ancora una mossa.',
  finishIt: 'La prima mossa era giusta. Guarda cosa attacca o cosa libera.',
  mistakes: {
    wrong: 'Non quella.',
    onlyCheck: 'Scacco, ma non matto.',
    stalemate: 'Stallo! Senza scacco e senza mosse legali è solo patta.',
  },
  nextStep: 'Prossimo passo',
  nextLesson: 'Prossima lezione',
  graduate: 'Torna alla Scuola',
  lessonFinished: 'Lezione completata!',
  lessons: {
    movement: { title: 'Come muovono i pezzi', about: 'Conoscili tutti e sei.' },
    captures: { title: 'Le catture', about: 'Cosa prendere e cosa lasciare.' },
    check: { title: 'Scacco e matto', about: 'Attacca il re e salva il tuo.' },
    special: { title: 'Tre mosse speciali', about: 'Arrocco, en passant e promozione.' },
    mates: { title: 'I primi matti', about: 'Del corridoio, affogato e con due torri.' },
    tactics: { title: 'Tattiche semplici', about: 'Forchetta, inchiodatura, infilata e attacco di scoperta.' },
    opening: { title: 'L’apertura', about: 'Buone abitudini per le prime mosse.' },
  },
  steps: {
    rook: {
      task: 'La torre muove in linea retta. Trascinala sulla casa incorniciata, o tocca la torre e poi la casa.',
      hint: 'Porta la torre dritta in su, fino a b6.',
      done: 'Va lontano quanto vuole, finché non trova un ostacolo.',
    },
    bishop: {
      task: 'L’alfiere muove lungo le diagonali. Portalo sulla casa incorniciata.',
      hint: 'Segui la diagonale in alto a destra, fino a g5.',
      done: 'Un alfiere resta sullo stesso colore per tutta la partita.',
    },
    queen: {
      task: 'La donna muove come una torre o un alfiere. Portala sulla casa incorniciata.',
      hint: 'Prendi la diagonale a sinistra, fino ad a4.',
      done: 'È il tuo pezzo più forte.',
    },
    king: {
      task: 'Il re fa un passo in qualsiasi direzione. Portalo sulla casa incorniciata.',
      hint: 'Un passo in diagonale, in e4.',
      done: 'È lento, ma tutta la partita ruota intorno a lui.',
    },
    knight: {
      task: 'Il cavallo salta a L: due case in una direzione, poi una di lato. Salta sulla casa incorniciata.',
      hint: 'Il cavallo in g1 può raggiungere f3.',
      done: 'Nessun altro pezzo può saltare.',
    },
    pawn: {
      task: 'Un pedone avanza di una casa, o di due alla prima mossa. Spingine uno sulla casa incorniciata.',
      hint: 'Avanza di due case il pedone davanti al tuo re.',
      done: 'I pedoni non tornano mai indietro: spingili con cura.',
    },
    take: {
      task: 'Per catturare, vai sulla casa di un pezzo avversario. Prendi il cavallo.',
      hint: 'La tua torre ha la strada libera.',
      done: 'Il pezzo catturato lascia la scacchiera.',
    },
    pawnTakes: {
      task: 'Il pedone cattura di una casa in diagonale in avanti, mai dritto. Trova la cattura.',
      hint: 'Guarda il pedone in e4.',
      done: 'Il pedone nero bloccava il tuo, ma l’alfiere era a tiro.',
    },
    worth: {
      task: 'Un pedone vale 1, un cavallo o un alfiere 3, una torre 5 e una donna 9. Prendi il bottino più ricco.',
      hint: 'Il tuo cavallo attacca un pedone e una donna.',
      done: 'Nove punti con un salto.',
    },
    guarded: {
      task: 'La tua donna può prendere due pezzi, ma uno è difeso. Prendi l’altro.',
      hint: 'Il re nero difende la torre. Chi difende il cavallo?',
      done: 'Prima di catturare, chiediti cosa può riprendere.',
    },
    giveCheck: {
      task: 'Un attacco al re si chiama scacco. Dai scacco con la torre.',
      hint: 'Metti la torre in linea con il re nero.',
      done: 'Il Nero deve pararlo subito.',
    },
    flee: {
      task: 'Ora sei sotto scacco. Ci sono tre vie d’uscita. La prima: muovere il re.',
      hint: 'Esci dalla linea della torre.',
      done: 'Il re non può mai andare su una casa attaccata.',
    },
    block: {
      task: 'La seconda: interporsi. Metti un pezzo tra la torre e il tuo re.',
      hint: 'Lascia il re dov’è e usa l’alfiere.',
      done: 'Ci si può interporre solo a uno scacco da lontano, mai a quello di un cavallo.',
    },
    takeChecker: {
      task: 'La terza: catturare il pezzo che dà scacco.',
      hint: 'Risali la diagonale del tuo alfiere.',
      done: 'In salvo, e con una torre in più.',
    },
    mate: {
      task: 'Uno scacco senza scampo è scacco matto, e vince la partita. Dai matto in una mossa.',
      hint: 'Dai uno scacco che controlli anche h7.',
      done: 'Il re non può muovere, e nulla può interporsi o catturare.',
    },
    castleShort: {
      task: 'Per arroccare, muovi il re di due case verso una torre, che lo scavalca. Arrocca a destra.',
      hint: 'Muovi il re, non la torre: da e1 a g1.',
      done: 'Nessuno dei due deve aver già mosso, e le case tra loro devono essere vuote.',
    },
    castleLong: {
      task: 'Non puoi arroccare se sei sotto scacco, se ci finisci o se attraversi una casa attaccata. Arrocca dal lato consentito.',
      hint: 'L’alfiere attacca f1, quindi muovi il re di due case a sinistra.',
      done: 'Anche da questo lato il re fa due case.',
    },
    enPassant: {
      task: 'Il pedone nero è appena avanzato di due case, accanto al tuo. Catturalo come se ne avesse fatta una sola.',
      hint: 'Muovi il pedone in diagonale, in d6.',
      done: 'È la presa en passant. Vale solo alla mossa subito successiva.',
    },
    promote: {
      task: 'Un pedone che arriva in fondo diventa donna, torre, alfiere o cavallo. Promuovi a donna.',
      hint: 'Spingi il pedone in b8 e scegli la donna.',
      done: 'Puoi farlo anche se hai ancora la donna.',
    },
    underpromote: {
      task: 'La donna non è sempre la scelta migliore. Promuovi con scacco, poi prendi la donna nera.',
      hint: 'Quale pezzo in e8 attaccherebbe sia il re sia la donna?',
      done: 'Solo un cavallo poteva farlo.',
    },
    backRank: {
      task: 'Il re nero è chiuso dietro i suoi pedoni. Dai matto in una mossa.',
      hint: 'Dai scacco sull’ultima traversa.',
      done: 'È il matto del corridoio. Lascia una via di fuga al tuo re.',
    },
    doubled: {
      task: 'Una torre difende l’ultima traversa, ma tu ne hai due. Dai matto in due mosse.',
      hint: 'Offri la torre davanti, con scacco.',
      done: 'Due attaccanti battono un difensore.',
    },
    smothered: {
      task: 'I pezzi del re occupano tutte le case intorno a lui. Dai matto in una mossa.',
      hint: 'Allo scacco di un cavallo non ci si può interporre.',
      done: 'È il matto affogato.',
    },
    queenGift: {
      task: 'Costringi il Nero a occupare l’ultima casa libera del re. Dai matto in due mosse.',
      hint: 'Sacrifica la donna in g8.',
      done: 'Una donna è un piccolo prezzo per un re.',
    },
    ladder: {
      task: 'Due torri si alternano: una chiude una traversa mentre l’altra dà scacco. Dai matto in due mosse.',
      hint: 'Lascia la torre in a6 come barriera e dai scacco in b7.',
      done: 'Questa scala spinge il re sul bordo della scacchiera.',
    },
    fork: {
      task: 'Una forchetta attacca due pezzi insieme. Fai una forchetta a re e torre, poi incassa.',
      hint: 'Trova uno scacco di cavallo che attacchi anche a8.',
      done: 'Il re ha dovuto muovere, lasciando la torre.',
    },
    pin: {
      task: 'Un pezzo inchiodato non può spostarsi, perché dietro c’è il suo re. Inchioda la donna e guadagnala.',
      hint: 'Metti l’alfiere sulla diagonale della donna, dove il tuo pedone lo difende.',
      done: 'Una donna per un alfiere è un ottimo affare.',
    },
    skewer: {
      task: 'Un’infilata scaccia un pezzo per guadagnare quello dietro. Guadagna la donna.',
      hint: 'Re e donna sono sulla stessa colonna. Dai scacco lì.',
      done: 'Fai attenzione a due pezzi sulla stessa linea.',
    },
    discovery: {
      task: 'Muovere un pezzo può scoprire l’attacco di un altro. Guadagna la donna.',
      hint: 'Togli l’alfiere dalla strada della torre, con scacco.',
      done: 'Il Nero non poteva parare entrambi gli attacchi.',
    },
    centre: {
      task: 'Comincia occupando il centro. Metti un pedone su una delle quattro case centrali.',
      hint: 'Spingi di due case il pedone di re o di donna.',
      done: 'Così apri anche la strada a un alfiere.',
    },
    knightOut: {
      task: 'Ora sveglia i pezzi. Sviluppa un cavallo verso il centro.',
      hint: 'Ai cavalli piacciono f3 e c3.',
      done: 'Lì un cavallo raggiunge il doppio delle case che sul bordo.',
    },
    bishopOut: {
      task: 'Sviluppa un pezzo nuovo a ogni mossa. Trova una casa attiva per l’alfiere.',
      hint: 'Prova c4 o b5, da dove punta al campo del Nero.',
      done: 'Ora non c’è più nulla tra re e torre.',
    },
    shelter: {
      task: 'Metti il re al sicuro prima che inizi la lotta.',
      hint: 'Arrocca: muovi il re di due case a destra.',
      done: 'Centro, pezzi, re: ecco una buona apertura.',
    },
    earlyQueen: {
      task: 'Stavolta hai il Nero. La donna e l’alfiere bianchi minacciano matto in f7. Impediscilo.',
      hint: 'Difendi f7, o sbarra la strada alla donna con un pedone.',
      done: 'Dopo ogni mossa, chiediti cosa minaccia l’avversario.',
    },
  },
};
