package board

// Variants declares every variant, and all else follows from it. A variant's
// number is its place here, so a new one goes last; `make generate` then gives
// it a constant in package games.
var Variants = [...]*Rules{
	chess().complete("standard"),
	shuffled(chess()).complete("chess960"),
	four().complete("four"),
	paired(four()).complete("four-pairs"),
	wild().complete("wild"),
	wildFour().complete("wild-four"),
	paired(wildFour()).complete("wild-four-pairs"),
	duel().complete("duel-classic"),
	chaos(duel()).complete("duel-chaos"),
	conquest().complete("conquest-classic"),
	chaos(conquest()).complete("conquest-chaos"),
	brawl().complete("brawl-classic"),
	chaos(brawl()).complete("brawl-chaos"),
	siege().complete("siege-classic"),
	chaos(siege()).complete("siege-chaos"),
}

var (
	chessboard = newShape(0, 8, 8, 0)

	chessLines = []string{"RNBQKBNR", "PPPPPPPP"}
	wildLines  = []string{"RNBGQKSBNR", "PPPPPPPPPP"}
	blockLines = []string{"BQKB", "R..R", "N..N", "PPPP"}

	anyOfficer = []Kind{Queen, Rook, Bishop, Knight}
	queenOnly  = []Kind{Queen}
)

// fullArmy castles, captures en passant and may sacrifice anywhere.
func fullArmy(name string, side int, lines []string, corner string, along, forward direction) Army {
	return Army{
		Name: name, Side: side, lines: lines, corner: corner, along: along, forward: forward,
		castles: true, takesEnPassant: true, sacrificesAnywhere: true,
	}
}

// block is Chesstalt's army of four files, which does none of that.
func block(name string, side int, corner string, forward direction) Army {
	return Army{Name: name, Side: side, lines: blockLines, corner: corner, along: east, forward: forward}
}

func chess() Rules {
	return Rules{
		Shape: chessboard, Contest: Mate, doubleStep: true, PromotionLine: 8, promotions: anyOfficer,
		Armies: []Army{
			fullArmy("White", 0, chessLines, "a1", east, north),
			fullArmy("Black", 1, chessLines, "a8", east, south),
		},
	}
}

func shuffled(r Rules) Rules {
	r.Shuffled = true
	return r
}

func wild() Rules {
	return Rules{
		Shape: newShape(0, 10, 10, 0), Contest: Mate, Wild: true, doubleStep: true, PromotionLine: 10, promotions: queenOnly,
		Armies: []Army{
			fullArmy("White", 0, wildLines, "a1", east, north),
			fullArmy("Black", 1, wildLines, "a10", east, south),
		},
	}
}

func four() Rules {
	return Rules{
		Shape: newShape(0, 14, 14, 3), Contest: Points, doubleStep: true, PromotionLine: 8, promotions: queenOnly,
		Armies: suits(chessLines, "d1", "a11", "k14", "n4"),
	}
}

func wildFour() Rules {
	r := four()
	r.Shape, r.Wild, r.PromotionLine = newShape(0, 16, 16, 3), true, 9
	r.Armies = suits(wildLines, "d1", "a13", "m16", "p4")
	return r
}

// suits seats four armies round a board, given the corner at each one's left hand.
func suits(lines []string, spades, hearts, diamonds, clubs string) []Army {
	return []Army{
		fullArmy("Spades", 0, lines, spades, east, north),
		fullArmy("Hearts", 1, lines, hearts, south, east),
		fullArmy("Diamonds", 2, lines, diamonds, west, south),
		fullArmy("Clubs", 3, lines, clubs, north, west),
	}
}

func paired(r Rules) Rules {
	r.Contest = Pairs
	r.Armies[2].Side, r.Armies[3].Side = 0, 1
	return r
}

func duel() Rules {
	white, black := block("White", 0, "c1", north), block("Black", 1, "c8", south)
	white.sacrificesAnywhere, black.sacrificesAnywhere = true, true
	return Rules{
		Shape: newShape(2, 4, 8, 0), Contest: Duel, PromotionLine: 8, promotions: anyOfficer,
		Armies: []Army{white, black},
	}
}

func conquest() Rules {
	r := chess()
	r.Contest = Duel
	return r
}

func brawl() Rules {
	return Rules{
		Shape: chessboard, Contest: Brawl, PromotionLine: 8, promotions: anyOfficer,
		Armies: []Army{
			block("White 1", 0, "a1", north), block("Black 1", 1, "a8", south),
			block("White 2", 0, "e1", north), block("Black 2", 1, "e8", south),
		},
	}
}

func siege() Rules {
	return Rules{
		Shape: chessboard, Contest: Siege, doubleStep: true, PromotionLine: 8, promotions: anyOfficer,
		Armies: []Army{
			fullArmy("Solo", 0, chessLines, "a8", east, south),
			block("Team 1", 1, "a1", north), block("Team 2", 1, "e1", north),
		},
		cycle: []Seat{0, 0, 1, 2},
	}
}

func chaos(r Rules) Rules {
	r.Chaos = true
	return r
}
