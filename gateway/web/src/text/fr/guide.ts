import type { Translation } from '../../language/translation';
import type { guide as english } from '../guide';

export const guide: Translation<typeof english> = {
  title: 'Le guide',
  lead: 'Les règles de tous les jeux de la maison',
  howToPlay: 'Comment jouer',
  toSchool: 'Leçons et autres guides',
  tips: 'Conseils pour débuter',
  questionsTitle: 'Questions fréquentes',
  path: 'Choisissez votre parcours',
  readers: { newcomer: 'Je débute aux échecs', player: 'Je connais les échecs' },
  diagram: (variant) => `Diagramme : ${variant}`,
  next: 'Voir la suite',
  again: 'Depuis le début',
  frame: (n, frames) => `${n} sur ${frames}`,
  purse: (moves, bank) => `Coups en main : ${moves} · Banque : ${bank}`,
  receipt: { sold: 'Vendu', bought: 'Acheté', change: 'Monnaie' },
  chapters: {
    chess: {
      title: 'Échecs',
      about: 'Le jeu dont tous les autres sont nés.',
      tips: ['Placez un pion au centre, sortez cavaliers et fous, puis roquez.', 'Avant chaque coup, cherchez ce qui peut être pris, dans les deux camps.', 'Jouez votre première partie sans pendule.'],
      next: 'Jouer contre l’ordinateur',
    },
    chess960: {
      title: 'Chess960',
      about: 'Les mêmes pièces, mélangées.',
      tips: ['Repérez les pions non défendus au départ, dans les deux camps.', 'Libérez tout fou ou cavalier qui commence dans un coin.', 'Décidez tôt de quel côté roquer.'],
      next: 'Jouer à Chess960',
    },
    four: {
      title: 'Four Stressed',
      about: 'Quatre armées, un échiquier, et aucun coin tranquille.',
      tips: ['Trois joueurs jouent avant votre prochain coup : gardez vos pièces défendues.', 'Un échange égal vous affaiblit tous les deux, et réjouit les deux autres.', 'Poussez un pion central : la dame n’est qu’à cinq coups.'],
      next: 'Jouer à Four Stressed',
    },
    wild: {
      title: 'Wild Stressed',
      about: 'Un échiquier plus grand, avec un Griffon et un Pégase.',
      tips: ['Touchez une nouvelle pièce pour voir où elle peut aller.', 'Éloignez vos pièces des cases voisines d’un Pégase adverse.', 'Un Griffon attaque les lignes voisines des siennes. Vérifiez-les avant de bouger votre roi.'],
      next: 'Jouer à Wild Stressed',
    },
    chesstalt: {
      title: 'Chesstalt',
      about: 'Sacrifiez des pièces contre des coups, ou troquez-les contre d’autres.',
      tips: ['Commencez par Duel Chaos contre l’ordinateur Facile.', 'Sacrifiez un pion quand deux coups de suite rapportent davantage.', 'Surveillez la banque adverse, et ne sacrifiez jamais votre dernière pièce.'],
      next: 'Jouer à Duel Chaos',
    },
    turbo: {
      title: 'Turbo Live',
      about: 'Deux foules, un échiquier, et quelques secondes pour voter.',
      tips: ['Votez à chaque tour : un vote manqué compte en général contre vous.', 'Choisissez le coup que verra la majorité de votre équipe.', 'Essayez d’abord l’entraînement. Il est gratuit.'],
      next: 'S’entraîner à Turbo Live',
    },
    tokens: {
      title: 'Jetons et classements',
      about: 'Ce que vous pouvez gagner, et ce que disent les chiffres.',
      tips: ['Créez un compte pour avoir des jetons et des classements. Un pseudo suffit.', 'La salle École de l’ordinateur est gratuite, et le mat y rapporte quand même.', 'Au début, le classement varie beaucoup. Continuez à jouer, et il se stabilisera.'],
      next: 'Aller au profil',
    },
  },
  parts: {
    aim: {
      title: 'Le but',
      body: ['Les Blancs commencent, puis chacun joue un coup à son tour. Posez une pièce sur une pièce adverse pour la prendre.', 'Une attaque contre le roi est un échec, qu’il faut parer aussitôt. Un échec imparable est un échec et mat, et gagne la partie.'],
    },
    pieces: { title: 'Les pièces', body: ['Les repères montrent où chacune peut aller. Seul le cavalier saute par-dessus les autres.'] },
    specialMoves: {
      title: 'Coups spéciaux',
      body: [
        'À son premier coup, un pion peut avancer de deux cases. Un pion adverse situé à côté peut alors le prendre aussitôt, comme s’il n’avait avancé que d’une.',
        'Pour roquer, déplacez le roi de deux cases vers une tour, qui saute par-dessus lui. L’École consacre une leçon à ces deux coups.',
      ],
    },
    endings: {
      title: 'La fin de la partie',
      body: ['Vous gagnez par échec et mat, ou si votre adversaire abandonne ou dépasse son temps.', 'Le pat est une nulle. De même pour trois fois la même position, cinquante coups chacun sans prise ni coup de pion, ou trop peu de pièces pour mater. On peut aussi convenir de la nulle.'],
    },
    clocks: { title: 'La pendule', body: ['« 2+1 » signifie deux minutes chacun pour la partie, et une seconde de plus à chaque coup.'] },
    shuffle: {
      title: 'Un nouveau départ à chaque partie',
      body: ['La première rangée est mélangée de l’une des 960 façons possibles, et les Noirs reflètent les Blancs. Les fous sont sur des couleurs opposées, et le roi entre ses tours.', 'Pour le reste, ce sont les échecs, sans ouvertures à retenir.'],
    },
    castling960: {
      title: 'Le roque',
      body: ['Posez votre roi sur la tour. D’où qu’ils partent, tous deux arrivent sur les mêmes cases qu’aux échecs.', 'Aucun des deux ne doit avoir bougé, et leur chemin doit être libre. Le roi ne peut ni quitter, ni traverser, ni atteindre une case attaquée.'],
    },
    fourArmies: {
      title: 'Quatre armées',
      body: ['On joue dans le sens horaire : Piques, Cœurs, Carreaux, Trèfles. Les pièces se déplacent comme aux échecs.', 'Un pion devient dame sur sa huitième ligne, juste après le milieu de l’échiquier.'],
    },
    stone: {
      title: 'Pétrification',
      body: ['Si vous n’avez aucun coup légal quand vient votre tour, c’est l’élimination. D’ici là, un autre joueur peut encore vous sauver.', 'Une armée éliminée est pétrifiée. Elle barre le passage, n’attaque rien, et sa prise ne rapporte rien.'],
    },
    points: {
      title: 'Les points et la couronne',
      body: [
        'Une prise rapporte la valeur de la pièce : pion 1, cavalier ou fou 3, tour 5, dame 9. Une dame issue d’une promotion ne rapporte que 1.',
        'Le mat rapporte 20, partagés entre tous ceux qui attaquent le roi. Le joueur seul en tête porte la couronne, et mater son roi rapporte 30.',
        'Être pat rapporte 10, et avoir le dernier roi 20. Quand il ne reste qu’un roi, ou après 150 tours, le plus haut score gagne, même celui d’un joueur éliminé.',
      ],
    },
    pairs: { title: 'En équipes', body: ['Votre partenaire est en face de vous. Ni points ni pétrification : le premier mat gagne, et le pat fait nulle.'] },
    wildBoard: {
      title: 'Dix cases de côté',
      body: ['Chaque armée gagne deux pions et deux créatures, bordées de rouge. Chaque créature vaut 4.', 'Pour le reste, ce sont les échecs, sauf qu’un pion arrivé sur la dernière rangée devient toujours dame.'],
    },
    pegasus: {
      title: 'Le Pégase',
      body: ['Il saute comme un cavalier, et peut continuer dans la même direction tant qu’il se pose sur des cases vides.', 'Il ne prend qu’à son premier saut, ou sur n’importe quelle case voisine.'],
    },
    griffin: {
      title: 'Le Griffon',
      body: ['Il fait un pas en diagonale. Si cette case est vide, il peut poursuivre son vol comme une tour, en s’éloignant de son point de départ. Le pas comme le vol peut finir par une prise.', 'Il prend aussi sur les quatre cases qui le touchent par un côté.'],
    },
    wildFour: { title: 'À quatre', body: ['Les règles de Four Stressed s’appliquent, aux points ou en équipes. Les pions deviennent dames sur leur neuvième ligne.'] },
    firstIdeas: {
      title: 'D’abord, un peu d’échecs',
      body: [
        'Chacun joue à son tour. Posez une pièce sur une pièce adverse pour la prendre.',
        'Une attaque contre votre roi est un échec. Il faut le déplacer, interposer une pièce ou prendre l’attaquant. Si c’est impossible, c’est échec et mat.',
        'Inutile de tout apprendre maintenant : touchez une pièce en cours de partie, et l’échiquier montre où elle peut aller.',
      ],
    },
    differences: {
      title: 'Ce qui diffère des échecs',
      body: [
        'N’avoir plus que son roi peut faire perdre, et le pat profite au camp qui a le plus de matériel. La répétition et la règle des cinquante coups ne font nulle que sur réclamation.',
        'Duel et Brawl n’ont ni roque, ni double pas, ni prise en passant. En Siege, seul le Solo roque ou prend en passant.',
        'En Chaos, un tour compte jusqu’à trois coups. Faire échec n’y met pas fin, et aucun coup ne peut laisser votre roi en échec.',
      ],
    },
    modes: { title: 'Quatre modes', body: ['Votre base couvre les quatre rangées les plus proches, sur les colonnes où débute votre armée. Chaque diagramme en encadre une.'] },
    leagues: {
      title: 'Deux ligues',
      body: ['En Classic, on joue des coups simples, avec 30 secondes pour chacun.', 'Chaos donne 60 secondes par coup. Une fois par tour, tant qu’il vous reste un coup, vous pouvez aussi sacrifier ou troquer. Ni l’un ni l’autre ne coûte de coup.'],
    },
    sacrifice: {
      title: 'Un sacrifice, pas à pas',
      body: [
        'Sacrifiez n’importe quelle pièce sauf le roi, et vous gagnez aussitôt un coup.',
        'Votre banque reçoit aussi des coups : 1 pour un cavalier ou un fou, 2 pour une tour, 3 pour une dame, aucun pour un pion. Elle en garde 3 au plus, et en verse un au début de chaque tour de jeu.',
        'Chaque coup d’un même tour se joue avec une pièce différente.',
      ],
    },
    trade: {
      title: 'Deux trocs, pas à pas',
      body: ['Vendez des pièces de votre base, et achetez-en d’autres : pion 1, cavalier ou fou 3, tour 5, dame 9. Ce que vous ne dépensez pas vous est rendu en monnaie.', 'Placez-les toutes sur des cases vides de votre base, sans pion sur votre première rangée.'],
    },
    winning: {
      title: 'Comment gagner',
      body: [
        'En Duel et en Conquest, matez ou prenez tout sauf le roi.',
        'En Brawl et en Siege, un roi maté ou pris emporte toute son armée hors de l’échiquier. Éliminez tous les rois adverses pour gagner. En Brawl, une équipe réduite à ses rois perd ; en Siege, un joueur réduit à son roi est éliminé.',
        'Si un joueur n’a aucun coup légal sans être en échec, le camp dont les pièces valent le plus gagne.',
      ],
    },
    voting: {
      title: 'La foule joue',
      body: ['Vous rejoignez l’une des deux équipes. À son tour, jouez un coup sur l’échiquier pour voter. Vous pouvez changer d’avis jusqu’à la fin du temps.', 'Le coup le plus choisi est joué. Le sort départage les égalités, et si personne ne vote, l’ordinateur joue.'],
    },
    cut: {
      title: 'Accord et élimination',
      body: [
        'Votre accord mesure la fréquence à laquelle votre vote a été le coup joué. Au 10e coup de votre équipe, puis tous les 5 coups, quiconque est à plus de cinq points sous la moyenne de l’équipe est éliminé.',
        'Une recave vous remet en jeu, jusqu’à trois fois. Elle coûte de nouveau l’inscription, en jetons gagnés.',
      ],
    },
    rewards: {
      title: 'L’enjeu',
      body: ['Un vote joué rapporte 1 point, et une partie gagnée 5. Avec un compte, les épreuves donnent des badges et une place au palmarès de la semaine. Aucune ne rapporte de jetons.'],
    },
    earning: {
      title: 'Gagner des jetons',
      body: ['Un nouveau compte a 500 jetons, et peut en réclamer 200 de plus toutes les 4 heures.', 'Matez l’ordinateur dans l’une de ses salles pour en gagner le prix, dans une limite quotidienne. Une nulle ou toute autre victoire rembourse votre entrée.'],
    },
    spending: {
      title: 'Les dépenser',
      body: ['Les jetons gagnés paient tout. Les jetons achetés ne paient que les échiquiers et les inscriptions à Turbo Live.', 'Les jetons n’ont aucune valeur monétaire, et ne peuvent pas être donnés à un autre joueur. Le profil détaille chaque mouvement, et permet de limiter ou de suspendre les achats.'],
    },
    rating: {
      title: 'Votre classement',
      body: [
        'Vous avez un classement, le CSR, pour chaque cadence. Seules les parties classées entre deux comptes le modifient. Battre plus fort que soi rapporte davantage.',
        'Le premier part de 1500. Un « ? » indique qu’il est provisoire, et l’écarte du palmarès pour l’instant.',
      ],
    },
    otherRatings: {
      title: 'Les autres chiffres',
      body: ['Les parties à la pendule dans les salles de l’ordinateur modifient votre classement d’entraînement, et les épreuves Turbo Live payantes votre TSR.', 'Les parties terminées donnent des XP. Les XP apportent des niveaux, et les niveaux de nouveaux échiquiers, en couleurs.'],
    },
  },
  captions: {
    chessStart: 'Le départ. Chaque dame est sur sa couleur.',
    rook: 'La tour glisse en ligne droite.',
    bishop: 'Le fou glisse en diagonale.',
    queen: 'La dame fait les deux.',
    knight: 'Le cavalier saute en L.',
    king: 'Le roi fait un seul pas.',
    pawn: 'Le pion avance tout droit et prend en diagonale. Sur la dernière rangée, il est promu.',
    mate: 'Échec et mat : le roi noir est attaqué, sans aucune issue.',
    stalemate: 'Pat : les Noirs ne sont pas en échec, mais n’ont aucun coup légal.',
    shuffled: 'L’une des 960.',
    beforeCastling: 'Le roi se pose sur la tour en b1.',
    afterCastling: 'Le roi arrive en c1, et la tour en d1.',
    fourStart: 'Les Piques sont en bas, et commencent.',
    fourThreat: 'Les Cœurs ont ouvert un chemin vers leur roi, et les Piques l’ont vu.',
    fourStone: 'Échec et mat. Les Cœurs sont pétrifiés, et les Piques prennent 20 points et la couronne.',
    wildStart: 'Le Griffon débute à côté de la dame, et le Pégase à côté du roi.',
    wildFour: 'Seize cases de côté.',
    pegasus: 'Le Pégase peut prendre le pion voisin, ou enchaîner deux sauts jusqu’en a7 ou i7.',
    griffin: 'Le Griffon peut prendre en a6, e9 ou g9. Son propre pion en e4 lui ferme deux vols.',
    duel: 'Duel : un contre un, sur quatre colonnes.',
    conquest: 'Conquest : un contre un, disposé comme aux échecs.',
    brawl: 'Brawl : deux contre deux.',
    siege: 'Siege : le Solo joue deux tours de suite contre une équipe de deux.',
    beforeSacrifice: 'Les Blancs ont un coup, et une banque vide.',
    rookGiven: 'Les Blancs sacrifient la tour c2 : un coup de plus tout de suite, et deux pour la banque.',
    firstMove: 'Le premier coup prend un pion. Le pion qui a joué est maintenant gelé.',
    payout: 'Le second en a pris un autre, et les Noirs ont répondu. La banque verse un coup : les Blancs en ont de nouveau deux.',
    overflow: 'Les Blancs sacrifient aussi la dame. Elle en rapporte trois, mais la banque n’a de place que pour deux.',
    beforeTradeDown: 'Les Blancs veulent plus de pièces, et vont vendre la dame.',
    tradedDown: 'Une pièce en devient trois. Elles sont gelées jusqu’au tour suivant, et les Blancs ont encore un coup.',
    beforeTradeUp: 'Les Blancs veulent une seconde dame, et vont vendre les deux tours.',
    tradedUp: 'Deux tours achètent une dame, avec un pion de monnaie.',
    votes: 'Vingt joueurs votent. Personne ne voit le décompte avant la clôture du vote.',
    voted: 'Douze ont choisi le pion du roi : il avance, et chacun d’eux marque un point.',
    prize: 'Seul le mat remporte le prix.',
  },
  questions: {
    disabled: {
      question: 'Pourquoi Sacrifier ou Troquer est-il désactivé ?',
      answer: 'Ce n’est pas votre tour, ce tour a déjà eu son sacrifice ou son troc, ou aucune pièce ne convient. On ne vend que depuis sa base, et en équipe on ne sacrifie que là. Il doit rester ensuite un coup légal.',
    },
    overflow: { question: 'Pourquoi ma banque a-t-elle reçu moins que prévu ?', answer: 'Elle garde 3 coups, et le surplus est perdu. Laissez-la se vider avant de sacrifier une grosse pièce.' },
    frozen: { question: 'Pourquoi ma pièce est-elle gelée ?', answer: 'Elle a déjà joué pendant ce tour, ou vient d’arriver par troc. Elle attaque et bloque toujours, et pourra jouer à votre prochain tour.' },
    escape: { question: 'Un sacrifice ou un troc peut-il me sauver du mat ?', answer: 'Non. Le mat est jugé d’abord, sur les seuls coups ordinaires.' },
    sellAll: { question: 'Puis-je tout vendre sauf mon roi ?', answer: 'Oui, si tout se trouve dans votre base. C’est la Rédemption du roi solitaire, et seul votre roi peut jouer pendant ce tour.' },
    leaving: {
      question: 'Et si je pars, ou si je perds la connexion ?',
      answer: 'Vous avez 60 secondes pour revenir, et votre chrono continue de tourner. Si l’un des deux délais expire, votre camp perd. Une partie contre les seuls ordinateurs vous attend.',
    },
    forfeit: { question: 'Puis-je abandonner ?', answer: 'Oui, à tout moment : choisissez Abandonner, et tout votre camp perd. Si un coéquipier humain est encore en jeu, il doit être d’accord.' },
  },
};
