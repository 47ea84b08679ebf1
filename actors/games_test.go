package actors_test

import (
	"strings"
	"testing"
	"time"

	"example.com/rookery/actors/backfill"
	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func (l *lobby) annsGames(reader string) []*pb.SavedGame {
	return l.Must(reader, address.Player("ann"), &pb.ListGames{WithMoves: true}).(*pb.GamePage).Games
}

func TestExportedGames(t *testing.T) {
	inLobby(t, "a rated game has ratings and clocks, at its table and in the list", func(l *lobby) {
		l.signUp("ann", "bob")
		name := l.pair("ann", "bob", ratedBlitz)
		l.play(name, "f2f3 e7e5")
		l.Advance(7 * time.Second)
		l.play(name, "g2g4")
		l.Advance(2 * time.Second)
		l.play(name, "d8h4")
		for _, saved := range []*pb.SavedGame{l.annsGames("cat")[0], l.Must("cat", address.Table(name), &pb.ExportGame{}).(*pb.SavedGame)} {
			l.equal("SAN and clocks", []any{saved.San, saved.ClocksMs}, "[[f3 e5 g4 Qh4#] [300000 300000 293000 298000]]")
			for _, want := range []string{
				`[WhiteElo "1500"] [WhiteRatingDiff "-162"] [BlackElo "1500"] [BlackRatingDiff "+162"]`,
				"2. g4 {[%clk 0:04:53]} 2... Qh4# {[%clk 0:04:58]} 0-1",
			} {
				l.equal(saved.Pgn+" has "+want, strings.Contains(strings.ReplaceAll(saved.Pgn, "\n", " "), want), true)
			}
		}
	})
	inLobby(t, "a game by link is private", func(l *lobby) {
		l.signUp("ann", "bob")
		l.at("link", "ann", &pb.CreateTable{})
		l.at("link", "bob", &pb.JoinTable{})
		l.play("link", foolsMate)
		l.equal("listed for Ann, Bob and the operator", []int{len(l.annsGames("ann")), len(l.annsGames("bob")), len(l.annsGames(""))}, "[1 0 1]")
		l.Must("bob", address.Table("link"), &pb.ExportGame{})
		l.Must("", address.Table("link"), &pb.ExportGame{})
		for _, stranger := range []*nodev1.Caller{{Player: "cat"}, {}} {
			_, err := l.AskAs(stranger, address.Table("link"), &pb.ExportGame{})
			l.refused(pb.Code_CODE_FORBIDDEN, err)
		}
	})
	inLobby(t, "a table sends a game of version 1 again", func(l *lobby) {
		l.Version = 1
		l.signUp("ann", "bob")
		name := l.pair("ann", "bob", ratedBlitz)
		l.play(name, foolsMate)
		_, err := l.Ask("", address.Table(name), &nodev1.ResendGame{})
		l.refused(pb.Code_CODE_BUSY, err)
		l.Version = 2
		l.equal("the change, before", l.annsGames("ann")[0].Game.Seats[0].Rating.GetChange(), 0)
		l.Must("", address.Table(name), &nodev1.ResendGame{})
		games := l.annsGames("ann")
		l.equal("and after", []any{len(games), games[0].Game.Seats[0].Rating.GetChange()}, "[1 -162]")
	})
}

func TestOneGatewayAtATimeDoesTheBackfill(t *testing.T) {
	l := &lobby{t: t, World: hosttest.New(t, backfill.Kind())}
	lease := func(holder string, progress *nodev1.BackfillProgress) (*nodev1.BackfillProgress, error) {
		reply, err := l.Ask("", address.Backfill(), &nodev1.LeaseBackfill{Holder: holder, Progress: progress})
		at, _ := reply.(*nodev1.BackfillProgress)
		return at, err
	}
	_, err := lease("a", &nodev1.BackfillProgress{After: "table/x"})
	l.ok(err)
	_, err = lease("b", nil)
	l.refused(pb.Code_CODE_BUSY, err)
	l.Outage(0)
	l.Advance(time.Minute)
	at, err := lease("b", nil)
	l.equal("where the next goes on", []any{at.GetAfter(), err}, "[table/x <nil>]")
	_, err = lease("b", &nodev1.BackfillProgress{Done: true})
	l.ok(err)
	at, err = lease("a", &nodev1.BackfillProgress{After: "table/y"})
	l.equal("done for good", []any{at.GetDone(), err}, "[true <nil>]")
}
