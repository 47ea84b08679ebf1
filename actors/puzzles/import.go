package puzzles

import (
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/puzzles/internal/stored"
	"example.com/rookery/games/puzzle"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// BatchLimit is the most puzzles in one request to import.
	BatchLimit = 1000
	// capacity is the most imported puzzles on a shelf.
	capacity = 1_000_000
)

// Row puts a puzzle into the terms in which it is imported and stored.
func Row(p puzzle.Puzzle) *adminv1.ImportedPuzzle {
	return &adminv1.ImportedPuzzle{Fen: p.FEN, Moves: p.Moves, Rating: uint32(p.Rating), Themes: respell[string](p.Themes)}
}

func fromRow(id string, row *adminv1.ImportedPuzzle) puzzle.Puzzle {
	return puzzle.Puzzle{ID: id, FEN: row.Fen, Moves: row.Moves, Rating: int(row.Rating), Themes: respell[puzzle.Theme](row.Themes)}
}

func respell[To, From ~string](words []From) []To {
	converted := make([]To, len(words))
	for i, word := range words {
		converted[i] = To(word)
	}
	return converted
}

// check replays a batch, and keeps the first puzzle of each position.
func check(rows []*adminv1.ImportedPuzzle) (proto.Message, error) {
	if len(rows) > BatchLimit {
		return nil, pb.Code_CODE_INVALID.Errorf("a request has at most %d puzzles, not %d", BatchLimit, len(rows))
	}
	checked := map[string]*adminv1.ImportedPuzzle{}
	for i, row := range rows {
		p, err := puzzle.New(row.Fen, row.Moves, int(row.Rating), respell[puzzle.Theme](row.Themes))
		if err != nil {
			return nil, pb.Code_CODE_INVALID.Errorf("puzzle %d of the request: %.300v", i+1, err)
		}
		if checked[p.ID] == nil {
			checked[p.ID] = Row(p)
		}
	}
	return &nodev1.CheckedPuzzles{Puzzles: checked}, nil
}

func (s *shelf) add(t *machine.Turn, rows map[string]*adminv1.ImportedPuzzle) (*adminv1.ImportPuzzlesResponse, error) {
	var fresh []puzzle.Puzzle
	for id, row := range rows {
		if _, _, err := s.find(t, id); err != nil {
			fresh = append(fresh, fromRow(id, row))
		}
	}
	total := s.state.Imported + uint32(len(fresh))
	if total > capacity {
		return nil, pb.Code_CODE_FULL.Errorf("a cluster holds about %d imported puzzles at most", capacity*address.PuzzleShelves)
	}
	for _, p := range fresh {
		put(t, p)
	}
	if len(fresh) > 0 {
		t.Emit(&stored.State{Imported: total})
	}
	return &adminv1.ImportPuzzlesResponse{Added: uint32(len(fresh))}, nil
}

func (s *shelf) correct(t *machine.Turn, rows map[string]*adminv1.ImportedPuzzle) (proto.Message, error) {
	// Adding goes first, since it may refuse.
	added, err := s.add(t, rows)
	if err != nil {
		return nil, err
	}
	reply := &adminv1.CorrectPuzzlesResponse{Added: added.Added}
	for id, row := range rows {
		if old := new(adminv1.ImportedPuzzle); t.Get(puzzleRows+id, old) && !proto.Equal(old, row) {
			erase(t, fromRow(id, old))
			put(t, fromRow(id, row))
			reply.Corrected++
		}
	}
	return reply, nil
}

func (s *shelf) remove(t *machine.Turn, ids []string) proto.Message {
	reply := &adminv1.RemovePuzzlesResponse{}
	for _, id := range ids {
		if row := new(adminv1.ImportedPuzzle); t.Get(puzzleRows+id, row) {
			erase(t, fromRow(id, row))
			reply.Removed++
		} else {
			reply.Unknown = append(reply.Unknown, id)
		}
	}
	if reply.Removed > 0 {
		t.Emit(&stored.State{Imported: s.state.Imported - reply.Removed})
	}
	return reply
}

func put(t *machine.Turn, p puzzle.Puzzle) {
	t.Put(puzzleRows+p.ID, Row(p))
	for _, theme := range append(p.Themes, "") {
		t.Put(index(p.Difficulty(), theme)+p.ID, &emptypb.Empty{})
	}
}

func erase(t *machine.Turn, p puzzle.Puzzle) {
	t.Delete(puzzleRows + p.ID)
	for _, theme := range append(p.Themes, "") {
		t.Delete(index(p.Difficulty(), theme) + p.ID)
	}
}
