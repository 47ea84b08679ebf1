import type { Translation } from '../../language/translation';
import type { guide as english } from '../guide';

export const guide: Translation<typeof english> = {
  title: 'La guía',
  lead: 'Cómo se juega a todos los juegos de la casa',
  howToPlay: 'Cómo jugar',
  toSchool: 'Lecciones y otras guías',
  tips: 'Consejos para empezar',
  questionsTitle: 'Preguntas frecuentes',
  path: 'Elige tu camino',
  readers: { newcomer: 'No sé jugar al ajedrez', player: 'Ya sé jugar al ajedrez' },
  diagram: (variant) => `Diagrama: ${variant}`,
  next: 'Qué pasa después',
  again: 'Desde el principio',
  frame: (n, frames) => `${n} de ${frames}`,
  purse: (moves, bank) => `Jugadas disponibles: ${moves} · Banco: ${bank}`,
  receipt: { sold: 'Vendido', bought: 'Comprado', change: 'Cambio' },
  chapters: {
    chess: {
      title: 'Ajedrez',
      about: 'El juego del que nacieron todos los demás.',
      tips: ['Pon un peón en el centro, saca caballos y alfiles, y enroca.', 'Antes de cada jugada, mira qué se puede capturar, en ambos bandos.', 'Juega tu primera partida sin reloj.'],
      next: 'Jugar contra el ordenador',
    },
    chess960: {
      title: 'Chess960',
      about: 'Las mismas piezas, barajadas.',
      tips: ['Busca peones que empiecen sin defensa, tuyos y del rival.', 'Libera todo alfil o caballo que empiece en una esquina.', 'Decide pronto hacia qué lado enrocar.'],
      next: 'Jugar a Chess960',
    },
    four: {
      title: 'Four Stressed',
      about: 'Cuatro ejércitos, un tablero y ningún rincón tranquilo.',
      tips: ['Tres jugadores mueven antes de que vuelva a tocarte: mantén tus piezas defendidas.', 'Un cambio parejo debilita a quienes lo hacen, y alegra a los otros dos.', 'Avanza un peón central: la dama está a solo cinco jugadas.'],
      next: 'Jugar a Four Stressed',
    },
    wild: {
      title: 'Wild Stressed',
      about: 'Un tablero mayor, con un Grifo y un Pegaso.',
      tips: ['Toca una pieza nueva para ver adónde puede ir.', 'Aleja tus piezas de las casillas contiguas a un Pegaso rival.', 'El Grifo ataca por las líneas vecinas a las suyas. Revísalas antes de mover tu rey.'],
      next: 'Jugar a Wild Stressed',
    },
    chesstalt: {
      title: 'Chesstalt',
      about: 'Sacrifica piezas por jugadas, o canjéalas por otras.',
      tips: ['Empieza con Duel Chaos contra el ordenador Fácil.', 'Sacrifica un peón cuando dos jugadas seguidas ganen algo mayor.', 'Vigila el banco del rival y nunca sacrifiques tu última pieza.'],
      next: 'Jugar a Duel Chaos',
    },
    turbo: {
      title: 'Turbo Live',
      about: 'Dos multitudes, un tablero y segundos para votar.',
      tips: ['Vota en todas las rondas: no votar suele contar en tu contra.', 'Elige la jugada que verá la mayoría de tu equipo.', 'Prueba antes la práctica. Es gratis.'],
      next: 'Practicar Turbo Live',
    },
    tokens: {
      title: 'Fichas y ratings',
      about: 'Qué puedes ganar y qué significan los números.',
      tips: ['Crea una cuenta para tener fichas y ratings. Basta un apodo.', 'La sala Escuela del ordenador es gratis, y aun así premia el mate.', 'Al principio el rating oscila mucho. Sigue jugando y se estabilizará.'],
      next: 'Ir al perfil',
    },
  },
  parts: {
    aim: {
      title: 'El objetivo',
      body: ['Empiezan las blancas y luego se alterna, una jugada cada uno. Ocupa la casilla de una pieza rival para capturarla.', 'Un ataque al rey es un jaque, y hay que responder de inmediato. Un jaque sin respuesta es jaque mate, y gana la partida.'],
    },
    pieces: { title: 'Las piezas', body: ['Las marcas indican adónde puede ir cada una. Solo el caballo salta sobre las demás.'] },
    specialMoves: {
      title: 'Jugadas especiales',
      body: [
        'En su primer movimiento, un peón puede avanzar dos casillas. Un peón rival que quede a su lado puede capturarlo de inmediato, como si solo hubiera avanzado una.',
        'Para enrocar, mueve el rey dos casillas hacia una torre, que salta sobre él. La Escuela tiene una lección sobre ambas jugadas.',
      ],
    },
    endings: {
      title: 'Cómo termina una partida',
      body: ['Ganas por jaque mate, o si tu rival abandona o se queda sin tiempo.', 'El rey ahogado es tablas. También lo son la misma posición tres veces, cincuenta jugadas por bando sin capturas ni movimientos de peón, y la falta de piezas para dar mate. Además, se pueden acordar tablas.'],
    },
    clocks: { title: 'El reloj', body: ['«2+1» significa dos minutos por jugador para la partida, y un segundo más con cada jugada.'] },
    shuffle: {
      title: 'Un inicio nuevo en cada partida',
      body: ['La primera fila se baraja de una de 960 maneras, y las negras reflejan a las blancas. Los alfiles quedan en colores distintos, y el rey entre sus torres.', 'Todo lo demás es ajedrez, sin aperturas que recordar.'],
    },
    castling960: {
      title: 'El enroque',
      body: ['Lleva el rey sobre la torre. Salgan de donde salgan, ambos acaban donde lo harían en ajedrez.', 'Ninguno puede haberse movido, y ambos necesitan el camino libre. El rey no puede salir de una casilla atacada, cruzarla ni acabar en ella.'],
    },
    fourArmies: {
      title: 'Cuatro ejércitos',
      body: ['Se juega en sentido horario: Picas, Corazones, Diamantes, Tréboles. Las piezas se mueven como en ajedrez.', 'Un peón corona dama en su octava línea, justo pasada la mitad del tablero.'],
    },
    stone: {
      title: 'Convertidos en piedra',
      body: ['Si llega tu turno y no tienes jugada legal, quedas fuera. Hasta entonces, otro jugador aún puede salvarte.', 'Un ejército eliminado se vuelve de piedra. Corta el paso, no ataca y capturarlo no da puntos.'],
    },
    points: {
      title: 'Los puntos y la corona',
      body: [
        'Una captura suma el valor de la pieza: peón 1, caballo o alfil 3, torre 5, dama 9. Una dama promocionada solo suma 1.',
        'El mate suma 20, repartidos entre quienes atacan al rey. El líder en solitario lleva la corona, y dar mate a su rey suma 30.',
        'Quedar ahogado suma 10, y tener el último rey, 20. Cuando queda un rey, o tras 150 rondas, gana quien tenga más puntos, aunque esté eliminado.',
      ],
    },
    pairs: { title: 'Por parejas', body: ['Tu compañero se sienta enfrente. No hay puntos ni piedra: el primer mate gana y el ahogado es tablas.'] },
    wildBoard: {
      title: 'Diez casillas por lado',
      body: ['Cada ejército suma dos peones y dos criaturas, con borde rojo. Cada criatura vale 4.', 'El resto es ajedrez, salvo que un peón en la última fila siempre corona dama.'],
    },
    pegasus: {
      title: 'El Pegaso',
      body: ['Salta como un caballo, y puede seguir saltando en la misma dirección mientras caiga en casillas vacías.', 'Solo captura con su primer salto, o en cualquier casilla contigua.'],
    },
    griffin: {
      title: 'El Grifo',
      body: ['Da un paso en diagonal. Si esa casilla está vacía, puede seguir volando como una torre, alejándose de su origen. Tanto el paso como el vuelo pueden acabar en captura.', 'También captura en las cuatro casillas contiguas en línea recta.'],
    },
    wildFour: { title: 'Para cuatro', body: ['Rigen las reglas de Four Stressed, a puntos o por parejas. Los peones coronan dama en su novena línea.'] },
    firstIdeas: {
      title: 'Primero, un poco de ajedrez',
      body: [
        'Se mueve por turnos. Ocupa la casilla de una pieza rival para capturarla.',
        'Un ataque a tu rey es un jaque. Debes moverlo, tapar el ataque o capturar al atacante. Si no puedes, es jaque mate.',
        'No hace falta aprenderlo todo ahora: toca una pieza en cualquier partida y el tablero te muestra adónde puede ir.',
      ],
    },
    differences: {
      title: 'En qué se diferencia del ajedrez',
      body: [
        'Quedarte solo con el rey puede costarte la partida, y el ahogado lo gana el bando con más material. La repetición y la regla de las cincuenta jugadas solo dan tablas si se reclaman.',
        'En Duel y Brawl no hay enroque, doble paso ni captura al paso. En Siege solo el Solitario enroca o captura al paso.',
        'En Chaos un turno puede tener hasta tres jugadas. Dar jaque no lo termina, y ninguna jugada puede dejar a tu rey en jaque.',
      ],
    },
    modes: { title: 'Cuatro modos', body: ['Tu base son las cuatro filas más cercanas, en las columnas donde empieza tu ejército. En cada diagrama hay una enmarcada.'] },
    leagues: {
      title: 'Dos ligas',
      body: ['Classic son jugadas normales, con 30 segundos para cada una.', 'Chaos da 60 segundos por jugada. Una vez por turno, mientras te quede una jugada, también puedes sacrificar o canjear. Ninguna de las dos cosas gasta jugada.'],
    },
    sacrifice: {
      title: 'Un sacrificio, paso a paso',
      body: [
        'Sacrifica cualquier pieza menos el rey y tendrás al instante una jugada más.',
        'Tu banco también gana jugadas: 1 por un caballo o alfil, 2 por una torre, 3 por una dama y ninguna por un peón. Guarda 3 como máximo, y paga una jugada extra al inicio de cada turno.',
        'Cada jugada de un turno requiere una pieza distinta.',
      ],
    },
    trade: {
      title: 'Dos canjes, paso a paso',
      body: ['Vende piezas de tu base y compra otras: peón 1, caballo o alfil 3, torre 5, dama 9. Lo que no gastes vuelve como cambio.', 'Colócalas todas en casillas vacías de tu base, sin peones en tu primera fila.'],
    },
    winning: {
      title: 'Cómo ganar',
      body: [
        'En Duel y Conquest, da mate o captura todo menos el rey.',
        'En Brawl y Siege, un rey que recibe mate o es capturado se lleva del tablero a todo su ejército. Elimina a todos los reyes rivales para ganar. En Brawl pierde el equipo que solo tiene reyes, y en Siege queda fuera quien solo tiene el rey.',
        'Si alguien no tiene jugada legal y no está en jaque, gana el bando cuyas piezas valen más.',
      ],
    },
    voting: {
      title: 'Mueve la multitud',
      body: ['Te unes a uno de dos equipos. En su turno, haz una jugada en el tablero para votarla. Puedes cambiar el voto hasta que acabe el tiempo.', 'Se hace la jugada más votada. Los empates se sortean, y si nadie vota mueve el ordenador.'],
    },
    cut: {
      title: 'La coincidencia y el corte',
      body: [
        'Tu coincidencia mide cuántas veces tu voto fue la jugada hecha. En la jugada 10 de tu equipo, y después cada 5, queda eliminado quien esté más de cinco puntos por debajo de la media del equipo.',
        'Un reenganche te devuelve al juego, hasta tres veces. Cuesta de nuevo la entrada, en fichas ganadas.',
      ],
    },
    rewards: {
      title: 'Qué hay en juego',
      body: ['Un voto que se juega suma 1 punto, y una partida ganada, 5. Con una cuenta, los eventos dan insignias y un puesto en la clasificación semanal. Ningún evento paga fichas.'],
    },
    earning: {
      title: 'Ganar fichas',
      body: ['Una cuenta nueva tiene 500 fichas, y puede reclamar 200 más cada 4 horas.', 'Da mate al ordenador en una de sus salas para ganar el premio de esa sala, hasta un límite diario. Las tablas o cualquier otra victoria te devuelven la entrada.'],
    },
    spending: {
      title: 'Gastarlas',
      body: ['Las fichas ganadas sirven para todo. Las compradas, solo para tableros y entradas de Turbo Live.', 'Las fichas no tienen valor monetario y no se pueden dar a otro jugador. El perfil muestra cada movimiento, y permite limitar o pausar las compras.'],
    },
    rating: {
      title: 'Tu rating',
      body: [
        'Tienes un rating, el CSR, en cada ritmo de ajedrez. Solo lo cambian las partidas puntuadas entre dos cuentas. Vencer a alguien más fuerte suma más.',
        'El primero empieza en 1500. Un «?» indica que aún es provisional, y de momento lo deja fuera de la clasificación.',
      ],
    },
    otherRatings: {
      title: 'Otros números',
      body: ['Las partidas con reloj en las salas del ordenador cambian tu rating de práctica, y los eventos de pago de Turbo Live, tu TSR.', 'Las partidas terminadas dan XP. Los XP traen niveles, y los niveles, tableros nuevos y en color.'],
    },
  },
  captions: {
    chessStart: 'El inicio. Cada dama está en su color.',
    rook: 'La torre se mueve en línea recta.',
    bishop: 'El alfil se mueve en diagonal.',
    queen: 'La dama hace ambas cosas.',
    knight: 'El caballo salta en L.',
    king: 'El rey da un solo paso.',
    pawn: 'El peón avanza de frente y captura en diagonal. En la última fila promociona.',
    mate: 'Jaque mate: el rey negro está atacado y no tiene salida.',
    stalemate: 'Ahogado: las negras no están en jaque, pero no tienen jugada legal.',
    shuffled: 'Una de las 960.',
    beforeCastling: 'El rey va sobre la torre de b1.',
    afterCastling: 'El rey acaba en c1, y la torre en d1.',
    fourStart: 'Las Picas están abajo y mueven primero.',
    fourThreat: 'Los Corazones han abierto un camino hacia su rey, y las Picas lo han visto.',
    fourStone: 'Jaque mate. Los Corazones se vuelven de piedra, y las Picas se llevan 20 puntos y la corona.',
    wildStart: 'El Grifo empieza junto a la dama, y el Pegaso junto al rey.',
    wildFour: 'Dieciséis casillas por lado.',
    pegasus: 'El Pegaso puede capturar el peón contiguo, o encadenar dos saltos hasta a7 o i7.',
    griffin: 'El Grifo puede capturar en a6, e9 o g9. Su propio peón de e4 le cierra dos vuelos.',
    duel: 'Duel: uno contra uno, en cuatro columnas.',
    conquest: 'Conquest: uno contra uno, con la colocación del ajedrez.',
    brawl: 'Brawl: dos contra dos.',
    siege: 'Siege: el Solitario juega dos turnos seguidos contra un equipo de dos.',
    beforeSacrifice: 'Las blancas tienen una jugada y el banco vacío.',
    rookGiven: 'Las blancas sacrifican la torre de c2: una jugada más ahora, y dos para el banco.',
    firstMove: 'La primera jugada captura un peón. El peón que se movió queda congelado.',
    payout: 'La segunda capturó otro, y las negras han respondido. El banco paga, así que las blancas vuelven a tener dos jugadas.',
    overflow: 'Las blancas sacrifican también la dama. Aporta tres, pero en el banco solo caben dos.',
    beforeTradeDown: 'Las blancas quieren más piezas y van a vender la dama.',
    tradedDown: 'Una pieza se convierte en tres. Quedan congeladas hasta el próximo turno, y las blancas aún tienen una jugada.',
    beforeTradeUp: 'Las blancas quieren una segunda dama y van a vender las dos torres.',
    tradedUp: 'Dos torres compran una dama, con un peón de cambio.',
    votes: 'Votan veinte jugadores. Nadie ve el recuento hasta que se cierra la ronda.',
    voted: 'Doce eligieron el peón de rey, así que avanza y cada uno suma un punto.',
    prize: 'Solo el mate gana el premio.',
  },
  questions: {
    disabled: {
      question: '¿Por qué está desactivado Sacrificar o Canjear?',
      answer: 'No es tu turno, este turno ya tuvo su sacrificio o canje, o ninguna pieza sirve. Solo se vende desde la base, y quien juega en equipo solo sacrifica allí. Después debe quedar una jugada legal.',
    },
    overflow: { question: '¿Por qué mi banco ganó menos de lo que esperaba?', answer: 'Guarda 3 jugadas, y las demás se pierden. Deja que se vacíe antes de sacrificar una pieza grande.' },
    frozen: { question: '¿Por qué está congelada mi pieza?', answer: 'Ya se ha movido en este turno, o acaba de llegar por canje. Sigue atacando y bloqueando, y podrá moverse en tu próximo turno.' },
    escape: { question: '¿Puede un sacrificio o un canje salvarme del mate?', answer: 'No. El mate se juzga antes, solo con las jugadas normales.' },
    sellAll: { question: '¿Puedo vender todo menos el rey?', answer: 'Sí, si todo está en tu base. Es la Redención del rey solitario, y en ese turno solo puede moverse tu rey.' },
    leaving: {
      question: '¿Y si me voy o pierdo la conexión?',
      answer: 'Tienes 60 segundos para volver, y tu tiempo sigue corriendo. Si se agota cualquiera de los dos, tu bando pierde. Una partida solo contra ordenadores te espera.',
    },
    forfeit: { question: '¿Puedo rendirme?', answer: 'Sí, en cualquier momento: elige Abandonar y pierde todo tu bando. Si un compañero humano sigue en la partida, debe aceptarlo.' },
  },
};
