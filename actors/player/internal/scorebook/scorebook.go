// Package scorebook keeps a player's finished games in the rows of their actor.
//
// A guest's book has the last 50, in the order in which they ended. An account's
// has all, and indexes them by table and by start. Public games have an index of
// their own, so that nothing of a private one, not even a cursor, reaches others.
package scorebook

import (
	"fmt"
	"iter"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/player/internal/stored"
	"example.com/rookery/internal/policy"
	pb "example.com/rookery/protos/rookery/v1"
)

// Recent is how many games a guest keeps.
const Recent = 50

// The rows that hold games, each a SavedGame.
const (
	// NumberedRows are keyed by the player's count of games.
	NumberedRows = "g/"
	// RecoveredRows are keyed by table. They are the games that had been dropped
	// from the book, and that their tables sent again.
	RecoveredRows = "h/"
)

// The rows of an account's indexes. Each but the first is an IndexEntry.
const (
	summaryRow = "i"
	byTable    = "it/"
	byStart    = "is/"
	publicOnes = "ip/"
)

// Book is one player's games, for one turn.
type Book struct {
	t       *machine.Turn
	summary *stored.Scorebook
	account bool
	indexed bool
}

// Open reads a player's book, and writes nothing.
func Open(t *machine.Turn, account bool) *Book {
	b := &Book{t: t, summary: &stored.Scorebook{}, account: account}
	// A node of version 1 would drop games from under the indexes.
	b.indexed = account && (t.Get(summaryRow, b.summary) || t.Version() >= policy.EveryGameVersion)
	return b
}

func numbered(n uint64) string { return fmt.Sprintf("%s%020d", NumberedRows, n) }

// Add writes the player's nth game.
func (b *Book) Add(n uint64, saved *pb.SavedGame) {
	b.t.Put(numbered(n), saved)
	if !b.indexed && n > Recent {
		b.t.Delete(numbered(n - Recent))
	}
	b.catchUp()
}

// Revise takes a table's later word on a game, in place of what an account's book
// has of it, if anything.
func (b *Book) Revise(saved *pb.SavedGame) {
	if !b.account {
		return
	}
	// Only a cluster that keeps every game sends this, though this node may not know that yet.
	b.indexed = true
	b.catchUp()
	entry := &stored.IndexEntry{Row: RecoveredRows + saved.Game.Table}
	if b.t.Get(byTable+saved.Game.Table, entry) {
		old := b.load(entry.Row).Game
		saved.Game.Xp, saved.Game.Tokens = old.Xp, old.Tokens // The table knows neither.
	}
	b.t.Put(entry.Row, saved)
	b.index(entry.Row, saved.Game)
	b.t.Put(summaryRow, b.summary)
}

// catchUp indexes the games that are not yet: the newest, or all that the player
// had as a guest or under cluster version 1.
func (b *Book) catchUp() {
	if !b.indexed {
		return
	}
	before := b.summary.Indexed
	for row, saved := range machine.Scan[pb.SavedGame](b.t, machine.Span{Prefix: NumberedRows, After: before}) {
		b.index(row, saved.Game)
		b.summary.Indexed = row
	}
	if b.summary.Indexed != before {
		b.t.Put(summaryRow, b.summary)
	}
}

func (b *Book) index(row string, game *pb.PlayedGame) {
	entry, at := &stored.IndexEntry{Row: row, Game: game}, position(game)
	b.t.Put(byTable+game.Table, &stored.IndexEntry{Row: row})
	b.t.Put(byStart+at, entry)
	if !game.Public {
		return
	}
	if !b.t.Get(publicOnes+at, &stored.IndexEntry{}) {
		b.summary.PublicGames = counted(b.summary.PublicGames, game)
	}
	b.t.Put(publicOnes+at, entry)
}

func counted(counts *pb.GameCounts, game *pb.PlayedGame) *pb.GameCounts {
	if counts == nil {
		counts = &pb.GameCounts{}
	}
	counts.Games++
	if game.Rated {
		counts.Rated++
	}
	switch game.Outcome {
	case pb.GameOutcome_GAME_OUTCOME_WIN:
		counts.Wins++
	case pb.GameOutcome_GAME_OUTCOME_DRAW:
		counts.Draws++
	case pb.GameOutcome_GAME_OUTCOME_LOSS:
		counts.Losses++
	}
	return counts
}

// PublicCounts counts an account's public games.
func (b *Book) PublicCounts() *pb.GameCounts {
	if b.catchUp(); b.summary.PublicGames == nil {
		return &pb.GameCounts{}
	}
	return b.summary.PublicGames
}

func (b *Book) load(row string) *pb.SavedGame {
	saved := &pb.SavedGame{}
	b.t.Get(row, saved)
	return saved
}

// Find returns the game of a table, or nil.
func (b *Book) Find(table string) *pb.SavedGame {
	if entry := new(stored.IndexEntry); b.indexed && b.t.Get(byTable+table, entry) {
		return b.load(entry.Row)
	}
	for _, saved := range Latest(b.t) {
		if saved.Game.Table == table {
			return saved
		}
	}
	return nil
}

// Latest yields the rows of the Recent games that ended last, the newest first.
func Latest(t *machine.Turn) iter.Seq2[string, *pb.SavedGame] {
	return func(yield func(string, *pb.SavedGame) bool) {
		left := Recent
		for row, saved := range machine.Scan[pb.SavedGame](t, machine.Span{Prefix: NumberedRows, Reverse: true}) {
			if left--; !yield(row, saved) || left == 0 {
				return
			}
		}
	}
}
