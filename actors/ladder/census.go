package ladder

import (
	"fmt"
	"slices"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/ladder/internal/stored"
)

// The shape of the census, which is part of the format.
const (
	partBits = 6
	parts    = 1 << partBits
	levels   = 5
	topScore = 1<<(partBits*levels) - 1
)

// census counts the players by score, in a tree of rows: each splits a range of
// scores into equal parts. A rank is a sum along one path of it.
type census struct {
	t    *machine.Turn
	rows map[string]*stored.Counts
}

func newCensus(t *machine.Turn) census { return census{t, map[string]*stored.Counts{}} }

// row returns the counts at one level of a score's path, and its part of them.
func (c census) row(score uint32, level int) (counts []uint32, part uint32) {
	score >>= partBits * level
	key := fmt.Sprintf("%s%d/%x", countRows, level, score/parts)
	if c.rows[key] == nil {
		c.rows[key] = &stored.Counts{}
		if !c.t.Get(key, c.rows[key]) {
			c.rows[key].Parts = make([]uint32, parts)
		}
	}
	return c.rows[key].Parts, score % parts
}

func (c census) add(score uint32, players int) {
	for level := range levels {
		counts, part := c.row(score, level)
		counts[part] = uint32(int(counts[part]) + players)
	}
}

func (c census) save() {
	for key, row := range c.rows {
		if slices.Max(row.Parts) == 0 {
			c.t.Delete(key)
		} else {
			c.t.Put(key, row)
		}
	}
}

// above counts the players with a higher score.
func (c census) above(score uint32) (players uint32) {
	for level := range levels {
		counts, part := c.row(score, level)
		players += sum(counts[part+1:])
	}
	return players
}

func (c census) total() uint32 {
	root, _ := c.row(0, levels-1)
	return sum(root)
}

func sum(counts []uint32) (total uint32) {
	for _, n := range counts {
		total += n
	}
	return total
}
