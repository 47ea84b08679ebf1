package puzzle

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"
)

//go:embed shipped.csv
var shipped string

// Shipped returns the puzzles that come with Rookery, which the caller must not change, and an error
// for each line of their file that was left out. The first call replays them all.
func Shipped() (puzzles []Puzzle, invalid []error) { return readShipped() }

var readShipped = sync.OnceValues(func() ([]Puzzle, []error) { return ReadFinds(shipped) })

// ReadFinds replays a file of finds. It returns the puzzles, and an error for each line that is
// illegal, is wrong about mate, or repeats a position.
func ReadFinds(text string) (puzzles []Puzzle, invalid []error) {
	seen, number := map[string]int{}, 0
	for line := range strings.Lines(text) {
		if number++; strings.TrimSpace(line) == "" {
			continue
		}
		var p Puzzle
		find, err := ParseFind(strings.TrimSpace(line))
		if err == nil {
			p, err = find.Puzzle()
		}
		if first := seen[p.ID]; err == nil && first != 0 {
			err = fmt.Errorf("it has the position of line %d", first)
		}
		if err != nil {
			invalid = append(invalid, fmt.Errorf("line %d: %w", number, err))
			continue
		}
		seen[p.ID], puzzles = number, append(puzzles, p)
	}
	return puzzles, invalid
}
