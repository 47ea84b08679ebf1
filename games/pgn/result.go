package pgn

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/rookery/games"
)

const doubleForfeit = "0-0"

// forfeits are results only in a tag. After a move they judge the position.
var forfeits = map[string]string{"+/-": "1-0", "+-": "1-0", "-/+": "0-1", "-+": "0-1", "-/-": "*", doubleForfeit: "*"}

// taggedResult returns what the Result tag says, or "" if it names no result.
func (rec *record) taggedResult() string {
	text := strings.ReplaceAll(rec.plainTag("Result"), " ", "")
	return cmp.Or(results[text], forfeits[text])
}

// outcome prefers the result after the moves to that in the tag.
func (rec *record) outcome() string {
	tagged := rec.taggedResult()
	if rec.result == "" || rec.result == "*" {
		return cmp.Or(tagged, "*")
	}
	if tagged != "" && tagged != "*" && tagged != rec.result {
		rec.warn(rec.tag("Result"), fmt.Errorf("%w: the Result tag says %s, but the moves end with %s, which counts", ErrResult, tagged, rec.result))
	}
	return rec.result
}

// mayEndInForfeit reports whether the game's last word is a 0-0 in the place of its result.
func (rec *record) mayEndInForfeit() bool {
	if len(rec.moves) == 0 || rec.result != "" || rec.null != nil {
		return false
	}
	last := rec.moves[len(rec.moves)-1]
	return last.text == doubleForfeit && last.label == ""
}

// takeTaggedForfeit takes a closing 0-0 off the moves if the Result tag says the same.
func (rec *record) takeTaggedForfeit() {
	if tag := strings.ReplaceAll(rec.plainTag("Result"), " ", ""); rec.mayEndInForfeit() && tag != "*" && rec.taggedResult() == "*" {
		rec.moves, rec.result = rec.moves[:len(rec.moves)-1], "*"
	}
}

// isForfeit reports whether a closing 0-0 that no tag explains cannot be castling: it is illegal,
// or it would be White's move and lacks the number that the others have.
func (rec *record) isForfeit(game *games.Game) bool {
	if !rec.mayEndInForfeit() || cmp.Or(rec.taggedResult(), "*") != "*" {
		return false
	}
	_, err := game.ParseSAN(doubleForfeit)
	return err != nil || game.Turn() == games.White && game.Len() >= 2 && rec.moves[game.Len()-2].label != ""
}
