package players

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/rookery/loadtest/seat"
	pb "example.com/rookery/protos/rookery/v1"
)

const cafe = pb.ComputerRoom_COMPUTER_ROOM_CAFE

// game is one that seat 0 played. With no reason it was cancelled.
func game(table string, room pb.ComputerRoom, plies int, reason string, winners ...uint32) seat.Game {
	shown := &pb.Table{Id: table, Room: room, Rated: room == 0, Plies: make([]*pb.Ply, plies), State: &pb.TableState{}}
	if reason != "" {
		shown.State.Result = &pb.Result{Reason: reason, Winners: winners}
	}
	return seat.Game{Table: shown}
}

// evening returns what a player was told, and what a sound cluster then holds.
func evening() (*record, account) {
	told := &record{}
	told.signedUp("ada")
	told.claimed()
	told.entered(rooms[cafe], "cancelled")
	told.played(game("cancelled", cafe, 0, ""))
	told.entered(rooms[cafe], "mated")
	told.played(game("mated", cafe, 31, "checkmate", 0))
	told.bought(boards[0])
	told.played(game("won", 0, 10, "resignation", 0))
	told.played(game("hasty", 0, 9, "resignation", 1))

	held := account{
		me: &pb.Me{Profile: &pb.Profile{Nickname: "ada"}, Wallet: &pb.Wallet{}, Boards: []string{"club"}, Xp: 55, Games: 3, RatedGames: 2},
		saved: []*pb.PlayedGame{
			{Table: "hasty", Rated: true, Outcome: loss, Plies: 9},
			{Table: "won", Rated: true, Outcome: win, Plies: 10, Xp: 20},
			{Table: "mated", Outcome: win, Plies: 31, Xp: 35},
		},
		csr: rated("won", "hasty"), practice: rated("mated"),
	}
	held.pay(pb.TokenReason_TOKEN_REASON_WELCOME, "", 500)
	held.pay(pb.TokenReason_TOKEN_REASON_CLAIM, "", 200)
	held.pay(pb.TokenReason_TOKEN_REASON_ENTRY, "table/cancelled", -50)
	held.pay(pb.TokenReason_TOKEN_REASON_REFUND, "table/cancelled", 50)
	held.pay(pb.TokenReason_TOKEN_REASON_ENTRY, "table/mated", -50)
	held.pay(pb.TokenReason_TOKEN_REASON_BOARD, "club", -300)
	held.pay(pb.TokenReason_TOKEN_REASON_WINNINGS, "table/mated", 100)
	return told, held
}

func (a *account) pay(reason pb.TokenReason, subject string, tokens int64) {
	a.me.Wallet.Earned += tokens
	a.history = slices.Insert(a.history, 0, &pb.TokenChange{Reason: reason, Subject: subject, Earned: tokens, EarnedAfter: a.me.Wallet.Earned})
}

func rated(tables ...string) track {
	t := track{&pb.Rating{Value: 1500}, []*pb.RatingChange{{Cause: pb.RatingCause_RATING_CAUSE_START, Change: 1500}}}
	for _, table := range tables {
		t.rating.Value, t.rating.Games = t.rating.Value+7, t.rating.Games+1
		t.changes = slices.Insert(t.changes, 0, &pb.RatingChange{Cause: pb.RatingCause_RATING_CAUSE_GAME, Table: table, Change: 7})
	}
	return t
}

func TestCheckFindsPlantedFaults(t *testing.T) {
	for name, c := range map[string]struct {
		plant         func(*record, *account)
		lost, doubled int
		says          string
	}{
		"none":           {plant: func(*record, *account) {}},
		"a lost sign-up": {func(_ *record, a *account) { a.me.Profile = nil }, 1, 0, "signed up"},
		"a lost pay-out": {func(_ *record, a *account) { a.history, a.me.Wallet.Earned = a.history[1:], 350 }, 1, 0, "history lacks"},
		"a second claim": {func(_ *record, a *account) { a.pay(pb.TokenReason_TOKEN_REASON_CLAIM, "", 200) }, 0, 1, "too often"},
		"an entry taken for nothing": {
			func(_ *record, a *account) { a.pay(pb.TokenReason_TOKEN_REASON_ENTRY, "table/other", -50) }, 0, 1, "table/other",
		},
		"an overdraft": {func(r *record, a *account) {
			r.bought(boards[1])
			a.pay(pb.TokenReason_TOKEN_REASON_BOARD, "park", -600)
			a.me.Boards = append(a.me.Boards, "park")
		}, 0, 0, "negative"},
		"a wallet that left its history": {func(_ *record, a *account) { a.me.Wallet.Bought++ }, 0, 0, "its wallet has"},
		"a wrong running balance":        {func(_ *record, a *account) { a.history[2].EarnedAfter++ }, 0, 0, "and says"},
		"a board not given":              {func(_ *record, a *account) { a.me.Boards = nil }, 1, 0, "board club"},
		"XP given twice":                 {func(_ *record, a *account) { a.me.Xp += 20 }, 0, 1, "XP should be 55"},
		"XP not given":                   {func(_ *record, a *account) { a.me.Xp -= 20 }, 1, 0, "XP should be 55"},
		"XP for a hasty game":            {func(_ *record, a *account) { a.saved[0].Xp = 3 }, 1, 1, "hasty"},
		"a game not saved":               {func(_ *record, a *account) { a.saved = a.saved[1:] }, 1, 0, "saved games lacks"},
		"a game counted twice":           {func(_ *record, a *account) { a.me.Games++; a.me.RatedGames++ }, 0, 2, "count of games"},
		"a game left running":            {func(_ *record, a *account) { a.me.Running = a.saved[:1] }, 0, 0, "running"},
		"a game not rated":               {func(_ *record, a *account) { a.csr = rated("won") }, 2, 0, "CSR's history lacks hasty"},
		"a game rated twice":             {func(_ *record, a *account) { a.csr = rated("won", "won", "hasty") }, 0, 2, "won once too often"},
		"one rated in another's place":   {func(_ *record, a *account) { a.csr = rated("won", "won") }, 1, 1, "lacks hasty"},
		"a rating that left its history": {func(_ *record, a *account) { a.csr.rating.Value++ }, 0, 0, "its CSR is"},
		"no practice rating":             {func(_ *record, a *account) { a.practice = track{} }, 2, 0, "practice"},
	} {
		told, held := evening()
		c.plant(told, &held)
		v := check(told, held)
		said := strings.Join(v.faults, "; ")
		if v.lost != c.lost || v.doubled != c.doubled || v.negative != (c.says == "negative") || (said == "") != (c.says == "") || !strings.Contains(said, c.says) {
			t.Errorf("%s: got %+v, want %d lost, %d doubled and %q", name, v, c.lost, c.doubled, c.says)
		}
	}
}

func TestOnlyAFullListOfSavedGamesMayLackSome(t *testing.T) {
	var told record
	held := account{me: &pb.Me{Xp: 60 * 8, Games: 60, RatedGames: 60}}
	for i := range 60 {
		told.played(game(fmt.Sprint(i), 0, 40, "stalemate"))
		held.saved = slices.Insert(held.saved, 0, &pb.PlayedGame{Table: fmt.Sprint(i), Rated: true, Outcome: draw, Plies: 40, Xp: 8})
	}
	for _, c := range []struct{ kept, lost int }{{50, 0}, {49, 11}} {
		var v verdict
		held.saved = held.saved[:c.kept]
		if v.checkGames(&told, held); v.lost != c.lost || v.doubled != 0 {
			t.Errorf("with %d kept: got %+v, want %d lost", c.kept, v, c.lost)
		}
	}
}
