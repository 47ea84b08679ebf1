package player_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/names"
	"example.com/rookery/actors/player"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// nth is Ann's game that began at n seconds. Even ones are public, and in every
// third she has Black in a rated game against Cat.
func nth(n int) *pb.SavedGame {
	game := &pb.PlayedGame{
		Table: fmt.Sprint("t", n), StartedMs: int64(n) * 1000, Public: n%2 == 0, Result: &pb.Result{}, Outcome: win,
		Setup: &pb.Setup{Variant: "standard"}, Speed: pb.Speed_SPEED_BLITZ, Seats: []*pb.Seat{{Player: "ann"}, {Player: "bob"}},
	}
	if n%3 == 0 {
		game.Rated, game.Speed, game.Outcome, game.Seats = true, pb.Speed_SPEED_RAPID, loss, []*pb.Seat{{Player: "cat"}, {Player: "ann"}}
	}
	return &pb.SavedGame{Game: game, Actions: []string{"e2e4"}, Pgn: strings.Repeat("x", 3000)}
}

func (c *club) finish(from, to int) {
	for n := from; n <= to; n++ {
		c.Send(at(fmt.Sprint("t", n)), id("ann"), &mail.GameEnded{Saved: nth(n)})
	}
}

// listed follows a list of Ann's games to its end, and returns their numbers.
func (c *club) listed(reader string, r *pb.ListGames) (numbers []int) {
	c.t.Helper()
	r = proto.CloneOf(r)
	for more := true; more; more = r.After != "" {
		page := c.Must(reader, id("ann"), r).(*pb.GamePage)
		c.equal("a page is small", proto.Size(page) < 70<<10, true)
		for _, saved := range page.Games {
			c.equal("it has moves", len(saved.Actions) > 0, r.WithMoves)
			numbers = append(numbers, int(saved.Game.StartedMs/1000))
		}
		r.After = page.Next
	}
	return numbers
}

func downFrom(from, to, step int) (numbers []int) {
	for n := from; n >= to; n -= step {
		numbers = append(numbers, n)
	}
	return numbers
}

func TestListGames(t *testing.T) {
	for _, account := range []bool{false, true} {
		t.Run(fmt.Sprint("account=", account), func(t *testing.T) {
			script(t, func(c *club) {
				c.AfterCommit = nil // Many commits, and no tokens.
				oldest := 11
				if account {
					c.account("ann")
					oldest = 1
				}
				c.finish(1, 60)
				all, rising := downFrom(60, oldest, 1), downFrom(60, oldest, 1)
				slices.Reverse(rising)
				for _, row := range []struct {
					reader string
					ask    *pb.ListGames
					want   []int
				}{
					{"ann", &pb.ListGames{}, all},
					{"ann", &pb.ListGames{WithMoves: true, Limit: 1000}, all},
					{"ann", &pb.ListGames{OldestFirst: true, Limit: 7}, rising},
					{"", &pb.ListGames{}, all},
					{"bob", &pb.ListGames{Limit: 3}, downFrom(60, oldest, 2)},
					{"ann", &pb.ListGames{PublicOnly: true}, downFrom(60, oldest, 2)},
					{"ann", &pb.ListGames{SinceMs: 20_000, UntilMs: 23_000, Limit: 1}, []int{22, 21, 20}},
					{"ann", &pb.ListGames{SinceMs: 20_000, UntilMs: 23_000, Limit: 1, OldestFirst: true}, []int{20, 21, 22}},
					{"ann", &pb.ListGames{Rated: new(true)}, downFrom(60, oldest, 3)},
					{"ann", &pb.ListGames{Seat: new(uint32(1))}, downFrom(60, oldest, 3)},
					{"ann", &pb.ListGames{Speeds: []pb.Speed{pb.Speed_SPEED_RAPID}}, downFrom(60, oldest, 3)},
					{"bob", &pb.ListGames{Opponent: "cat"}, downFrom(60, oldest, 6)},
					{"ann", &pb.ListGames{Opponent: "ann"}, nil},
					{"ann", &pb.ListGames{Seat: new(uint32(9))}, nil},
					{"ann", &pb.ListGames{Variants: []string{"wild"}}, nil},
				} {
					c.equal(fmt.Sprintf("%q asks for {%v}", row.reader, row.ask), c.listed(row.reader, row.ask), row.want)
				}
				c.equal("the saved games", len(c.do("ann", &pb.ListSavedGames{}).(*pb.SavedGameList).Games), 50)
				c.refuse("ann", &pb.ListGames{After: "g/1"}, pb.Code_CODE_INVALID)
				c.refuse("ann", &pb.ListGames{SinceMs: -1}, pb.Code_CODE_INVALID)
			})
		})
	}
}

func TestOthersLearnNothingOfPrivateGames(t *testing.T) {
	c := newClub(t, player.Config{})
	c.AfterCommit = nil
	c.account("ann")
	for n := 1; n < 600; n += 2 {
		c.finish(n, n)
	}
	c.finish(600, 600)
	page := c.Must("bob", id("ann"), &pb.ListGames{WithMoves: true}).(*pb.GamePage)
	c.equal("games, cursor and XP", []any{len(page.Games), page.Next, page.Games[0].Game.Xp}, "[1  0]")
	counts := c.Must("bob", id("ann"), &pb.FindPlayer{}).(*pb.PlayerPage).PublicGames
	c.equal("the counts", []uint32{counts.Games, counts.Rated, counts.Wins, counts.Losses}, "[1 1 0 1]")
	_, err := c.Ask("bob", id("ann"), &pb.GetSavedGame{Id: "t1"})
	c.equal("by id", pb.CodeOf(err), pb.Code_CODE_FORBIDDEN)
	c.equal("for the operator", c.operate("ann", &pb.GetSavedGame{Id: "t1"}), ok)

	rare := &pb.ListGames{UntilMs: 600_000, Variants: []string{"wild"}}
	c.equal("a page that finds nothing stops short", c.do("ann", rare).(*pb.GamePage).Next != "", true)

	c.do("ann", &pb.DeleteAccount{})
	c.equal("once deleted", []any{c.operate("ann", &pb.ListGames{}), c.operate("ann", &pb.FindPlayer{})}, "[CODE_NOT_FOUND CODE_NOT_FOUND]")
}

func TestDroppedGamesComeBack(t *testing.T) {
	script(t, func(c *club) {
		c.AfterCommit, c.Version = nil, 1
		c.account("ann")
		c.finish(1, 55)
		c.equal("under version 1", c.listed("ann", &pb.ListGames{}), downFrom(55, 6, 1))
		c.Version = 2
		c.finish(56, 56)
		c.Version = 1 // as a new leader may briefly see it
		c.finish(57, 57)
		c.Version = 2
		c.equal("before the backfill", c.listed("ann", &pb.ListGames{WithMoves: true}), downFrom(57, 6, 1))
		for range 2 {
			for n := 1; n <= 57; n++ {
				c.Send(at(fmt.Sprint("t", n)), id("ann"), &mail.GameRevised{Saved: nth(n)})
			}
		}
		c.equal("after it", c.listed("ann", &pb.ListGames{WithMoves: true}), downFrom(57, 1, 1))
		c.equal("public games", c.do("ann", &pb.FindPlayer{}).(*pb.PlayerPage).PublicGames.Games, 28)
		c.equal("the XP of a game that was kept", c.do("ann", &pb.GetSavedGame{Id: "t7"}).(*pb.SavedGame).Game.Xp, 20)
		c.equal("one that came back", c.do("ann", &pb.GetSavedGame{Id: "t1"}).(*pb.SavedGame).Actions, "[e2e4]")
		exported := 0
		for next, more := "", true; more; more = next != "" {
			page := c.do("ann", &pb.ExportData{After: next}).(*pb.DataExport)
			exported, next = exported+len(page.Games), page.Next
		}
		c.equal("exported", exported, 57)
	})
}

func TestAGuestsGamesJoinTheAccount(t *testing.T) {
	script(t, func(c *club) {
		c.AfterCommit = nil
		c.finish(1, 50)
		c.refuse("ann", &pb.FindPlayer{}, pb.Code_CODE_NOT_FOUND)
		c.account("ann")
		c.finish(51, 52)
		c.equal("all", c.listed("ann", &pb.ListGames{}), downFrom(52, 1, 1))
	})
}

func TestAGameComesBackThroughANodeThatHasNotHeardOfTheUpgrade(t *testing.T) {
	script(t, func(c *club) {
		c.AfterCommit, c.Version = nil, 1
		c.account("ann")
		c.finish(1, 51)
		c.Send(at("t1"), id("ann"), &mail.GameRevised{Saved: nth(1)})
		c.Version = 2
		c.equal("her games", c.listed("ann", &pb.ListGames{}), downFrom(51, 1, 1))
	})
}

// BenchmarkPageOfGames is one turn of an export of games, and so the
// longest that a move can wait behind it.
func BenchmarkPageOfGames(b *testing.B) {
	w := hosttest.New(b, player.Kind(player.Config{}), names.Kind(), hosttest.Mailbox(address.RatingKind))
	w.Must("ann", id("ann"), &nodev1.OpenAccount{Nickname: "Annabel", CodeHash: []byte("ann")})
	for n := range 1000 {
		saved := nth(n)
		saved.Actions, saved.San, saved.ClocksMs = slices.Repeat([]string{"e2e4"}, 80), slices.Repeat([]string{"e4"}, 80), make([]uint32, 80)
		w.Send(at("t"), id("ann"), &mail.GameRevised{Saved: saved})
	}
	ask := &pb.ListGames{WithMoves: true, Limit: 100}
	b.ReportAllocs()
	for b.Loop() {
		ask.After = w.Must("ann", id("ann"), ask).(*pb.GamePage).Next
	}
}
