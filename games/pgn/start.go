package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/rookery/games"
)

// A start is one reading of the tags that say where a game begins.
type start struct {
	setup games.Setup
	// doubts are what was assumed or dropped to get it.
	doubts []string
	// missing is set if the tags ask for a FEN that is not there.
	missing error
}

func (s start) doubting(doubt string) start {
	s.doubts = append(slices.Clip(s.doubts), doubt)
	return s
}

// starts returns the readings of a game's tags, the likeliest first. The moves decide among them.
func (rec *record) starts(how dialect) []start {
	usual := start{setup: games.Setup{FEN: how.start, NoAutomaticDraws: true}}
	fields := strings.Fields(strings.ReplaceAll(rec.plainTag("FEN"), "_", " "))
	if len(fields) == 0 || len(fields) == 1 && slices.Contains([]string{"?", "-", "startpos"}, fields[0]) {
		if how.variant == games.Chess960 || rec.plainTag("SetUp") == "1" {
			usual.missing = errors.New("the other tags promise a FEN tag, and there is none")
			usual = usual.doubting(usual.missing.Error() + ", so the game was read from the usual position")
		}
		return []start{usual}
	}

	var starts []start
	for _, side := range rec.sides(fields) {
		first := len(starts)
		starts = append(starts, variantStarts(how, fields, side)...)
		for i := first; i < len(starts) && (len(fields) < 2 || !strings.EqualFold(fields[1], side)); i++ {
			starts[i] = starts[i].doubting("the side to move was taken from the moves")
		}
	}
	if rec.plainTag("SetUp") == "0" {
		starts = append(starts, usual.doubting("the FEN tag fits neither the SetUp tag nor the moves, and was ignored"))
	}
	return starts
}

// sides returns who may be to move, by a FEN and by the first move's number.
func (rec *record) sides(fields []string) []string {
	black := len(rec.moves) > 0 && strings.HasSuffix(rec.moves[0].label, "..")
	switch {
	case len(fields) < 2 && black:
		return []string{"b"}
	case len(fields) < 2:
		return []string{"w", "b"}
	case black && strings.EqualFold(fields[1], "w"):
		return []string{"b", "w"}
	}
	return []string{strings.ToLower(fields[1])}
}

// variantStarts allows for programs that mark Chess960 by its castling rights alone. More often
// such rights are stale, so Chess960 comes first only if something else speaks for it.
func variantStarts(how dialect, fields []string, side string) []start {
	asTagged := mendFEN(how.variant, fields, side)
	if how != (dialect{}) || len(fields) < 3 || len(asTagged.doubts) == 0 {
		return []start{asTagged}
	}
	shuffled := mendFEN(games.Chess960, fields, side)
	if shuffled.setup.FEN == asTagged.setup.FEN {
		return []start{asTagged}
	}
	shuffled = shuffled.doubting("the castling rights are those of Chess960, so the game was read as that")
	if strings.ContainsAny(strings.ToLower(fields[2]), "abcdefgh") || isChess960Start(fields[0]) {
		return []start{shuffled}
	}
	return []start{asTagged, shuffled}
}

func isChess960Start(board string) bool {
	for number := range 960 {
		if fen, _ := games.Chess960FEN(number); strings.HasPrefix(fen, board+" ") {
			return true
		}
	}
	return false
}

// mendFEN fills in the fields that a FEN lacks, and drops what does not fit its board.
func mendFEN(variant games.Variant, given []string, side string) start {
	s := start{setup: games.Setup{Variant: variant, NoAutomaticDraws: true}}
	const castling, enPassant, clock, round = 2, 3, 4, 5
	fields := []string{strings.TrimSuffix(given[0], "/"), side, "-", "-", "0", "1"}
	// set changes a field if the rules accept the result.
	set := func(field int, value string) bool {
		changed := slices.Clone(fields)
		changed[field] = value
		_, err := games.New(games.Setup{Variant: variant, FEN: strings.Join(changed, " ")})
		if err == nil {
			fields = changed
		}
		return err == nil
	}

	rights := "KQkq"
	if len(given) > castling {
		rights = fmt.Sprintf("%.8s", strings.ReplaceAll(given[castling], "-", ""))
	}
	var kept, stale string
	for _, right := range rights {
		if set(castling, kept+string(right)) {
			kept += string(right)
		} else {
			stale += string(right)
		}
	}
	switch {
	case len(given) <= castling && kept != "":
		s = s.doubting("the FEN names no castling rights, so " + kept + " were assumed")
	case len(given) > castling && stale != "":
		s = s.doubting(fmt.Sprintf("dropped the castling rights %q, which do not fit the board", stale))
	}
	for field, name := range []string{enPassant: "en-passant square", clock: "half-move clock", round: "move number"} {
		if name != "" && field < len(given) && !set(field, given[field]) {
			s = s.doubting(fmt.Sprintf("dropped the %s %.20q, which does not fit", name, given[field]))
		}
	}
	if len(given) > len(fields) {
		s = s.doubting("dropped what follows the FEN's sixth field")
	}
	// A FEN that needed nothing stays as it was written.
	if len(s.doubts) == 0 && len(given) > enPassant && fields[castling] == cmp.Or(rights, "-") {
		fields = fields[:len(given)]
	}
	s.setup.FEN = strings.Join(fields, " ")
	return s
}
