package puzzle_test

import (
	"reflect"
	"testing"

	"example.com/rookery/games/puzzle"
)

func FuzzFind(f *testing.F) {
	f.Add("6k1/p4ppp/8/8/8/8/8/R3K3 b - - 0 1,a7a6 a1d1,0,3,1,2")
	f.Add("6k1/p4ppp/8/8/8/8/8/3RK3 b - - 0 1,a7a6 d1d8,1,1,1,2")
	f.Fuzz(func(t *testing.T, line string) {
		find, err := puzzle.ParseFind(line)
		if err != nil {
			return
		}
		if again, err := puzzle.ParseFind(find.String()); err != nil || !reflect.DeepEqual(again, find) {
			t.Fatalf("%+v came back as %+v, %v", find, again, err)
		}
		p, err := find.Puzzle()
		if err != nil {
			return
		}
		if _, err := puzzle.New(p.FEN, p.Moves, p.Rating, p.Themes); err != nil {
			t.Fatalf("%q gave a puzzle that cannot be imported: %v", line, err)
		}
	})
}
