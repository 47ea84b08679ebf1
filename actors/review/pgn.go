package review

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/games/pgn"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	gamesListed = 200
	tagRunes    = 100
)

var (
	faults = map[error]pb.PgnFault{
		pgn.ErrVariant:  pb.PgnFault_PGN_FAULT_VARIANT,
		pgn.ErrPosition: pb.PgnFault_PGN_FAULT_POSITION,
		pgn.ErrMove:     pb.PgnFault_PGN_FAULT_MOVE,
		pgn.ErrLimit:    pb.PgnFault_PGN_FAULT_TOO_LONG,
	}
	warnings = map[error]pb.PgnWarningKind{
		pgn.ErrSyntax:   pb.PgnWarningKind_PGN_WARNING_KIND_SKIPPED_TEXT,
		pgn.ErrLimit:    pb.PgnWarningKind_PGN_WARNING_KIND_SKIPPED_TEXT,
		pgn.ErrEncoding: pb.PgnWarningKind_PGN_WARNING_KIND_ENCODING,
		pgn.ErrTag:      pb.PgnWarningKind_PGN_WARNING_KIND_TAG,
		pgn.ErrStart:    pb.PgnWarningKind_PGN_WARNING_KIND_START,
		pgn.ErrNumbers:  pb.PgnWarningKind_PGN_WARNING_KIND_NUMBERS,
		pgn.ErrResult:   pb.PgnWarningKind_PGN_WARNING_KIND_RESULT,
		pgn.ErrLetters:  pb.PgnWarningKind_PGN_WARNING_KIND_LETTERS,
		pgn.ErrNullMove: pb.PgnWarningKind_PGN_WARNING_KIND_NULL_MOVE,
		pgn.ErrMove:     pb.PgnWarningKind_PGN_WARNING_KIND_ILLEGAL_END,
	}
)

// codeOf returns the code for an error's kind, or 0.
func codeOf[Code any](err error, codes map[error]Code) (none Code) {
	for kind, code := range codes {
		if errors.Is(err, kind) {
			return code
		}
	}
	return none
}

// PgnKind describes the actors that read PGN. They store nothing, and are apart
// from those of the rules call so that a large file holds up no board.
func PgnKind() machine.Kind {
	return machine.Kind{Name: address.PgnKind, Open: func(string, []byte) (machine.Machine, error) { return reader{}, nil }}
}

type reader struct{}

func (reader) Apply(proto.Message, machine.Moment) proto.Message { return nil }
func (reader) Snapshot() proto.Message                           { return &emptypb.Empty{} }

func (reader) Decide(_ *machine.Turn, command proto.Message) (proto.Message, error) {
	request, ok := command.(*pb.ReadPgn)
	if !ok {
		return nil, machine.ErrUnknown
	}
	r := pgn.NewReader(bytes.NewReader(request.File))
	r.Encoding, r.Letters = request.Encoding, request.Letters
	list := &pb.PgnGames{}
	var heard []*pgn.Error // of the game that comes next
	r.Warn = func(warning *pgn.Error) {
		if warning.Game == 0 {
			list.Warnings = warned(list.Warnings, warning)
		} else {
			heard = append(heard, warning)
		}
	}
	for game, err := range r.All() {
		if list.More = len(list.Games) == gamesListed; list.More {
			break
		}
		switch fault, ofGame := errors.AsType[*pgn.Error](err); {
		case ofGame && fault.Partial != nil:
			list.Games = append(list.Games, listed(fault.Partial, append(heard, fault)))
		case ofGame:
			list.Games = append(list.Games, faulty(fault))
		case err != nil:
			return nil, invalid.Errorf("%.300v", err)
		default:
			list.Games = append(list.Games, listed(game, heard))
		}
		heard = nil
	}
	if len(list.Games) == 0 {
		return nil, invalid.Errorf(`there is no game in this text: PGN has tags such as [White "…"], or moves such as 1. e4 e5`)
	}
	return list, nil
}

// warned adds a warning to a list, unless that has one of its kind.
func warned(list []*pb.PgnWarning, warning *pgn.Error) []*pb.PgnWarning {
	kind := codeOf(warning, warnings)
	if slices.ContainsFunc(list, func(w *pb.PgnWarning) bool { return w.Kind == kind }) {
		return list
	}
	return append(list, &pb.PgnWarning{Kind: kind, Line: uint32(warning.Line), Cause: cause(warning)})
}

func cause(e *pgn.Error) string { return invalid.Errorf("%.300v", e.Err).Message }

func faulty(fault *pgn.Error) *pb.PgnGame {
	entry := &pb.PgnGame{Fault: cmp.Or(codeOf(fault, faults), pb.PgnFault_PGN_FAULT_SYNTAX), Line: uint32(fault.Line), Cause: cause(fault)}
	if entry.Fault == pb.PgnFault_PGN_FAULT_MOVE {
		entry.Move = shortLine(fault.Text)
	}
	if errors.Is(fault, pgn.ErrLetters) {
		entry.Fault = pb.PgnFault_PGN_FAULT_LETTERS
	}
	return entry
}

func listed(game *pgn.Game, heard []*pgn.Error) *pb.PgnGame {
	entry := &pb.PgnGame{White: tag(game, "White"), Black: tag(game, "Black"), Event: tag(game, "Event"), Date: tag(game, "Date")}
	for _, warning := range heard {
		switch {
		case errors.Is(warning, pgn.ErrVariant):
			// The reader lets some variants pass as chess, but an engine would misjudge them.
			return faulty(&pgn.Error{Line: warning.Line, Err: fmt.Errorf("%w: only standard chess and Chess960 can be reviewed", pgn.ErrVariant)})
		case errors.Is(warning, pgn.ErrNullMove):
			game.Result = "*" // the result is that of moves that are not here
		}
		entry.Warnings = warned(entry.Warnings, warning)
	}
	switch plies := len(game.Actions); {
	case plies == 0:
		entry.Fault, entry.Cause = pb.PgnFault_PGN_FAULT_NO_MOVES, "the game has no moves"
	case plies > plyLimit:
		entry.Fault, entry.Cause = pb.PgnFault_PGN_FAULT_TOO_LONG, fmt.Sprintf("a review takes %d plies, and the game has %d", plyLimit, plies)
	default:
		entry.Game = &pb.ImportedGame{
			Variant: game.Setup.Variant.String(), Fen: game.Setup.FEN, Result: strings.TrimPrefix(game.Result, "*"),
			Date: isoDate(cmp.Or(entry.Date, tag(game, "UTCDate"))), Key: key(game),
		}
		for _, action := range game.Actions {
			entry.Game.Actions = append(entry.Game.Actions, action.String())
		}
	}
	return entry
}

// isoDate rewrites a date that has its year first. Any other is left out, since
// 3/4/2006 is two dates.
func isoDate(text string) string {
	text = strings.NewReplacer(".", "-", "/", "-").Replace(text)
	for layout, iso := range map[string]string{"2006-1-2": time.DateOnly, "2006-1": "2006-01", "2006": "2006"} {
		if date, err := time.Parse(layout, text); err == nil {
			return date.Format(iso)
		}
	}
	return ""
}

// key tells apart games with the same moves, and gives away no name.
func key(game *pgn.Game) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", []string{tag(game, "White"), tag(game, "Black"), tag(game, "Event"), tag(game, "Round")}))
	return fmt.Sprintf("%x", sum[:8])
}

// tag returns a header without what PGN writes for the unknown, as in "?" and
// "1851.??.??".
func tag(game *pgn.Game, name string) string {
	text := shortLine(strings.ReplaceAll(game.Tags.Get(name), ".??", ""))
	if strings.Trim(text, "?") == "" {
		return ""
	}
	return text
}

// shortLine makes a file's text fit to be shown.
func shortLine(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)
	return fmt.Sprintf("%.*s", tagRunes, strings.TrimSpace(text))
}
