package address

import (
	"hash/crc32"
	"strconv"

	"example.com/rookery/internal/actor"
)

// Some kinds divide their data among a fixed number of actors.
const (
	// ListingShards is how many actors share the lists of tables.
	ListingShards = 4
	// PuzzleShelves is how many actors share the puzzles.
	PuzzleShelves = 16
)

// Listing is one share of the lists of tables, by a number below ListingShards.
func Listing(n int) actor.ID { return numbered(ListingKind, n) }

// Shelf is one share of the puzzles, by a number below PuzzleShelves.
func Shelf(n int) actor.ID { return numbered(PuzzlesKind, n) }

// ShelfOf is the shelf that has a puzzle.
func ShelfOf(puzzle string) actor.ID {
	return Shelf(int(crc32.ChecksumIEEE([]byte(puzzle)) % PuzzleShelves))
}

// Names is the one of 16 actors that indexes a nickname's key, which is in hexadecimal.
func Names(key string) actor.ID { return actor.ID{Kind: NamesKind, Name: key[:1]} }

// Rules answers questions about the rules. It stores nothing, so any number will do.
func Rules(n int) actor.ID { return numbered(RulesKind, n) }

// PgnReader reads PGN files. It stores nothing, so any number will do.
func PgnReader(n int) actor.ID { return numbered(PgnKind, n) }

func numbered(kind string, n int) actor.ID { return actor.ID{Kind: kind, Name: strconv.Itoa(n)} }
