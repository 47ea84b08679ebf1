package nodev1

import (
	"hash/crc32"
	"strconv"
)

// PuzzlesKind is a shelf of puzzles, named by its number.
const PuzzlesKind = "puzzles"

// PuzzleShelves is how many there are. It is part of the stored format.
const PuzzleShelves = 16

// PuzzleShelf names the shelf that has a puzzle.
func PuzzleShelf(id string) string {
	return strconv.Itoa(int(crc32.ChecksumIEEE([]byte(id)) % PuzzleShelves))
}
