import type { Translation } from '../../language/translation';
import type { guide as english } from '../guide';

export const guide: Translation<typeof english> = {
  title: 'La guida',
  lead: 'Come si gioca a tutti i giochi della casa',
  howToPlay: 'Come si gioca',
  toSchool: 'Lezioni e altre guide',
  tips: 'Consigli per iniziare',
  questionsTitle: 'Domande frequenti',
  path: 'Scegli il tuo percorso',
  readers: { newcomer: 'Non conosco gli scacchi', player: 'Conosco gli scacchi' },
  diagram: (variant) => `Diagramma: ${variant}`,
  next: 'Cosa succede dopo',
  again: 'Dall’inizio',
  frame: (n, frames) => `${n} di ${frames}`,
  purse: (moves, bank) => `Mosse disponibili: ${moves} · Banca: ${bank}`,
  receipt: { sold: 'Venduto', bought: 'Comprato', change: 'Resto' },
  chapters: {
    chess: {
      title: 'Scacchi',
      about: 'Il gioco da cui sono nati tutti gli altri.',
      tips: ['Metti un pedone al centro, sviluppa cavalli e alfieri, e arrocca.', 'Prima di ogni mossa, cerca ciò che si può catturare, da entrambe le parti.', 'Gioca la prima partita senza orologio.'],
      next: 'Gioca contro il computer',
    },
    chess960: {
      title: 'Chess960',
      about: 'Gli stessi pezzi, mescolati.',
      tips: ['Cerca i pedoni che partono indifesi, tuoi e dell’avversario.', 'Libera ogni alfiere o cavallo che parte in un angolo.', 'Decidi presto da che lato arroccare.'],
      next: 'Gioca a Chess960',
    },
    four: {
      title: 'Four Stressed',
      about: 'Quattro eserciti, una scacchiera e nessun angolo tranquillo.',
      tips: ['Tre giocatori muovono prima che tocchi di nuovo a te: tieni difesi i tuoi pezzi.', 'Un cambio alla pari indebolisce entrambi, e fa felici gli altri due.', 'Spingi un pedone centrale: la donna è a sole cinque mosse.'],
      next: 'Gioca a Four Stressed',
    },
    wild: {
      title: 'Wild Stressed',
      about: 'Una scacchiera più grande, con un Grifone e un Pegaso.',
      tips: ['Tocca un pezzo nuovo per vedere dove può andare.', 'Tieni i tuoi pezzi lontani dalle case accanto a un Pegaso avversario.', 'Il Grifone attacca lungo le linee accanto alle sue. Controllale prima di muovere il re.'],
      next: 'Gioca a Wild Stressed',
    },
    chesstalt: {
      title: 'Chesstalt',
      about: 'Sacrifica pezzi in cambio di mosse, o barattali con altri.',
      tips: ['Comincia da Duel Chaos contro il computer Facile.', 'Sacrifica un pedone quando due mosse di fila fanno guadagnare di più.', 'Tieni d’occhio la banca avversaria, e non sacrificare mai l’ultimo pezzo.'],
      next: 'Gioca a Duel Chaos',
    },
    turbo: {
      title: 'Turbo Live',
      about: 'Due folle, una scacchiera e pochi secondi per votare.',
      tips: ['Vota a ogni turno: un voto mancato di solito conta a tuo sfavore.', 'Scegli la mossa che vedrà la maggior parte della squadra.', 'Prova prima l’allenamento. È gratis.'],
      next: 'Allenati a Turbo Live',
    },
    tokens: {
      title: 'Gettoni e punteggi',
      about: 'Cosa puoi guadagnare e cosa significano i numeri.',
      tips: ['Crea un account per avere gettoni e punteggi. Basta un nickname.', 'La sala Scuola del computer è gratis, e premia comunque il matto.', 'All’inizio il punteggio oscilla molto. Continua a giocare e si assesterà.'],
      next: 'Vai al profilo',
    },
  },
  parts: {
    aim: {
      title: 'Lo scopo',
      body: ['Inizia il Bianco, poi ci si alterna, una mossa a testa. Occupa la casa di un pezzo avversario per catturarlo.', 'Un attacco al re è uno scacco, e va parato subito. Uno scacco imparabile è scacco matto, e vince la partita.'],
    },
    pieces: { title: 'I pezzi', body: ['I segni mostrano dove può andare ciascuno. Solo il cavallo salta gli altri.'] },
    specialMoves: {
      title: 'Mosse speciali',
      body: [
        'Alla prima mossa un pedone può avanzare di due case. Un pedone avversario che gli è accanto può allora catturarlo subito, come se fosse avanzato di una sola.',
        'Per arroccare, muovi il re di due case verso una torre, che lo scavalca. La Scuola ha una lezione su entrambe le mosse.',
      ],
    },
    endings: {
      title: 'Come finisce una partita',
      body: ['Vinci per scacco matto, o se l’avversario abbandona o esaurisce il tempo.', 'Lo stallo è patta. Lo sono anche la stessa posizione per tre volte, cinquanta mosse a testa senza catture né mosse di pedone, e i pezzi insufficienti per il matto. Si può anche concordare la patta.'],
    },
    clocks: { title: 'L’orologio', body: ['«2+1» significa due minuti a testa per la partita, e un secondo in più a ogni mossa.'] },
    shuffle: {
      title: 'Un nuovo inizio a ogni partita',
      body: ['La prima traversa è mescolata in uno di 960 modi, e il Nero rispecchia il Bianco. Gli alfieri stanno su colori opposti, e il re tra le sue torri.', 'Tutto il resto è come negli scacchi, senza aperture da ricordare.'],
    },
    castling960: {
      title: 'L’arrocco',
      body: ['Porta il re sulla torre. Da qualunque casa partano, finiscono entrambi dove finirebbero negli scacchi.', 'Nessuno dei due deve aver mosso, e serve strada libera per entrambi. Il re non può lasciare, attraversare o raggiungere una casa attaccata.'],
    },
    fourArmies: {
      title: 'Quattro eserciti',
      body: ['Si gioca in senso orario: Picche, Cuori, Quadri, Fiori. I pezzi muovono come negli scacchi.', 'Un pedone diventa donna sulla sua ottava linea, appena oltre la metà della scacchiera.'],
    },
    stone: {
      title: 'Pietrificati',
      body: ['Se arriva il tuo turno e non hai mosse legali, sei fuori. Fino ad allora, un altro giocatore può ancora salvarti.', 'Un esercito eliminato diventa di pietra. Sbarra la strada, non attacca, e catturarlo non dà punti.'],
    },
    points: {
      title: 'I punti e la corona',
      body: [
        'Una cattura dà il valore del pezzo: pedone 1, cavallo o alfiere 3, torre 5, donna 9. Una donna promossa dà solo 1.',
        'Il matto dà 20, divisi tra tutti quelli che attaccano il re. Chi è in testa da solo porta la corona, e il matto al suo re dà 30.',
        'Finire in stallo dà 10, e avere l’ultimo re 20. Quando resta un solo re, o dopo 150 giri, vince chi ha più punti, anche se è fuori.',
      ],
    },
    pairs: { title: 'A coppie', body: ['Il tuo compagno siede di fronte a te. Niente punti né pietra: il primo matto vince e lo stallo è patta.'] },
    wildBoard: {
      title: 'Dieci case per lato',
      body: ['Ogni esercito ha in più due pedoni e due creature, bordate di rosso. Ogni creatura vale 4.', 'Il resto è come negli scacchi, ma un pedone sull’ultima traversa diventa sempre donna.'],
    },
    pegasus: {
      title: 'Il Pegaso',
      body: ['Salta come un cavallo, e può continuare nella stessa direzione finché atterra su case vuote.', 'Cattura solo con il primo salto, o su qualsiasi casa adiacente.'],
    },
    griffin: {
      title: 'Il Grifone',
      body: ['Fa un passo in diagonale. Se quella casa è vuota, può proseguire in volo come una torre, allontanandosi dal punto di partenza. Sia il passo sia il volo possono finire con una cattura.', 'Cattura anche sulle quattro case adiacenti in linea retta.'],
    },
    wildFour: { title: 'A quattro', body: ['Valgono le regole di Four Stressed, a punti o a coppie. I pedoni diventano donne sulla loro nona linea.'] },
    firstIdeas: {
      title: 'Prima, un po’ di scacchi',
      body: [
        'Si muove a turno. Occupa la casa di un pezzo avversario per catturarlo.',
        'Un attacco al tuo re è uno scacco. Devi spostarlo, interporre un pezzo o catturare l’attaccante. Se non puoi, è scacco matto.',
        'Non serve imparare tutto ora: tocca un pezzo in qualsiasi partita, e la scacchiera mostra dove può andare.',
      ],
    },
    differences: {
      title: 'Cosa cambia rispetto agli scacchi',
      body: [
        'Restare con il solo re può far perdere, e lo stallo premia chi ha più materiale. La ripetizione e la regola delle cinquanta mosse danno la patta solo su richiesta.',
        'In Duel e Brawl non ci sono arrocco, doppio passo né en passant. In Siege solo il Solitario arrocca o cattura en passant.',
        'In Chaos un turno può avere fino a tre mosse. Dare scacco non lo conclude, e nessuna mossa può lasciare il tuo re sotto scacco.',
      ],
    },
    modes: { title: 'Quattro modalità', body: ['La tua base è formata dalle quattro traverse più vicine, sulle colonne da cui parte il tuo esercito. In ogni diagramma ne è incorniciata una.'] },
    leagues: {
      title: 'Due leghe',
      body: ['Classic ha mosse normali, con 30 secondi per ciascuna.', 'Chaos dà 60 secondi a mossa. Una volta per turno, finché hai ancora una mossa, puoi anche sacrificare o barattare. Nessuna delle due cose consuma una mossa.'],
    },
    sacrifice: {
      title: 'Un sacrificio, passo per passo',
      body: [
        'Sacrifica un pezzo qualsiasi tranne il re, e hai subito una mossa in più.',
        'Anche la banca guadagna mosse: 1 per un cavallo o un alfiere, 2 per una torre, 3 per una donna e nessuna per un pedone. Ne tiene al massimo 3, e ne paga una in più all’inizio di ogni turno.',
        'Ogni mossa di un turno richiede un pezzo diverso.',
      ],
    },
    trade: {
      title: 'Due baratti, passo per passo',
      body: ['Vendi pezzi della tua base e comprane altri: pedone 1, cavallo o alfiere 3, torre 5, donna 9. Ciò che non spendi torna come resto.', 'Mettili tutti su case vuote della tua base, senza pedoni sulla prima traversa.'],
    },
    winning: {
      title: 'Come si vince',
      body: [
        'In Duel e Conquest, dai matto o cattura tutto tranne il re.',
        'In Brawl e Siege, un re mattato o catturato porta via dalla scacchiera tutto il suo esercito. Elimina tutti i re avversari per vincere. In Brawl perde la squadra che resta con i soli re, e in Siege è fuori chi resta con il solo re.',
        'Se qualcuno non ha mosse legali e non è sotto scacco, vince la parte i cui pezzi valgono di più.',
      ],
    },
    voting: {
      title: 'Muove la folla',
      body: ['Entri in una di due squadre. Al suo turno, fai una mossa sulla scacchiera per votarla. Puoi cambiare voto fino allo scadere del tempo.', 'Si gioca la mossa più votata. In caso di parità si sorteggia, e se nessuno vota muove il computer.'],
    },
    cut: {
      title: 'La sintonia e il taglio',
      body: [
        'La tua sintonia misura quanto spesso il tuo voto è stato la mossa giocata. Alla 10ª mossa della squadra, e poi ogni 5, è eliminato chi è più di cinque punti sotto la media della squadra.',
        'Un rientro ti rimette in gioco, fino a tre volte. Costa di nuovo l’ingresso, in gettoni guadagnati.',
      ],
    },
    rewards: {
      title: 'La posta in palio',
      body: ['Un voto che viene giocato dà 1 punto, e una partita vinta 5. Con un account, gli eventi danno distintivi e un posto nella classifica settimanale. Nessun evento paga gettoni.'],
    },
    earning: {
      title: 'Guadagnare gettoni',
      body: ['Un nuovo account ha 500 gettoni, e può riscuoterne altri 200 ogni 4 ore.', 'Dai matto al computer in una delle sue sale per vincerne il premio, fino a un limite giornaliero. La patta o qualsiasi altra vittoria restituisce l’ingresso.'],
    },
    spending: {
      title: 'Spenderli',
      body: ['I gettoni guadagnati pagano tutto. Quelli acquistati pagano solo scacchiere e ingressi a Turbo Live.', 'I gettoni non hanno valore in denaro e non si possono cedere a un altro giocatore. Il profilo elenca ogni movimento, e permette di limitare o sospendere gli acquisti.'],
    },
    rating: {
      title: 'Il tuo punteggio',
      body: [
        'Hai un punteggio, il CSR, per ogni cadenza. Lo cambiano solo le partite classificate tra due account. Battere un giocatore più forte rende di più.',
        'Il primo parte da 1500. Un «?» indica che è ancora provvisorio, e per ora lo tiene fuori dalla classifica.',
      ],
    },
    otherRatings: {
      title: 'Altri numeri',
      body: ['Le partite a tempo nelle sale del computer cambiano il punteggio di allenamento, e gli eventi Turbo Live a pagamento il TSR.', 'Le partite concluse danno XP. Gli XP portano livelli, e i livelli nuove scacchiere, a colori.'],
    },
  },
  captions: {
    chessStart: 'L’inizio. Ogni donna sta sul proprio colore.',
    rook: 'La torre muove in linea retta.',
    bishop: 'L’alfiere muove in diagonale.',
    queen: 'La donna fa entrambe le cose.',
    knight: 'Il cavallo salta a L.',
    king: 'Il re fa un solo passo.',
    pawn: 'Il pedone avanza dritto e cattura in diagonale. Sull’ultima traversa viene promosso.',
    mate: 'Scacco matto: il re nero è attaccato e non ha scampo.',
    stalemate: 'Stallo: il Nero non è sotto scacco, ma non ha mosse legali.',
    shuffled: 'Una delle 960.',
    beforeCastling: 'Il re va sulla torre in b1.',
    afterCastling: 'Il re finisce in c1, e la torre in d1.',
    fourStart: 'Picche sta in basso e muove per primo.',
    fourThreat: 'Cuori ha aperto una strada verso il proprio re, e Picche se n’è accorto.',
    fourStone: 'Scacco matto. Cuori diventa di pietra, e Picche prende 20 punti e la corona.',
    wildStart: 'Il Grifone parte accanto alla donna, e il Pegaso accanto al re.',
    wildFour: 'Sedici case per lato.',
    pegasus: 'Il Pegaso può catturare il pedone adiacente, o fare due salti fino ad a7 o i7.',
    griffin: 'Il Grifone può catturare in a6, e9 o g9. Il suo pedone in e4 gli chiude due voli.',
    duel: 'Duel: uno contro uno, su quattro colonne.',
    conquest: 'Conquest: uno contro uno, con la disposizione degli scacchi.',
    brawl: 'Brawl: due contro due.',
    siege: 'Siege: il Solitario gioca due turni di fila contro una squadra di due.',
    beforeSacrifice: 'Il Bianco ha una mossa e la banca vuota.',
    rookGiven: 'Il Bianco sacrifica la torre in c2: una mossa in più subito, e due per la banca.',
    firstMove: 'La prima mossa cattura un pedone. Il pedone che ha mosso ora è congelato.',
    payout: 'La seconda ne ha preso un altro, e il Nero ha risposto. La banca paga, quindi il Bianco ha di nuovo due mosse.',
    overflow: 'Il Bianco sacrifica anche la donna. Ne rende tre, ma in banca c’è posto solo per due.',
    beforeTradeDown: 'Il Bianco vuole più pezzi, e venderà la donna.',
    tradedDown: 'Un pezzo ne diventa tre. Sono congelati fino al prossimo turno, e il Bianco ha ancora una mossa.',
    beforeTradeUp: 'Il Bianco vuole una seconda donna, e venderà entrambe le torri.',
    tradedUp: 'Due torri comprano una donna, con un pedone di resto.',
    votes: 'Votano venti giocatori. Nessuno vede il conteggio fino alla chiusura del voto.',
    voted: 'In dodici hanno scelto il pedone di re, che quindi avanza, e ognuno di loro fa un punto.',
    prize: 'Solo il matto vince il premio.',
  },
  questions: {
    disabled: {
      question: 'Perché Sacrifica o Baratta è disattivato?',
      answer: 'Non è il tuo turno, questo turno ha già avuto il suo sacrificio o baratto, o nessun pezzo è adatto. Si vende solo dalla base, e chi gioca in squadra sacrifica solo lì. Dopo deve restare una mossa legale.',
    },
    overflow: { question: 'Perché la banca ha ricevuto meno del previsto?', answer: 'Tiene 3 mosse, e le altre vanno perse. Lasciala svuotare prima di sacrificare un pezzo importante.' },
    frozen: { question: 'Perché il mio pezzo è congelato?', answer: 'Ha già mosso in questo turno, o è appena arrivato con un baratto. Attacca e blocca comunque, e potrà muovere al tuo prossimo turno.' },
    escape: { question: 'Un sacrificio o un baratto può salvarmi dal matto?', answer: 'No. Il matto si giudica prima, sulle sole mosse normali.' },
    sellAll: { question: 'Posso vendere tutto tranne il re?', answer: 'Sì, se è tutto nella tua base. È la Redenzione del re solitario, e in quel turno può muovere solo il re.' },
    leaving: {
      question: 'E se esco o perdo la connessione?',
      answer: 'Hai 60 secondi per tornare, e il tuo tempo continua a scorrere. Se uno dei due scade, la tua parte perde. Una partita contro soli computer ti aspetta.',
    },
    forfeit: { question: 'Posso arrendermi?', answer: 'Sì, in qualsiasi momento: scegli Abbandona, e perde tutta la tua parte. Se un compagno umano è ancora in gioco, deve essere d’accordo.' },
  },
};
