// Package puzzles keeps and judges puzzles. They are spread by id over a fixed number of shelves,
// each of which has its share of the shipped set in memory and of the imported ones in rows.
package puzzles

import (
	"slices"
	"strings"
	"sync"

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
	// handSize bounds the imported puzzles that are dealt at once.
	handSize = 256
	// An imported puzzle is one row by its id, and an empty one in each index that it belongs to.
	puzzleRows, indexRows = "p/", "i/"
)

// index is the prefix of the imported puzzles of a difficulty and a theme, or with "" of any theme.
func index(d puzzle.Difficulty, theme puzzle.Theme) string {
	return indexRows + string(d) + "/" + string(theme) + "/"
}

// shipped has each shelf's share, by id. It is made when the first puzzle is wanted.
var shipped = sync.OnceValue(func() map[string]map[string]puzzle.Puzzle {
	shelves := map[string]map[string]puzzle.Puzzle{}
	all, _ := puzzle.Shipped() // a test sees to it that none is invalid
	for _, p := range all {
		name := address.ShelfOf(p.ID).Name
		if shelves[name] == nil {
			shelves[name] = map[string]puzzle.Puzzle{}
		}
		shelves[name][p.ID] = p
	}
	return shelves
})

// Kind describes the shelves to the host.
func Kind() machine.Kind {
	return machine.Kind{Name: address.PuzzlesKind, Event: &stored.Event{}, Open: func(name string, snapshot []byte) (machine.Machine, error) {
		s := &shelf{name: name, state: &stored.State{}}
		return s, proto.Unmarshal(snapshot, s.state)
	}}
}

type shelf struct {
	name  string
	state *stored.State
}

func (s *shelf) Snapshot() proto.Message { return s.state }

func (s *shelf) Apply(event proto.Message, _ machine.Moment) proto.Message {
	s.state = event.(*stored.State)
	return nil
}

func (s *shelf) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	switch c := command.(type) {
	case *pb.NextPuzzle:
		return s.deal(t, puzzle.Difficulty(c.Difficulty), puzzle.Theme(c.Theme))
	case *pb.PlayPuzzle:
		return s.play(t, c)
	}
	if t.Caller != nil {
		return nil, pb.Code_CODE_FORBIDDEN.Errorf("only the operator imports puzzles")
	}
	switch c := command.(type) {
	case *adminv1.ImportPuzzlesRequest:
		return check(c.Puzzles)
	case *nodev1.CheckedPuzzles:
		return s.add(t, c.Puzzles)
	case *nodev1.CheckedCorrections:
		return s.correct(t, c.Puzzles)
	case *adminv1.RemovePuzzlesRequest:
		return s.remove(t, c.Ids), nil
	}
	return nil, machine.ErrUnknown
}

// deal shuffles all the shipped puzzles that suit with a run of the imported ones.
func (s *shelf) deal(t *machine.Turn, difficulty puzzle.Difficulty, theme puzzle.Theme) (proto.Message, error) {
	bands := puzzle.Difficulties()
	switch {
	case theme != "" && !theme.Known():
		return nil, pb.Code_CODE_INVALID.Errorf("%.20q is not a theme; they are %v", theme, puzzle.Themes())
	case slices.Contains(bands, difficulty):
		bands = []puzzle.Difficulty{difficulty}
	case difficulty != "":
		return nil, pb.Code_CODE_INVALID.Errorf("%.20q is not a difficulty; they are %v", difficulty, bands)
	}
	var ids []string
	for id, p := range shipped()[s.name] {
		if slices.Contains(bands, p.Difficulty()) && (theme == "" || slices.Contains(p.Themes, theme)) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids) // so that a seed repeats
	for _, band := range bands {
		ids = append(ids, run(t, index(band, theme), handSize/len(bands))...)
	}
	t.Rand().Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
	return &nodev1.PuzzleHand{Ids: ids}, nil
}

// run reads up to limit ids of an index, from a point drawn by lot and on past its end. Ids are
// hashes in the alphabet of names, so any run is a fair sample.
func run(t *machine.Turn, prefix string, limit int) (ids []string) {
	start := prefix + t.NewName()
	for _, after := range []string{start, ""} {
		for key := range machine.Scan[emptypb.Empty](t, machine.Span{Prefix: prefix, After: after}) {
			if len(ids) == limit || after == "" && key > start {
				return ids
			}
			ids = append(ids, strings.TrimPrefix(key, prefix))
		}
	}
	return ids
}

// find returns a puzzle, and whether it is a shipped one.
func (s *shelf) find(t *machine.Turn, id string) (_ puzzle.Puzzle, ours bool, _ error) {
	// A later release may ship a position that was imported, whose rating is the better one.
	if row := new(adminv1.ImportedPuzzle); t.Get(puzzleRows+id, row) {
		return fromRow(id, row), false, nil
	}
	if p, ok := shipped()[s.name][id]; ok {
		return p, true, nil
	}
	return puzzle.Puzzle{}, false, pb.Code_CODE_NOT_FOUND.Errorf("there is no puzzle %.20q", id)
}
