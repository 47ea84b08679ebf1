import type { Translation } from '../../language/translation';
import type { school as english } from '../school';

export const school: Translation<typeof english> = {
  title: 'Schule',
  lead: 'Sieben kurze Lektionen, am Brett gespielt. Fehler kosten hier nichts.',
  lessonsTitle: 'Die Lektionen',
  kept: 'Mit einem Konto folgt dir dein Fortschritt auf jedes Gerät.',
  upNext: (lesson) => `Als Nächstes: ${lesson}`,
  begin: 'Ans Brett',
  graduated: 'Alle sieben Lektionen sind geschafft. Zeit für eine echte Partie!',
  playComputer: 'Gegen den Computer',
  progress: (solved, steps) => `${solved} von ${steps}`,
  finished: 'Geschafft',
  lesson: (n) => `Lektion ${n}`,
  step: (n) => `Schritt ${n}`,
  solvedStep: (n) => `Schritt ${n}, gelöst`,
  showMe: 'Zeig es mir',
  shown: (from, to) => `Zieh von ${from} nach ${to}.`,
  right: 'Gut gespielt.',
  mate: 'Schachmatt!',
  onward: 'Gut. Ein Zug fehlt noch.',
  finishIt: 'Dein erster Zug war richtig. Schau, was er angreift oder öffnet.',
  mistakes: {
    wrong: 'Der nicht.',
    onlyCheck: 'Schach, aber kein Matt.',
    stalemate: 'Patt! Kein Schach und kein erlaubter Zug ist nur Remis.',
  },
  nextStep: 'Nächster Schritt',
  nextLesson: 'Nächste Lektion',
  graduate: 'Zurück zur Schule',
  lessonFinished: 'Lektion geschafft!',
  lessons: {
    movement: { title: 'Wie die Figuren ziehen', about: 'Lerne alle sechs kennen.' },
    captures: { title: 'Schlagen', about: 'Was du nimmst und was du stehen lässt.' },
    check: { title: 'Schach und Matt', about: 'Greif den König an und rette deinen eigenen.' },
    special: { title: 'Drei besondere Züge', about: 'Rochade, en passant und Umwandlung.' },
    mates: { title: 'Erste Mattbilder', about: 'Grundreihe, ersticktes Matt und zwei Türme.' },
    tactics: { title: 'Einfache Taktik', about: 'Gabel, Fesselung, Spieß und Abzugsangriff.' },
    opening: { title: 'Die Eröffnung', about: 'Gute Gewohnheiten für die ersten Züge.' },
  },
  steps: {
    rook: {
      task: 'Der Turm zieht in geraden Linien. Zieh ihn auf das umrahmte Feld, oder tippe erst auf den Turm und dann auf das Feld.',
      hint: 'Zieh den Turm gerade nach oben bis b6.',
      done: 'Er zieht, so weit er will, bis etwas im Weg steht.',
    },
    bishop: {
      task: 'Der Läufer zieht diagonal. Bring ihn auf das umrahmte Feld.',
      hint: 'Folge der Diagonale nach rechts oben bis g5.',
      done: 'Ein Läufer bleibt die ganze Partie auf einer Farbe.',
    },
    queen: {
      task: 'Die Dame zieht wie Turm oder Läufer. Bring sie auf das umrahmte Feld.',
      hint: 'Nimm die Diagonale nach links bis a4.',
      done: 'Sie ist deine stärkste Figur.',
    },
    king: {
      task: 'Der König geht einen Schritt in jede Richtung. Führe ihn auf das umrahmte Feld.',
      hint: 'Ein Schritt schräg, nach e4.',
      done: 'Er ist langsam, aber um ihn dreht sich alles.',
    },
    knight: {
      task: 'Der Springer springt im L: zwei Felder in eine Richtung, dann eins zur Seite. Spring auf das umrahmte Feld.',
      hint: 'Der Springer auf g1 erreicht f3.',
      done: 'Keine andere Figur kann springen.',
    },
    pawn: {
      task: 'Ein Bauer geht ein Feld vor, bei seinem ersten Zug auch zwei. Zieh einen auf das umrahmte Feld.',
      hint: 'Zieh den Bauern vor deinem König zwei Felder vor.',
      done: 'Bauern gehen nie zurück, also zieh sie mit Bedacht.',
    },
    take: {
      task: 'Zum Schlagen ziehst du auf eine gegnerische Figur. Schlag den Springer.',
      hint: 'Dein Turm hat freie Bahn zu ihm.',
      done: 'Die geschlagene Figur verlässt das Brett.',
    },
    pawnTakes: {
      task: 'Ein Bauer schlägt ein Feld schräg nach vorn, nie geradeaus. Finde den Schlagzug.',
      hint: 'Sieh dir den Bauern auf e4 an.',
      done: 'Der schwarze Bauer blockierte deinen, aber der Läufer war in Reichweite.',
    },
    worth: {
      task: 'Ein Bauer ist 1 wert, Springer oder Läufer 3, ein Turm 5 und die Dame 9. Nimm die größere Beute.',
      hint: 'Dein Springer greift einen Bauern und die Dame an.',
      done: 'Neun Punkte mit einem Sprung.',
    },
    guarded: {
      task: 'Deine Dame kann zwei Figuren schlagen, aber eine ist gedeckt. Nimm die andere.',
      hint: 'Der schwarze König deckt den Turm. Wer deckt den Springer?',
      done: 'Frag dich vor dem Schlagen, was zurückschlagen kann.',
    },
    giveCheck: {
      task: 'Ein Angriff auf den König heißt Schach. Gib mit deinem Turm Schach.',
      hint: 'Stell den Turm in eine gerade Linie mit dem schwarzen König.',
      done: 'Schwarz muss sofort darauf reagieren.',
    },
    flee: {
      task: 'Jetzt stehst du im Schach. Es gibt drei Auswege. Erstens: Zieh den König.',
      hint: 'Verlass die Linie des Turms.',
      done: 'Ein König darf nie ein angegriffenes Feld betreten.',
    },
    block: {
      task: 'Zweitens: dazwischenziehen. Stell eine Figur zwischen den Turm und deinen König.',
      hint: 'Lass den König stehen und nimm den Läufer.',
      done: 'Dazwischenziehen hilft nur gegen ein Schach aus der Ferne, nie gegen einen Springer.',
    },
    takeChecker: {
      task: 'Drittens: Schlag die Figur, die Schach gibt.',
      hint: 'Folge der Diagonale deines Läufers nach oben.',
      done: 'In Sicherheit und um einen Turm reicher.',
    },
    mate: {
      task: 'Ein Schach ohne Ausweg ist Schachmatt und gewinnt die Partie. Setze in einem Zug matt.',
      hint: 'Gib ein Schach, das auch h7 kontrolliert.',
      done: 'Der König kann nicht ziehen, und nichts kann dazwischenziehen oder schlagen.',
    },
    castleShort: {
      task: 'Bei der Rochade zieht der König zwei Felder auf einen Turm zu, der dann über ihn springt. Rochiere nach rechts.',
      hint: 'Zieh den König, nicht den Turm: von e1 nach g1.',
      done: 'Beide dürfen noch nicht gezogen haben, und die Felder dazwischen müssen frei sein.',
    },
    castleLong: {
      task: 'Du darfst nicht aus dem Schach, ins Schach oder über ein angegriffenes Feld rochieren. Rochiere zur erlaubten Seite.',
      hint: 'Der Läufer greift f1 an, also zieh den König zwei Felder nach links.',
      done: 'Auch auf dieser Seite zieht der König zwei Felder.',
    },
    enPassant: {
      task: 'Der schwarze Bauer ist gerade zwei Felder an deinem vorbeigezogen. Schlag ihn, als wäre er nur eins gezogen.',
      hint: 'Zieh deinen Bauern schräg nach d6.',
      done: 'Das ist en passant. Es ist nur im unmittelbar nächsten Zug erlaubt.',
    },
    promote: {
      task: 'Ein Bauer, der die letzte Reihe erreicht, wird zu Dame, Turm, Läufer oder Springer. Hol dir eine Dame.',
      hint: 'Zieh den Bauern nach b8 und wähle die Dame.',
      done: 'Das darfst du auch, wenn du noch eine Dame hast.',
    },
    underpromote: {
      task: 'Die Dame ist nicht immer am besten. Wandle mit Schach um und schlag dann die schwarze Dame.',
      hint: 'Welche Figur auf e8 würde König und Dame zugleich angreifen?',
      done: 'Das konnte nur ein Springer.',
    },
    backRank: {
      task: 'Der schwarze König ist hinter seinen Bauern eingesperrt. Setze in einem Zug matt.',
      hint: 'Gib auf der letzten Reihe Schach.',
      done: 'Das ist ein Grundreihenmatt. Lass deinem eigenen König ein Luftloch.',
    },
    doubled: {
      task: 'Ein Turm bewacht die Grundreihe, aber du hast zwei. Setze in zwei Zügen matt.',
      hint: 'Biete den vorderen Turm an, mit Schach.',
      done: 'Zwei Angreifer schlagen einen Verteidiger.',
    },
    smothered: {
      task: 'Die eigenen Figuren besetzen jedes Feld um den König. Setze in einem Zug matt.',
      hint: 'Gegen ein Springerschach hilft kein Dazwischenziehen.',
      done: 'Das ist ein ersticktes Matt.',
    },
    queenGift: {
      task: 'Zwing Schwarz, das letzte freie Feld des Königs zu besetzen. Setze in zwei Zügen matt.',
      hint: 'Opfere deine Dame auf g8.',
      done: 'Eine Dame ist ein kleiner Preis für einen König.',
    },
    ladder: {
      task: 'Zwei Türme wechseln sich ab: Einer sperrt eine Reihe, der andere gibt Schach. Setze in zwei Zügen matt.',
      hint: 'Lass den Turm auf a6 als Zaun stehen und gib auf b7 Schach.',
      done: 'Diese Treppe treibt einen König an den Brettrand.',
    },
    fork: {
      task: 'Eine Gabel greift zwei Figuren zugleich an. Gable König und Turm und kassiere dann.',
      hint: 'Finde ein Springerschach, das auch a8 angreift.',
      done: 'Der König musste ziehen und ließ den Turm zurück.',
    },
    pin: {
      task: 'Eine gefesselte Figur kann nicht ausweichen, weil ihr König dahinter steht. Fessle die Dame und gewinne sie.',
      hint: 'Stell deinen Läufer auf die Diagonale der Dame, wo dein Bauer ihn deckt.',
      done: 'Eine Dame für einen Läufer ist ein gutes Geschäft.',
    },
    skewer: {
      task: 'Ein Spieß vertreibt eine Figur, um die dahinter zu gewinnen. Gewinne die Dame.',
      hint: 'König und Dame stehen auf derselben Linie. Gib dort Schach.',
      done: 'Achte auf zwei Figuren auf einer Linie.',
    },
    discovery: {
      task: 'Zieht eine Figur ab, kann sie den Angriff einer anderen freilegen. Gewinne die Dame.',
      hint: 'Zieh den Läufer mit Schach aus dem Weg deines Turms.',
      done: 'Schwarz konnte nicht beide Angriffe abwehren.',
    },
    centre: {
      task: 'Besetze zuerst das Zentrum. Stell einen Bauern auf eines der vier Mittelfelder.',
      hint: 'Zieh den Königs- oder Damenbauern zwei Felder vor.',
      done: 'Das öffnet auch einem Läufer den Weg.',
    },
    knightOut: {
      task: 'Jetzt weck deine Figuren. Entwickle einen Springer zum Zentrum.',
      hint: 'Springer mögen f3 und c3.',
      done: 'Dort erreicht ein Springer doppelt so viele Felder wie am Rand.',
    },
    bishopOut: {
      task: 'Entwickle mit jedem Zug eine neue Figur. Finde ein aktives Feld für deinen Läufer.',
      hint: 'Versuch c4 oder b5, wo er auf das schwarze Lager zielt.',
      done: 'Jetzt steht nichts mehr zwischen deinem König und dem Turm.',
    },
    shelter: {
      task: 'Bring deinen König in Sicherheit, bevor der Kampf beginnt.',
      hint: 'Rochiere: Zieh den König zwei Felder nach rechts.',
      done: 'Zentrum, Figuren, König: Das ist eine gute Eröffnung.',
    },
    earlyQueen: {
      task: 'Diesmal hast du Schwarz. Dame und Läufer von Weiß drohen Matt auf f7. Verhindere es.',
      hint: 'Decke f7 oder versperre der Dame mit einem Bauern den Weg.',
      done: 'Frag dich nach jedem Zug, was dein Gegner droht.',
    },
  },
};
