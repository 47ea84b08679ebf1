import type { Translation } from '../../language/translation';
import type { guide as english } from '../guide';

export const guide: Translation<typeof english> = {
  title: 'Die Anleitung',
  lead: 'Wie man jedes Spiel des Hauses spielt',
  howToPlay: 'So wird gespielt',
  toSchool: 'Lektionen und weitere Anleitungen',
  tips: 'Tipps für den Anfang',
  questionsTitle: 'Häufige Fragen',
  path: 'Wähle deinen Weg',
  readers: { newcomer: 'Schach ist neu für mich', player: 'Ich kann Schach' },
  diagram: (variant) => `Diagramm: ${variant}`,
  next: 'So geht es weiter',
  again: 'Von vorn',
  frame: (n, frames) => `${n} von ${frames}`,
  purse: (moves, bank) => `Verfügbare Züge: ${moves} · Bank: ${bank}`,
  receipt: { sold: 'Verkauft', bought: 'Gekauft', change: 'Rest' },
  chapters: {
    chess: {
      title: 'Schach',
      about: 'Das Spiel, aus dem alle anderen entstanden.',
      tips: ['Stell einen Bauern ins Zentrum, entwickle Springer und Läufer und rochiere.', 'Schau vor jedem Zug, was auf beiden Seiten geschlagen werden kann.', 'Spiel deine erste Partie ohne Uhr.'],
      next: 'Gegen den Computer',
    },
    chess960: {
      title: 'Chess960',
      about: 'Dieselben Figuren, gemischt.',
      tips: ['Suche Bauern, die anfangs ungedeckt sind, bei dir und beim Gegner.', 'Befreie Läufer und Springer, die in einer Ecke beginnen.', 'Entscheide früh, wohin du rochierst.'],
      next: 'Chess960 spielen',
    },
    four: {
      title: 'Four Stressed',
      about: 'Vier Armeen, ein Brett und keine ruhige Ecke.',
      tips: ['Drei Spieler ziehen, bevor du wieder dran bist, also halte deine Figuren gedeckt.', 'Ein gleicher Abtausch schwächt euch beide und freut die anderen zwei.', 'Zieh einen Mittelbauern vor: Die Dame ist nur fünf Züge entfernt.'],
      next: 'Four Stressed spielen',
    },
    wild: {
      title: 'Wild Stressed',
      about: 'Ein größeres Brett, mit Greif und Pegasus.',
      tips: ['Tippe auf eine neue Figur, um zu sehen, wohin sie ziehen kann.', 'Halte deine Figuren von den Feldern neben einem gegnerischen Pegasus fern.', 'Ein Greif greift auf den Linien neben seiner eigenen an. Prüfe sie, bevor du den König ziehst.'],
      next: 'Wild Stressed spielen',
    },
    chesstalt: {
      title: 'Chesstalt',
      about: 'Opfere Figuren für Züge oder tausche sie gegen andere.',
      tips: ['Beginne mit Duel Chaos gegen den Computer auf Stufe Leicht.', 'Opfere einen Bauern, wenn zwei Züge in Folge etwas Größeres gewinnen.', 'Behalte die Bank des Gegners im Auge und opfere nie deine letzte Figur.'],
      next: 'Duel Chaos spielen',
    },
    turbo: {
      title: 'Turbo Live',
      about: 'Zwei Teams, ein Brett und Sekunden zum Abstimmen.',
      tips: ['Stimme in jeder Runde ab: Eine verpasste Stimme zählt meist gegen dich.', 'Wähle den Zug, den die meisten in deinem Team sehen werden.', 'Probiere zuerst das Training. Es ist kostenlos.'],
      next: 'Turbo Live trainieren',
    },
    tokens: {
      title: 'Token und Wertungen',
      about: 'Was du verdienen kannst und was die Zahlen bedeuten.',
      tips: ['Erstelle ein Konto für Token und Wertungen. Ein Spielername genügt.', 'Der Computer-Raum Schule ist kostenlos und zahlt trotzdem für ein Matt.', 'Anfangs schwankt die Wertung stark. Spiel weiter, dann festigt sie sich.'],
      next: 'Zum Profil',
    },
  },
  parts: {
    aim: {
      title: 'Das Ziel',
      body: ['Weiß beginnt, dann zieht ihr abwechselnd je einmal. Zieh auf eine gegnerische Figur, um sie zu schlagen.', 'Ein Angriff auf den König ist Schach und muss sofort abgewehrt werden. Ein Schach ohne Abwehr ist Schachmatt und gewinnt.'],
    },
    pieces: { title: 'Die Figuren', body: ['Die Markierungen zeigen, wohin jede ziehen kann. Nur der Springer überspringt andere.'] },
    specialMoves: {
      title: 'Besondere Züge',
      body: [
        'Ein Bauer darf im ersten Zug zwei Felder gehen. Ein gegnerischer Bauer daneben darf ihn dann sofort schlagen, als wäre er nur eins gegangen.',
        'Zur Rochade ziehst du den König zwei Felder auf einen Turm zu, der über ihn springt. Die Schule hat zu beidem eine Lektion.',
      ],
    },
    endings: {
      title: 'Wie eine Partie endet',
      body: ['Du gewinnst durch Schachmatt oder wenn dein Gegner aufgibt oder seine Zeit abläuft.', 'Patt ist Remis. Ebenso dreimal dieselbe Stellung, je fünfzig Züge ohne Schlagen oder Bauernzug und zu wenig Material zum Matt. Ihr könnt euch auch auf Remis einigen.'],
    },
    clocks: { title: 'Die Uhr', body: ['„2+1“ heißt: zwei Minuten pro Seite für die Partie und eine Sekunde dazu mit jedem Zug.'] },
    shuffle: {
      title: 'Jede Partie ein neuer Anfang',
      body: ['Die Grundreihe wird auf eine von 960 Arten gemischt, und Schwarz spiegelt Weiß. Die Läufer stehen auf verschiedenen Farben, der König zwischen seinen Türmen.', 'Alles andere ist Schach, ohne Eröffnungen zum Auswendiglernen.'],
    },
    castling960: {
      title: 'Rochade',
      body: ['Zieh deinen König auf den Turm. Wo sie auch standen, beide landen dort, wo sie im Schach landen würden.', 'Beide dürfen noch nicht gezogen haben und brauchen freie Bahn. Der König darf auf keinem angegriffenen Feld starten oder landen und keines überqueren.'],
    },
    fourArmies: {
      title: 'Vier Armeen',
      body: ['Gespielt wird im Uhrzeigersinn: Pik, Herz, Karo, Kreuz. Die Figuren ziehen wie im Schach.', 'Ein Bauer wird auf seiner achten Reihe zur Dame, kurz hinter der Brettmitte.'],
    },
    stone: {
      title: 'Zu Stein erstarrt',
      body: ['Bist du an der Reihe und hast keinen erlaubten Zug, scheidest du aus. Bis dahin kann dich ein anderer noch retten.', 'Eine ausgeschiedene Armee wird zu Stein. Sie steht im Weg, greift nichts an und bringt beim Schlagen keine Punkte.'],
    },
    points: {
      title: 'Punkte und die Krone',
      body: [
        'Schlagen bringt den Wert der Figur: Bauer 1, Springer oder Läufer 3, Turm 5, Dame 9. Eine umgewandelte Dame bringt nur 1.',
        'Ein Matt bringt 20, geteilt unter allen, die den König angreifen. Wer allein führt, trägt die Krone, und ein Matt gegen diesen König bringt 30.',
        'Pattgesetzt zu werden bringt 10, der letzte König 20. Bleibt nur ein König oder sind 150 Runden gespielt, gewinnt, wer die meisten Punkte hat, auch wenn er ausgeschieden ist.',
      ],
    },
    pairs: { title: 'Paare', body: ['Dein Partner sitzt dir gegenüber. Es gibt keine Punkte und keinen Stein: Das erste Matt gewinnt, ein Patt ist Remis.'] },
    wildBoard: {
      title: 'Zehn mal zehn Felder',
      body: ['Jede Armee bekommt zwei Bauern und zwei rot umrandete Fabelwesen dazu. Jedes Wesen ist 4 wert.', 'Der Rest ist Schach, nur wird ein Bauer auf der letzten Reihe immer zur Dame.'],
    },
    pegasus: {
      title: 'Der Pegasus',
      body: ['Er springt wie ein Springer und darf in derselben Richtung weiterspringen, solange er auf leeren Feldern landet.', 'Er schlägt nur mit dem ersten Sprung oder auf jedem Nachbarfeld.'],
    },
    griffin: {
      title: 'Der Greif',
      body: ['Er macht einen Schritt diagonal. Ist das Feld leer, darf er wie ein Turm weiterfliegen, weg von seinem Ausgangsfeld. Schritt und Flug können mit Schlagen enden.', 'Er schlägt auch auf den vier gerade angrenzenden Feldern.'],
    },
    wildFour: { title: 'Zu viert', body: ['Es gelten die Regeln von Four Stressed, um Punkte oder in Paaren. Bauern werden auf ihrer neunten Reihe zur Dame.'] },
    firstIdeas: {
      title: 'Zuerst ein wenig Schach',
      body: [
        'Ihr zieht abwechselnd. Zieh auf eine gegnerische Figur, um sie zu schlagen.',
        'Ein Angriff auf deinen König ist Schach. Du musst ihn wegziehen, dazwischenziehen oder den Angreifer schlagen. Geht das nicht, ist es Schachmatt.',
        'Du musst jetzt nicht alles lernen: Tippe in jeder Partie auf eine Figur, und das Brett zeigt, wohin sie ziehen kann.',
      ],
    },
    differences: {
      title: 'Was anders ist als im Schach',
      body: [
        'Wer alles außer dem König verliert, kann die Partie verlieren, und ein Patt geht an die Seite mit mehr Material. Wiederholung und Fünfzig-Züge-Regel führen nur auf Antrag zum Remis.',
        'In Duel und Brawl gibt es keine Rochade, keinen Doppelschritt und kein en passant. In Siege darf nur der Solo rochieren oder en passant schlagen.',
        'In Chaos kann eine Runde bis zu drei Züge haben. Ein Schach beendet sie nicht, und kein Zug darf den eigenen König im Schach lassen.',
      ],
    },
    modes: { title: 'Vier Modi', body: ['Deine Heimzone sind die vier nächsten Reihen, auf den Linien, auf denen deine Armee beginnt. In jedem Diagramm ist eine umrahmt.'] },
    leagues: {
      title: 'Zwei Ligen',
      body: ['Classic sind normale Züge, mit je 30 Sekunden.', 'Chaos gibt 60 Sekunden pro Zug. Einmal pro Runde darfst du auch opfern oder tauschen, solange du noch einen Zug hast. Beides verbraucht keinen Zug.'],
    },
    sacrifice: {
      title: 'Ein Opfer, Schritt für Schritt',
      body: [
        'Opfere eine beliebige Figur außer dem König, und du bekommst sofort einen weiteren Zug.',
        'Auch deine Bank erhält Züge: 1 für Springer oder Läufer, 2 für einen Turm, 3 für eine Dame, keinen für einen Bauern. Sie fasst höchstens 3 und zahlt zu Beginn jeder Runde einen Extrazug aus.',
        'Jeder Zug einer Runde braucht eine andere Figur.',
      ],
    },
    trade: {
      title: 'Zweimal tauschen, Schritt für Schritt',
      body: ['Verkaufe Figuren aus deiner Heimzone und kaufe andere: Bauer 1, Springer oder Läufer 3, Turm 5, Dame 9. Was du nicht ausgibst, kommt als Rest zurück.', 'Stell alle auf leere Felder deiner Heimzone, aber keinen Bauern auf deine Grundreihe.'],
    },
    winning: {
      title: 'Wie du gewinnst',
      body: [
        'In Duel und Conquest setzt du matt oder schlägst alles außer dem König.',
        'In Brawl und Siege nimmt ein König, der mattgesetzt oder geschlagen wird, seine ganze Armee mit vom Brett. Entferne alle gegnerischen Könige, um zu gewinnen. Ein Brawl-Team, das nur noch Könige hat, verliert, und wer in Siege nur noch den König hat, scheidet aus.',
        'Hat jemand keinen erlaubten Zug und steht nicht im Schach, gewinnt die Seite, deren Figuren mehr wert sind.',
      ],
    },
    voting: {
      title: 'Die Menge zieht',
      body: ['Du kommst in eines von zwei Teams. Ist dein Team am Zug, stimmst du ab, indem du auf dem Brett ziehst. Bis die Zeit um ist, kannst du deine Stimme ändern.', 'Der beliebteste Zug wird gespielt. Bei Gleichstand entscheidet das Los, und stimmt niemand ab, zieht der Computer.'],
    },
    cut: {
      title: 'Übereinstimmen oder ausscheiden',
      body: [
        'Deine Übereinstimmung zeigt, wie oft du für den gespielten Zug gestimmt hast. Beim 10. Zug deines Teams und jedem 5. danach scheidet aus, wer mehr als fünf Punkte unter dem Teamschnitt liegt.',
        'Ein Wiedereinstieg bringt dich zurück, bis zu dreimal. Er kostet erneut das Startgeld, in verdienten Token.',
      ],
    },
    rewards: {
      title: 'Worum du spielst',
      body: ['Eine Stimme für den gespielten Zug bringt 1 Punkt, eine gewonnene Partie 5. Mit Konto bringen Events Abzeichen und einen Platz in der Wochenrangliste. Kein Event zahlt Token aus.'],
    },
    earning: {
      title: 'Token verdienen',
      body: ['Ein neues Konto hat 500 Token und kann alle 4 Stunden 200 weitere abholen.', 'Setze den Computer in einem seiner Räume matt, um dessen Preis zu gewinnen, bis zu einem Tageslimit. Bei Remis oder jedem anderen Sieg gibt es das Startgeld zurück.'],
    },
    spending: {
      title: 'Token ausgeben',
      body: ['Mit verdienten Token zahlst du alles. Gekaufte gelten nur für Bretter und Startgeld bei Turbo Live.', 'Token haben keinen Geldwert und lassen sich nicht an andere weitergeben. Das Profil zeigt jede Änderung und lässt dich Käufe begrenzen oder pausieren.'],
    },
    rating: {
      title: 'Deine Wertung',
      body: [
        'Du hast in jedem Schachtempo eine Wertung, den CSR. Nur gewertete Partien zwischen zwei Konten ändern ihn. Ein Sieg gegen Stärkere bringt mehr.',
        'Deine erste beginnt bei 1500. Ein „?“ heißt, dass sie noch nicht feststeht, und hält sie vorerst aus der Bestenliste heraus.',
      ],
    },
    otherRatings: {
      title: 'Weitere Zahlen',
      body: ['Partien mit Uhr in den Räumen des Computers ändern deine Trainingswertung, Turbo-Live-Events mit Startgeld deinen TSR.', 'Beendete Partien geben XP. XP bringen Level, und Level bringen neue Bretter, in Farbe.'],
    },
  },
  captions: {
    chessStart: 'Die Grundstellung. Jede Dame steht auf ihrer Farbe.',
    rook: 'Der Turm zieht gerade.',
    bishop: 'Der Läufer zieht diagonal.',
    queen: 'Die Dame kann beides.',
    knight: 'Der Springer springt im L.',
    king: 'Der König geht einen Schritt.',
    pawn: 'Der Bauer geht vorwärts und schlägt schräg. Auf der letzten Reihe wird er umgewandelt.',
    mate: 'Schachmatt: Der schwarze König ist angegriffen und hat keinen Ausweg.',
    stalemate: 'Patt: Schwarz steht nicht im Schach, hat aber keinen erlaubten Zug.',
    shuffled: 'Eine der 960.',
    beforeCastling: 'Der König zieht auf den Turm auf b1.',
    afterCastling: 'Der König landet auf c1, der Turm auf d1.',
    fourStart: 'Pik sitzt unten und beginnt.',
    fourThreat: 'Herz hat einen Weg zu seinem König geöffnet, und Pik hat es bemerkt.',
    fourStone: 'Schachmatt. Herz wird zu Stein, und Pik holt 20 Punkte und die Krone.',
    wildStart: 'Der Greif beginnt neben der Dame, der Pegasus neben dem König.',
    wildFour: 'Sechzehn mal sechzehn Felder.',
    pegasus: 'Der Pegasus kann den Bauern neben sich schlagen oder mit zwei Sprüngen nach a7 oder i7 reiten.',
    griffin: 'Der Greif kann auf a6, e9 oder g9 schlagen. Der eigene Bauer auf e4 versperrt zwei Flüge.',
    duel: 'Duel: einer gegen einen, auf vier Linien.',
    conquest: 'Conquest: einer gegen einen, aufgestellt wie im Schach.',
    brawl: 'Brawl: zwei gegen zwei.',
    siege: 'Siege: Der Solo spielt zwei Runden in Folge gegen ein Zweierteam.',
    beforeSacrifice: 'Weiß hat einen Zug und eine leere Bank.',
    rookGiven: 'Weiß opfert den Turm auf c2: sofort ein Zug mehr und zwei für die Bank.',
    firstMove: 'Der erste Zug schlägt einen Bauern. Der Bauer, der gezogen hat, ist jetzt eingefroren.',
    payout: 'Der zweite schlug noch einen, und Schwarz hat geantwortet. Die Bank zahlt aus, also hat Weiß wieder zwei Züge.',
    overflow: 'Weiß opfert auch die Dame. Sie bringt drei, aber die Bank hat nur Platz für zwei.',
    beforeTradeDown: 'Weiß will mehr Figuren und wird die Dame verkaufen.',
    tradedDown: 'Aus einer Figur werden drei. Sie sind bis zur nächsten Runde eingefroren, und Weiß hat noch einen Zug.',
    beforeTradeUp: 'Weiß will eine zweite Dame und wird beide Türme verkaufen.',
    tradedUp: 'Zwei Türme kaufen eine Dame, mit einem Bauern als Rest.',
    votes: 'Zwanzig Spieler stimmen ab. Niemand sieht den Stand, bevor die Runde endet.',
    voted: 'Zwölf wählten den Königsbauern, also zieht er, und jeder von ihnen erhält einen Punkt.',
    prize: 'Nur ein Matt gewinnt den Preis.',
  },
  questions: {
    disabled: {
      question: 'Warum ist Opfern oder Tauschen gesperrt?',
      answer: 'Du bist nicht an der Reihe, hast in dieser Runde schon geopfert oder getauscht, oder keine Figur kommt infrage. Du verkaufst nur aus deiner Heimzone, und wer im Team spielt, opfert auch nur dort. Danach muss ein erlaubter Zug bleiben.',
    },
    overflow: { question: 'Warum hat meine Bank weniger bekommen als erwartet?', answer: 'Sie fasst 3 Züge, alle weiteren verfallen. Lass sie leerlaufen, bevor du eine große Figur opferst.' },
    frozen: { question: 'Warum ist meine Figur eingefroren?', answer: 'Sie hat in dieser Runde schon gezogen oder kam gerade durch einen Tausch. Sie greift weiter an und blockiert, und in deiner nächsten Runde kann sie ziehen.' },
    escape: { question: 'Kann mich ein Opfer oder Tausch vor dem Matt retten?', answer: 'Nein. Über das Matt wird zuerst entschieden, allein nach normalen Zügen.' },
    sellAll: { question: 'Darf ich alles außer meinem König verkaufen?', answer: 'Ja, wenn alles in deiner Heimzone steht. Das ist die Erlösung des einsamen Königs, und in dieser Runde kann nur dein König ziehen.' },
    leaving: {
      question: 'Was, wenn ich gehe oder die Verbindung verliere?',
      answer: 'Du hast 60 Sekunden, um zurückzukommen, und deine Zugzeit läuft weiter. Läuft eins von beiden ab, verliert deine Seite. Eine Partie nur gegen Computer wartet auf dich.',
    },
    forfeit: { question: 'Kann ich aufgeben?', answer: 'Ja, jederzeit: Wähle „Aufgeben“, und deine ganze Seite verliert. Ist noch ein menschlicher Partner im Spiel, muss er zustimmen.' },
  },
};
