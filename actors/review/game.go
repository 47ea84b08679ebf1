package review

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/depict"
	"example.com/rookery/games"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// plyLimit is well beyond the longest tournament game.
	plyLimit = 1000
	// fenLimit keeps what is stored small, whatever padding a FEN's reader allows.
	fenLimit = 128

	invalid = pb.Code_CODE_INVALID
)

// results has the winners for each result that an imported game may have.
var results = map[string][]uint32{"1-0": {0}, "0-1": {1}, "1/2-1/2": nil}

// imported names a game by its content, so that it is analysed once, and puts it
// in the form of one that was played here.
func imported(game *pb.ImportedGame) (id string, _ *pb.SavedGame, _ error) {
	variant, err := depict.Variant(game.Variant)
	if err != nil {
		return "", nil, err
	}
	played := &pb.PlayedGame{Setup: &pb.Setup{Variant: variant.String(), Fen: game.Fen}}
	if winners, known := results[game.Result]; known {
		played.Result = &pb.Result{Winners: winners}
	} else if game.Result != "" {
		return "", nil, invalid.Errorf(`a result is "1-0", "0-1", "1/2-1/2" or empty, not %.20q`, game.Result)
	}
	if game.Date != "" && !isDate(game.Date) {
		return "", nil, invalid.Errorf(`a date is such as "2006-11-27", "2006-11" or "2006", not %.20q`, game.Date)
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%v %q %q %q%s%s", variant, game.Fen, game.Actions, game.Result, game.Date, game.Key))
	return fmt.Sprintf("pgn-%x", sum[:8]), &pb.SavedGame{Game: played, Actions: game.Actions}, nil
}

// isDate accepts a day, a month or a year, as ISO 8601 writes them.
func isDate(text string) bool {
	return slices.ContainsFunc([]string{time.DateOnly, "2006-01", "2006"}, func(layout string) bool {
		_, err := time.Parse(layout, text)
		return err == nil
	})
}

// reviewable checks a game, and returns it with its moves alone.
func reviewable(saved *pb.SavedGame) (*pb.PlayedGame, []string, error) {
	game := proto.CloneOf(saved.Game)
	g, err := opening(game)
	if err != nil {
		return nil, nil, err
	}
	moves := slices.DeleteFunc(slices.Clone(saved.Actions), func(action string) bool { return strings.HasPrefix(action, "resign:") })
	switch {
	case game.Table != "" && game.Result == nil:
		return nil, nil, pb.Code_CODE_STARTED.Errorf("a game can be reviewed once it has a result")
	case len(moves) == 0 || len(moves) > plyLimit:
		return nil, nil, invalid.Errorf("a review takes from 1 to %d plies, and this game has %d", plyLimit, len(moves))
	}
	for i, text := range moves {
		action, err := g.ParseUCI(text)
		if err == nil {
			moves[i], err = action.String(), g.Play(action)
		}
		if err != nil {
			return nil, nil, pb.Code_CODE_ILLEGAL_MOVE.Errorf("ply %d: %.300v", i+1, err)
		}
	}
	game.Plies = uint32(len(moves))
	if g.Over() && game.Table == "" {
		game.Result = depict.Result(g)
	}
	return game, moves, nil
}

// opening returns a game before its first move. People elsewhere play on past
// the draws that a table declares by itself.
func opening(game *pb.PlayedGame) (*games.Game, error) {
	return setUp(game.Setup.GetVariant(), games.Setup{FEN: game.Setup.GetFen(), NoAutomaticDraws: game.Table == ""})
}

func position(question *pb.Evaluate) (*games.Game, error) {
	return setUp(question.Variant, games.Setup{FEN: question.Fen})
}

func setUp(variant string, setup games.Setup) (_ *games.Game, err error) {
	switch setup.Variant, err = depict.Variant(variant); {
	case err != nil:
		return nil, err
	case setup.Variant.Family() != games.Chess:
		return nil, pb.Code_CODE_NOT_OFFERED.Errorf("only standard and chess960 can be reviewed, not %v", setup.Variant)
	case len(setup.FEN) > fenLimit:
		return nil, invalid.Errorf("a FEN has at most %d bytes, not %d", fenLimit, len(setup.FEN))
	}
	g, err := games.New(setup)
	if err != nil {
		return nil, invalid.Errorf("%.300v", err)
	}
	return g, nil
}

// replay makes a stored move, and describes it.
func replay(g *games.Game, text string) (*pb.Ply, error) {
	action, err := games.ParseAction(text)
	if err != nil {
		return nil, err
	}
	return play(g, action)
}

func play(g *games.Game, action games.Action) (*pb.Ply, error) {
	ply, err := depict.Judge(g, g.Turn(), action)
	if err != nil {
		return nil, err
	}
	return ply, g.Apply(action)
}
