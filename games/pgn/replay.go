package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/rookery/games"
)

// An attempt is a record's moves, played from one start in one language as far as they go.
type attempt struct {
	start   start
	letters language
	game    *games.Game // nil if the start is no position
	err     error       // why it stopped short
	// forfeit is set if the last word was a double forfeit, and misnumbered is the first move whose
	// number is out of step, which should have been due.
	forfeit     bool
	misnumbered *move
	due         int
}

// reach counts the moves that were played.
func (a attempt) reach() int {
	if a.game == nil {
		return -1
	}
	return a.game.Len()
}

// replay checks a record against the rules. Of several faults it returns the earliest.
func (rec *record) replay(letters language) (*Game, *Error) {
	if rec.fault != nil && len(rec.moves) == 0 {
		return nil, rec.fault
	}
	variant := rec.tag("Variant")
	how, known := dialectOf(variant.tag.Value)
	unsupported := func(remark string) *Error {
		return rec.errorAt(variant, fmt.Errorf("%w %.40q: %s", ErrVariant, variant.tag.Value, remark))
	}
	if !known {
		return nil, unsupported("only standard chess and Chess960 can be read")
	}
	rec.takeTaggedForfeit()
	best := rec.bestAttempt(rec.starts(how), letters.candidates(rec.moves))
	switch {
	case best.err != nil && how.foreign:
		fault := rec.explain(best)
		return nil, unsupported(fmt.Sprintf("read as chess, it fails on line %d: %v", fault.Line, fault.Err))
	case best.err != nil:
		return nil, rec.explain(best)
	case rec.fault != nil:
		return nil, rec.fault
	case how.foreign:
		rec.warnings = append(rec.warnings, unsupported("its moves were read as standard chess"))
	}
	return rec.accept(best), nil
}

// bestAttempt returns the first attempt that plays every move, or else the one that gets furthest.
func (rec *record) bestAttempt(starts []start, candidates []language) attempt {
	var failed []attempt
	for _, s := range starts {
		var whole []attempt
		for _, letters := range candidates {
			if a := rec.play(s, letters); a.err == nil {
				whole = append(whole, a)
			} else {
				failed = append(failed, a)
			}
		}
		if len(whole) > 1 {
			rec.warn(rec.moves[0].token, fmt.Errorf("%w: R was read as the %s king, though the English rook would fit too", ErrLetters, whole[0].letters.name))
		}
		if len(whole) > 0 {
			return whole[0]
		}
	}
	return slices.MaxFunc(failed, func(a, b attempt) int { return cmp.Compare(a.reach(), b.reach()) })
}

func (rec *record) play(s start, letters language) attempt {
	a := attempt{start: s, letters: letters}
	if a.game, a.err = games.New(s.setup); a.err != nil {
		return a
	}
	shift, numbered := 0, false // a game may count from anywhere
	for i, m := range rec.moves {
		if a.forfeit = i == len(rec.moves)-1 && rec.isForfeit(a.game); a.forfeit {
			break
		}
		if n, ok := numberOf(m.label); ok && !numbered {
			shift, numbered = n-a.game.Round(), true
		} else if ok && n != a.game.Round()+shift && a.misnumbered == nil {
			a.misnumbered, a.due = &rec.moves[i], a.game.Round()+shift
		}
		action, err := a.game.ParseSAN(letters.translate(m))
		if err == nil {
			err = a.game.Play(action)
		}
		if a.err = err; err != nil {
			break
		}
	}
	return a
}

// explain names the cause of a failed attempt.
func (rec *record) explain(a attempt) *Error {
	if a.game == nil {
		return rec.errorAt(rec.tag("FEN"), fmt.Errorf("%w: %w", ErrPosition, a.err))
	}
	at, why := rec.moves[a.reach()], a.err
	if fitting := rec.fittingLanguages(a); fitting != "" {
		why = fmt.Errorf("%.40q is not in %s %w; the game seems to be in %s", at.text, a.letters.name, ErrLetters, fitting)
		return rec.errorAt(at.token, badMove(a.game, why))
	}
	if a.start.missing != nil {
		return rec.errorAt(rec.tag("FEN"), fmt.Errorf("%w: %w", ErrPosition, a.start.missing))
	}
	switch {
	case errors.Is(why, games.ErrGameOver):
		why = fmt.Errorf("%w before %.40q", why, at.text)
	case a.letters.translate(at) != at.text:
		why = fmt.Errorf("%.40q in %s: %w", at.text, a.letters.name, why)
	}
	if late := rec.lateStart(a); late != "" {
		return rec.errorAt(at.token, badMove(a.game, fmt.Errorf("%w; %s", why, late)))
	}
	fault := rec.errorAt(at.token, badMove(a.game, why))
	if rec.onlyEndIsIllegal(a) {
		fault.Partial = rec.accept(a)
	}
	return fault
}

// fittingLanguages names those whose letters take a game furthest, if that is past a failed attempt.
func (rec *record) fittingLanguages(failed attempt) string {
	var names []string
	furthest := failed.reach() + 1
	for _, letters := range languages[1:] {
		if letters.candidates(rec.moves)[0].code == english.code {
			continue
		}
		reach := rec.play(failed.start, letters).reach()
		// With R as the only sign, one move that happens to fit a king is too little to go by.
		if !letters.shownBy(rec.moves, english) && (reach < len(rec.moves) || reach < failed.reach()+2) {
			continue
		}
		if reach > furthest {
			names, furthest = nil, reach
		}
		if reach == furthest {
			names = append(names, fmt.Sprintf("%s (%s)", letters.name, letters.code))
		}
	}
	return strings.Join(names, " or ")
}

// lateStart remarks on a game that has no FEN, and whose numbers do not begin with White's first move.
func (rec *record) lateStart(a attempt) string {
	if a.start.setup.FEN != "" || len(rec.moves) == 0 {
		return ""
	}
	label := rec.moves[0].label
	if n, _ := numberOf(label); n <= 1 && !strings.HasSuffix(label, "...") {
		return ""
	}
	return fmt.Sprintf("the moves begin at %q, and no FEN tag gives the position there", label)
}

var kingToCentre = regexp.MustCompile(`^Kx?[de][45]$`)

func (rec *record) onlyEndIsIllegal(a attempt) bool {
	rest := rec.moves[a.reach():]
	illegal := errors.Is(a.err, games.ErrIllegal) || errors.Is(a.err, games.ErrGameOver)
	if !illegal || a.reach() == 0 || rec.fault != nil || rec.null != nil || len(rest) > 2 {
		return false
	}
	return len(rest) == 1 || !slices.ContainsFunc(rest, func(m move) bool { return !kingToCentre.MatchString(a.letters.translate(m)) })
}

// accept makes a game of an attempt, and notes what was assumed on the way.
func (rec *record) accept(a attempt) *Game {
	game := &Game{Tags: rec.header(), Setup: a.game.Setup(), Actions: a.game.Actions(), Result: rec.outcome(), FinalFEN: finalFEN(a.game)}
	for _, doubt := range a.start.doubts {
		rec.warn(rec.tag("FEN"), fmt.Errorf("%w: %s", ErrStart, doubt))
	}
	if late := rec.lateStart(a); late != "" {
		rec.warn(rec.moves[0].token, fmt.Errorf("%w: %s, so the game was read from the usual one", ErrNumbers, late))
	}
	if m := a.misnumbered; m != nil {
		rec.warn(m.token, fmt.Errorf("%w: %q stands where %d is due, so moves may be missing, or two games run together", ErrNumbers, m.label, a.due))
	}
	if a.forfeit {
		rec.warn(rec.moves[a.reach()].token, fmt.Errorf("%w: the last 0-0 was read as a double forfeit, not as castling", ErrResult))
	}
	if rec.null != nil {
		rec.warn(*rec.null, fmt.Errorf("%w %s: the game is read up to here", ErrNullMove, rec.null.text))
	}
	return game
}

// finalFEN stops the half-move clock where the 75-move rule does, as Lichess's chessops library
// does. Only games older than that rule get further.
func finalFEN(game *games.Game) string {
	const clockField, seventyFiveMoves = 4, 150
	fields := strings.Fields(game.FEN())
	clock, _ := strconv.Atoi(fields[clockField])
	fields[clockField] = strconv.Itoa(min(clock, seventyFiveMoves))
	return strings.Join(fields, " ")
}

func badMove(game *games.Game, why error) error {
	return fmt.Errorf("%w %d: %w", ErrMove, game.Round(), why)
}
