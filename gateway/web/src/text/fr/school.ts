import type { Translation } from '../../language/translation';
import type { school as english } from '../school';

export const school: Translation<typeof english> = {
  title: 'École',
  lead: 'Sept courtes leçons, à jouer sur l’échiquier. Ici, les erreurs ne coûtent rien.',
  lessonsTitle: 'Les leçons',
  kept: 'Avec un compte, votre progression vous suit sur tous vos appareils.',
  upNext: (lesson) => `À suivre : ${lesson}`,
  begin: 'À l’échiquier',
  graduated: 'Les sept leçons sont terminées. Place à une vraie partie !',
  playComputer: 'Jouer contre l’ordinateur',
  progress: (solved, steps) => `${solved} sur ${steps}`,
  finished: 'Terminée',
  lesson: (n) => `Leçon ${n}`,
  step: (n) => `Étape ${n}`,
  solvedStep: (n) => `Étape ${n}, réussie`,
  showMe: 'Montrez-moi',
  shown: (from, to) => `Jouez de ${from} à ${to}.`,
  right: 'Bien joué.',
  mate: 'Échec et mat !',
  onward: 'Bien. Encore un coup à trouver.',
  finishIt: 'Votre premier coup était bon. Regardez ce qu’il attaque ou libère.',
  mistakes: {
    wrong: 'Pas celui-là.',
    onlyCheck: 'Échec, mais pas mat.',
    stalemate: 'Pat ! Sans échec ni coup légal, ce n’est qu’une nulle.',
  },
  nextStep: 'Étape suivante',
  nextLesson: 'Leçon suivante',
  graduate: 'Retour à l’École',
  lessonFinished: 'Leçon terminée !',
  lessons: {
    movement: { title: 'La marche des pièces', about: 'Découvrez les six.' },
    captures: { title: 'Les prises', about: 'Que prendre, et que laisser.' },
    check: { title: 'Échec et mat', about: 'Attaquez le roi, et sauvez le vôtre.' },
    special: { title: 'Trois coups spéciaux', about: 'Roque, prise en passant et promotion.' },
    mates: { title: 'Premiers mats', about: 'Du couloir, à l’étouffée et avec deux tours.' },
    tactics: { title: 'Tactiques simples', about: 'Fourchette, clouage, enfilade et attaque à la découverte.' },
    opening: { title: 'L’ouverture', about: 'Les bons réflexes des premiers coups.' },
  },
  steps: {
    rook: {
      task: 'La tour glisse en ligne droite. Faites-la glisser sur la case encadrée, ou touchez la tour puis la case.',
      hint: 'Montez la tour tout droit jusqu’en b6.',
      done: 'Elle va aussi loin qu’elle veut, tant que rien ne la gêne.',
    },
    bishop: {
      task: 'Le fou glisse en diagonale. Amenez-le sur la case encadrée.',
      hint: 'Suivez la diagonale vers le haut et la droite, jusqu’en g5.',
      done: 'Un fou reste sur la même couleur toute la partie.',
    },
    queen: {
      task: 'La dame se déplace comme une tour ou un fou. Amenez-la sur la case encadrée.',
      hint: 'Prenez la diagonale de gauche, jusqu’en a4.',
      done: 'C’est votre pièce la plus forte.',
    },
    king: {
      task: 'Le roi fait un pas dans n’importe quelle direction. Menez-le sur la case encadrée.',
      hint: 'Un pas en diagonale, en e4.',
      done: 'Il est lent, mais toute la partie tourne autour de lui.',
    },
    knight: {
      task: 'Le cavalier saute en L : deux cases dans un sens, puis une de côté. Sautez sur la case encadrée.',
      hint: 'Le cavalier g1 peut atteindre f3.',
      done: 'Aucune autre pièce ne peut sauter.',
    },
    pawn: {
      task: 'Un pion avance d’une case, ou de deux à son premier coup. Poussez-en un sur la case encadrée.',
      hint: 'Avancez de deux cases le pion devant votre roi.',
      done: 'Les pions ne reculent jamais : poussez-les avec prudence.',
    },
    take: {
      task: 'Pour prendre, allez sur la case d’une pièce adverse. Prenez le cavalier.',
      hint: 'Votre tour a la voie libre jusqu’à lui.',
      done: 'La pièce prise quitte l’échiquier.',
    },
    pawnTakes: {
      task: 'Un pion prend d’une case en diagonale vers l’avant, jamais tout droit. Trouvez la prise.',
      hint: 'Regardez le pion e4.',
      done: 'Le pion noir bloquait le vôtre, mais le fou était à portée.',
    },
    worth: {
      task: 'Un pion vaut 1, un cavalier ou un fou 3, une tour 5 et une dame 9. Prenez le plus gros butin.',
      hint: 'Votre cavalier attaque un pion et une dame.',
      done: 'Neuf points d’un seul bond.',
    },
    guarded: {
      task: 'Votre dame peut prendre deux pièces, mais l’une est défendue. Prenez l’autre.',
      hint: 'Le roi noir défend la tour. Qui défend le cavalier ?',
      done: 'Avant de prendre, demandez-vous ce qui peut reprendre.',
    },
    giveCheck: {
      task: 'Une attaque contre le roi s’appelle un échec. Faites échec avec votre tour.',
      hint: 'Alignez la tour avec le roi noir.',
      done: 'Les Noirs doivent parer aussitôt.',
    },
    flee: {
      task: 'Vous voilà en échec. Il y a trois parades. La première : déplacer le roi.',
      hint: 'Quittez la ligne de la tour.',
      done: 'Un roi ne peut jamais aller sur une case attaquée.',
    },
    block: {
      task: 'La deuxième : s’interposer. Placez une pièce entre la tour et votre roi.',
      hint: 'Laissez le roi en place, et servez-vous du fou.',
      done: 'On ne s’interpose que contre un échec à distance, jamais contre un cavalier.',
    },
    takeChecker: {
      task: 'La troisième : prendre la pièce qui fait échec.',
      hint: 'Remontez la diagonale de votre fou.',
      done: 'Hors de danger, avec une tour de plus.',
    },
    mate: {
      task: 'Un échec sans parade est un échec et mat, et gagne la partie. Matez en un coup.',
      hint: 'Donnez un échec qui contrôle aussi h7.',
      done: 'Le roi ne peut pas bouger, et rien ne peut s’interposer ni prendre.',
    },
    castleShort: {
      task: 'Pour roquer, déplacez le roi de deux cases vers une tour, qui saute par-dessus lui. Roquez à droite.',
      hint: 'Jouez le roi, pas la tour : de e1 à g1.',
      done: 'Aucun des deux ne doit avoir bougé, et les cases entre eux doivent être vides.',
    },
    castleLong: {
      task: 'On ne peut roquer ni en étant en échec, ni pour s’y mettre, ni à travers une case attaquée. Roquez du côté permis.',
      hint: 'Le fou attaque f1 : déplacez donc le roi de deux cases vers la gauche.',
      done: 'De ce côté aussi, le roi fait deux cases.',
    },
    enPassant: {
      task: 'Le pion noir vient d’avancer de deux cases, à côté du vôtre. Prenez-le comme s’il n’en avait fait qu’une.',
      hint: 'Jouez votre pion en diagonale, en d6.',
      done: 'C’est la prise en passant. Elle n’est permise qu’au coup qui suit.',
    },
    promote: {
      task: 'Un pion qui atteint le bord opposé devient dame, tour, fou ou cavalier. Faites une dame.',
      hint: 'Poussez le pion en b8, et choisissez la dame.',
      done: 'C’est permis même si vous avez encore une dame.',
    },
    underpromote: {
      task: 'La dame n’est pas toujours le meilleur choix. Promouvez avec échec, puis prenez la dame noire.',
      hint: 'Quelle pièce en e8 attaquerait à la fois le roi et la dame ?',
      done: 'Seul un cavalier en était capable.',
    },
    backRank: {
      task: 'Le roi noir est enfermé derrière ses pions. Matez en un coup.',
      hint: 'Faites échec sur la dernière rangée.',
      done: 'C’est le mat du couloir. Laissez une issue à votre propre roi.',
    },
    doubled: {
      task: 'Une tour défend la dernière rangée, mais vous en avez deux. Matez en deux coups.',
      hint: 'Offrez la tour de devant, avec échec.',
      done: 'Deux attaquants battent un défenseur.',
    },
    smothered: {
      task: 'Les pièces du roi occupent toutes les cases autour de lui. Matez en un coup.',
      hint: 'Rien ne s’interpose contre un échec de cavalier.',
      done: 'C’est le mat à l’étouffée.',
    },
    queenGift: {
      task: 'Forcez les Noirs à boucher la dernière case libre du roi. Matez en deux coups.',
      hint: 'Sacrifiez votre dame en g8.',
      done: 'Une dame, c’est peu cher payé pour un roi.',
    },
    ladder: {
      task: 'Deux tours se relaient : l’une tient une rangée pendant que l’autre fait échec. Matez en deux coups.',
      hint: 'Laissez la tour a6 en barrière, et faites échec en b7.',
      done: 'Cet escalier repousse le roi au bord de l’échiquier.',
    },
    fork: {
      task: 'Une fourchette attaque deux pièces à la fois. Prenez le roi et la tour en fourchette, puis encaissez.',
      hint: 'Trouvez un échec de cavalier qui attaque aussi a8.',
      done: 'Le roi a dû bouger, en abandonnant la tour.',
    },
    pin: {
      task: 'Une pièce clouée ne peut pas s’écarter, car son roi est derrière elle. Clouez la dame et gagnez-la.',
      hint: 'Placez votre fou sur la diagonale de la dame, là où votre pion le défend.',
      done: 'Une dame contre un fou, c’est une belle affaire.',
    },
    skewer: {
      task: 'Une enfilade chasse une pièce pour gagner celle qui est derrière. Gagnez la dame.',
      hint: 'Le roi et la dame sont sur la même colonne. Faites-y échec.',
      done: 'Guettez deux pièces sur une même ligne.',
    },
    discovery: {
      task: 'Déplacer une pièce peut démasquer l’attaque d’une autre. Gagnez la dame.',
      hint: 'Écartez le fou du chemin de votre tour, avec échec.',
      done: 'Les Noirs ne pouvaient pas parer les deux attaques.',
    },
    centre: {
      task: 'Commencez par occuper le centre. Placez un pion sur l’une des quatre cases centrales.',
      hint: 'Avancez de deux cases le pion du roi ou celui de la dame.',
      done: 'Cela ouvre aussi la voie à un fou.',
    },
    knightOut: {
      task: 'Réveillez maintenant vos pièces. Sortez un cavalier vers le centre.',
      hint: 'Les cavaliers aiment f3 et c3.',
      done: 'Un cavalier y atteint deux fois plus de cases qu’au bord.',
    },
    bishopOut: {
      task: 'Sortez une nouvelle pièce à chaque coup. Trouvez une case active pour votre fou.',
      hint: 'Essayez c4 ou b5, d’où il vise le camp noir.',
      done: 'Plus rien ne sépare votre roi de sa tour.',
    },
    shelter: {
      task: 'Mettez votre roi à l’abri avant la bataille.',
      hint: 'Roquez : déplacez le roi de deux cases vers la droite.',
      done: 'Centre, pièces, roi : voilà une bonne ouverture.',
    },
    earlyQueen: {
      task: 'Cette fois, vous avez les Noirs. La dame et le fou blancs menacent mat en f7. Empêchez-le.',
      hint: 'Défendez f7, ou barrez la route à la dame avec un pion.',
      done: 'Après chaque coup, demandez-vous ce que menace l’adversaire.',
    },
  },
};
