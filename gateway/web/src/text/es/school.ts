import type { Translation } from '../../language/translation';
import type { school as english } from '../school';

export const school: Translation<typeof english> = {
  title: 'Escuela',
  lead: 'Siete lecciones breves, sobre el tablero. Aquí los errores no cuestan nada.',
  lessonsTitle: 'Las lecciones',
  kept: 'Con una cuenta, tu progreso te sigue a todos tus dispositivos.',
  upNext: (lesson) => `A continuación: ${lesson}`,
  begin: 'Al tablero',
  graduated: 'Has terminado las siete lecciones. ¡Toca una partida de verdad!',
  playComputer: 'Jugar contra el ordenador',
  progress: (solved, steps) => `${solved} de ${steps}`,
  finished: 'Terminada',
  lesson: (n) => `Lección ${n}`,
  step: (n) => `Paso ${n}`,
  solvedStep: (n) => `Paso ${n}, resuelto`,
  showMe: 'Muéstramelo',
  shown: (from, to) => `Mueve de ${from} a ${to}.`,
  right: 'Bien jugado.',
  mate: '¡Jaque mate!',
  onward: 'Bien. Falta una jugada más.',
  finishIt: 'Tu primera jugada era correcta. Mira qué ataca o qué despeja.',
  mistakes: {
    wrong: 'Esa no.',
    onlyCheck: 'Jaque, pero no mate.',
    stalemate: '¡Ahogado! Sin jaque y sin jugada legal, solo son tablas.',
  },
  nextStep: 'Siguiente paso',
  nextLesson: 'Siguiente lección',
  graduate: 'Volver a la Escuela',
  lessonFinished: '¡Lección terminada!',
  lessons: {
    movement: { title: 'Cómo se mueven las piezas', about: 'Conoce las seis.' },
    captures: { title: 'Capturas', about: 'Qué capturar y qué dejar.' },
    check: { title: 'Jaque y mate', about: 'Ataca al rey y salva el tuyo.' },
    special: { title: 'Tres jugadas especiales', about: 'Enroque, captura al paso y promoción.' },
    mates: { title: 'Primeros mates', about: 'Del pasillo, de la coz y con dos torres.' },
    tactics: { title: 'Táctica básica', about: 'Ataque doble, clavada, enfilada y descubierta.' },
    opening: { title: 'La apertura', about: 'Buenos hábitos para las primeras jugadas.' },
  },
  steps: {
    rook: {
      task: 'La torre se mueve en línea recta. Arrástrala a la casilla enmarcada, o toca la torre y luego la casilla.',
      hint: 'Sube la torre en línea recta hasta b6.',
      done: 'Llega tan lejos como quiera, hasta que algo le corte el paso.',
    },
    bishop: {
      task: 'El alfil se mueve por las diagonales. Llévalo a la casilla enmarcada.',
      hint: 'Sigue la diagonal hacia arriba y a la derecha, hasta g5.',
      done: 'Un alfil va por el mismo color toda la partida.',
    },
    queen: {
      task: 'La dama se mueve como una torre o un alfil. Llévala a la casilla enmarcada.',
      hint: 'Toma la diagonal de la izquierda, hasta a4.',
      done: 'Es tu pieza más fuerte.',
    },
    king: {
      task: 'El rey da un paso en cualquier dirección. Llévalo a la casilla enmarcada.',
      hint: 'Un paso en diagonal, a e4.',
      done: 'Es lento, pero toda la partida gira en torno a él.',
    },
    knight: {
      task: 'El caballo salta en L: dos casillas en una dirección y una hacia un lado. Salta a la casilla enmarcada.',
      hint: 'El caballo de g1 puede llegar a f3.',
      done: 'Ninguna otra pieza puede saltar.',
    },
    pawn: {
      task: 'Un peón avanza una casilla, o dos en su primer movimiento. Lleva uno a la casilla enmarcada.',
      hint: 'Avanza dos casillas el peón que está delante de tu rey.',
      done: 'Los peones nunca retroceden, así que avánzalos con cuidado.',
    },
    take: {
      task: 'Para capturar, ve a la casilla de una pieza rival. Captura el caballo.',
      hint: 'Tu torre tiene el camino libre hasta él.',
      done: 'La pieza capturada sale del tablero.',
    },
    pawnTakes: {
      task: 'El peón captura una casilla en diagonal hacia delante, nunca de frente. Encuentra la captura.',
      hint: 'Fíjate en el peón de e4.',
      done: 'El peón negro bloqueaba al tuyo, pero el alfil estaba a tiro.',
    },
    worth: {
      task: 'Un peón vale 1, un caballo o alfil 3, una torre 5 y una dama 9. Llévate el mayor botín.',
      hint: 'Tu caballo ataca un peón y una dama.',
      done: 'Nueve puntos de un salto.',
    },
    guarded: {
      task: 'Tu dama puede capturar dos piezas, pero una está defendida. Captura la otra.',
      hint: 'El rey negro defiende la torre. ¿Quién defiende el caballo?',
      done: 'Antes de capturar, pregúntate qué puede recapturar.',
    },
    giveCheck: {
      task: 'Un ataque al rey se llama jaque. Da jaque con tu torre.',
      hint: 'Pon la torre en línea recta con el rey negro.',
      done: 'Las negras deben responder de inmediato.',
    },
    flee: {
      task: 'Ahora estás en jaque. Hay tres salidas. La primera: mover el rey.',
      hint: 'Sal de la línea de la torre.',
      done: 'El rey nunca puede ir a una casilla atacada.',
    },
    block: {
      task: 'La segunda: tapar. Pon una pieza entre la torre y tu rey.',
      hint: 'Deja el rey donde está y usa el alfil.',
      done: 'Solo se puede tapar un jaque a distancia, y nunca el de un caballo.',
    },
    takeChecker: {
      task: 'La tercera: capturar la pieza que da jaque.',
      hint: 'Sigue hacia arriba la diagonal de tu alfil.',
      done: 'A salvo, y con una torre de más.',
    },
    mate: {
      task: 'Un jaque sin salida es jaque mate, y gana la partida. Da mate en una.',
      hint: 'Da un jaque que también controle h7.',
      done: 'El rey no puede moverse, y nada puede tapar ni capturar.',
    },
    castleShort: {
      task: 'Para enrocar, mueve el rey dos casillas hacia una torre, que salta sobre él. Enroca a la derecha.',
      hint: 'Mueve el rey, no la torre: de e1 a g1.',
      done: 'Ninguno puede haberse movido antes, y las casillas entre ambos deben estar vacías.',
    },
    castleLong: {
      task: 'No puedes enrocar estando en jaque, quedando en jaque ni cruzando una casilla atacada. Enroca por el lado permitido.',
      hint: 'El alfil ataca f1, así que mueve el rey dos casillas a la izquierda.',
      done: 'Por este lado el rey también recorre dos casillas.',
    },
    enPassant: {
      task: 'El peón negro acaba de avanzar dos casillas, junto al tuyo. Captúralo como si solo hubiera avanzado una.',
      hint: 'Mueve tu peón en diagonal, a d6.',
      done: 'Es la captura al paso. Solo se permite en la jugada inmediata.',
    },
    promote: {
      task: 'Un peón que llega al otro extremo se convierte en dama, torre, alfil o caballo. Corona una dama.',
      hint: 'Avanza el peón a b8 y elige la dama.',
      done: 'Puedes hacerlo aunque todavía tengas dama.',
    },
    underpromote: {
      task: 'La dama no siempre es lo mejor. Promociona con jaque y luego captura la dama negra.',
      hint: '¿Qué pieza en e8 atacaría a la vez al rey y a la dama?',
      done: 'Solo un caballo podía hacerlo.',
    },
    backRank: {
      task: 'El rey negro está encerrado tras sus peones. Da mate en una.',
      hint: 'Da jaque en la última fila.',
      done: 'Es el mate del pasillo. Deja una salida a tu propio rey.',
    },
    doubled: {
      task: 'Una torre defiende la última fila, pero tú tienes dos. Da mate en dos.',
      hint: 'Ofrece la torre de delante, con jaque.',
      done: 'Dos atacantes pueden con un defensor.',
    },
    smothered: {
      task: 'Las piezas del propio rey ocupan todas las casillas a su alrededor. Da mate en una.',
      hint: 'El jaque de un caballo no se puede tapar.',
      done: 'Es el mate de la coz.',
    },
    queenGift: {
      task: 'Obliga a las negras a ocupar la última casilla libre del rey. Da mate en dos.',
      hint: 'Sacrifica tu dama en g8.',
      done: 'Una dama es poco precio por un rey.',
    },
    ladder: {
      task: 'Dos torres se turnan: una corta una fila mientras la otra da jaque. Da mate en dos.',
      hint: 'Deja la torre de a6 como barrera y da jaque en b7.',
      done: 'Esta escalera empuja al rey hasta el borde del tablero.',
    },
    fork: {
      task: 'Un ataque doble amenaza dos piezas a la vez. Ataca al rey y a la torre, y luego cobra.',
      hint: 'Busca un jaque de caballo que también ataque a8.',
      done: 'El rey tuvo que moverse y dejó atrás la torre.',
    },
    pin: {
      task: 'Una pieza clavada no puede apartarse, porque tiene a su rey detrás. Clava la dama y gánala.',
      hint: 'Pon tu alfil en la diagonal de la dama, donde lo defienda tu peón.',
      done: 'Una dama por un alfil es un gran negocio.',
    },
    skewer: {
      task: 'Una enfilada ahuyenta una pieza para ganar la de detrás. Gana la dama.',
      hint: 'Rey y dama están en la misma columna. Da jaque por ella.',
      done: 'Fíjate cuando haya dos piezas en una línea.',
    },
    discovery: {
      task: 'Mover una pieza puede descubrir el ataque de otra. Gana la dama.',
      hint: 'Aparta el alfil del camino de tu torre, con jaque.',
      done: 'Las negras no podían parar los dos ataques.',
    },
    centre: {
      task: 'Empieza por ocupar el centro. Pon un peón en una de las cuatro casillas centrales.',
      hint: 'Avanza dos casillas el peón de rey o el de dama.',
      done: 'Eso también abre paso a un alfil.',
    },
    knightOut: {
      task: 'Ahora despierta a tus piezas. Saca un caballo hacia el centro.',
      hint: 'A los caballos les gustan f3 y c3.',
      done: 'Allí un caballo alcanza el doble de casillas que en el borde.',
    },
    bishopOut: {
      task: 'Saca una pieza nueva en cada jugada. Busca una casilla activa para tu alfil.',
      hint: 'Prueba c4 o b5, desde donde apunta al campo negro.',
      done: 'Ya no queda nada entre tu rey y tu torre.',
    },
    shelter: {
      task: 'Pon a tu rey a cubierto antes de que empiece la lucha.',
      hint: 'Enroca: mueve el rey dos casillas a la derecha.',
      done: 'Centro, piezas, rey: eso es una buena apertura.',
    },
    earlyQueen: {
      task: 'Esta vez llevas negras. La dama y el alfil blancos amenazan mate en f7. Evítalo.',
      hint: 'Defiende f7, o corta el paso a la dama con un peón.',
      done: 'Tras cada jugada, pregúntate qué amenaza tu rival.',
    },
  },
};
