package scorebook

import (
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/player/internal/stored"
	pb "example.com/rookery/protos/rookery/v1"
)

// A page is one turn's work, and moves on the same node wait behind it. These keep it short.
const (
	usualPage, pageLimit = 20, 100
	pageBytes            = 64 << 10
	// scanLimit bounds the games that a page passes over for not matching.
	scanLimit = 250
)

var positionPattern = regexp.MustCompile(`^\d{20}/.{1,160}$`)

// position is a game's place in the order of starts, and so also a cursor.
func position(game *pb.PlayedGame) string { return startOf(game.StartedMs) + "/" + game.Table }

// startOf comes just before the positions of the games that began at a time.
func startOf(ms int64) string { return fmt.Sprintf("%020d", ms) }

// Page lists the games of the book's owner that a request asks for.
func (b *Book) Page(owner string, r *pb.ListGames) (*pb.GamePage, error) {
	switch {
	case r.After != "" && !positionPattern.MatchString(r.After):
		return nil, pb.Code_CODE_INVALID.Errorf("%.40q is not from a page of games", r.After)
	case min(r.SinceMs, r.UntilMs) < 0:
		return nil, pb.Code_CODE_INVALID.Errorf("since_ms and until_ms cannot be negative")
	}
	b.catchUp()
	page, limit := &pb.GamePage{}, int(min(cmp.Or(r.Limit, usualPage), pageLimit))
	last, seen, size := "", 0, 0
	for entry := range b.entries(r) {
		if !inPeriod(r, entry.Game) {
			break
		}
		if len(page.Games) == limit || seen == scanLimit || size >= pageBytes {
			page.Next = last
			break
		}
		if last, seen = position(entry.Game), seen+1; !matches(r, owner, entry.Game) {
			continue
		}
		saved := &pb.SavedGame{Game: entry.Game}
		if r.WithMoves {
			saved = b.load(entry.Row)
		}
		if r.PublicOnly {
			saved.Game.Xp, saved.Game.Tokens = 0, 0
		}
		page.Games, size = append(page.Games, saved), size+proto.Size(saved)
	}
	return page, nil
}

// entries yields the games in a request's order, from where it starts.
func (b *Book) entries(r *pb.ListGames) iter.Seq[*stored.IndexEntry] {
	from := r.After
	switch {
	case r.OldestFirst:
		from = max(from, startOf(r.SinceMs))
	case r.UntilMs != 0:
		from = min(cmp.Or(from, startOf(r.UntilMs)), startOf(r.UntilMs))
	}
	if !b.indexed {
		return slices.Values(b.unindexed(r, from))
	}
	span := machine.Span{Prefix: byStart, Reverse: !r.OldestFirst}
	if r.PublicOnly {
		span.Prefix = publicOnes
	}
	if from != "" {
		span.After = span.Prefix + from
	}
	return func(yield func(*stored.IndexEntry) bool) {
		for _, entry := range machine.Scan[stored.IndexEntry](b.t, span) {
			if !yield(entry) {
				return
			}
		}
	}
}

// unindexed is entries for a book that has few enough games to sort.
func (b *Book) unindexed(r *pb.ListGames, from string) (entries []*stored.IndexEntry) {
	direction := -1
	if r.OldestFirst {
		direction = 1
	}
	for row, saved := range Latest(b.t) {
		if (saved.Game.Public || !r.PublicOnly) && (from == "" || cmp.Compare(position(saved.Game), from) == direction) {
			entries = append(entries, &stored.IndexEntry{Row: row, Game: saved.Game})
		}
	}
	slices.SortFunc(entries, func(x, y *stored.IndexEntry) int { return direction * cmp.Compare(position(x.Game), position(y.Game)) })
	return entries
}

func inPeriod(r *pb.ListGames, game *pb.PlayedGame) bool {
	return game.StartedMs >= r.SinceMs && (r.UntilMs == 0 || game.StartedMs < r.UntilMs)
}

func matches(r *pb.ListGames, owner string, game *pb.PlayedGame) bool {
	isOpponent := func(seat *pb.Seat) bool { return seat.Player == r.Opponent && seat.Player != owner }
	return (len(r.Speeds) == 0 || slices.Contains(r.Speeds, game.Speed)) &&
		(len(r.Variants) == 0 || slices.Contains(r.Variants, game.Setup.GetVariant())) &&
		(r.Rated == nil || *r.Rated == game.Rated) &&
		(r.Opponent == "" || slices.ContainsFunc(game.Seats, isOpponent)) &&
		(r.Seat == nil || *r.Seat < uint32(len(game.Seats)) && game.Seats[*r.Seat].Player == owner)
}
