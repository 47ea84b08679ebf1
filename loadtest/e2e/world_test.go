//go:build unix

package e2e

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest/local"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// worldFlags let a world wait while nobody is there.
var worldFlags = []string{
	"--default-tier", "pro", "--stockfish", "none", "--signup-rate", "1000",
	"--first-move-time", "1h", "--absence-time", "1h", "--quick-wait-time", "1h", "--seek-grace", "1h",
}

// world is what a cluster's clients were told, after they had made actors of
// every kind. Fixtures store it as JSON, so its fields keep their names.
// Nothing that find expects may depend on the date: what is still going on runs
// on shard time, and what has ended is never forgotten.
type world struct {
	Accounts map[string]*account // by nickname
	// Revoked is the token of a device that was signed out.
	Revoked string
	// Tables.
	Running, Finished, Paid string
	Moves                   []string // of Running
	Tournament, Room        string
	PuzzlesTried            uint32 // by Evelyn
	// APIToken is Annabel's, and AdminToken has the role of support. Cluster version 1 had neither.
	APIToken, AdminToken string
}

type account struct {
	Player, Token, RecoveryCode string
	Tokens                      int64
	Running                     []string
	RatedGames                  uint64
}

func call[Reply any, P interface {
	*Reply
	proto.Message
}](t *testing.T, c *client.Client, request proto.Message) P {
	t.Helper()
	reply := P(new(Reply))
	if err := c.Call(deadline(t), request, reply); err != nil {
		t.Fatalf("%T: %v", request, err)
	}
	return reply
}

func waitFor(t *testing.T, what string, holds func() bool) {
	t.Helper()
	eventually(t, func() error {
		if !holds() {
			return errors.New("still waiting for " + what)
		}
		return nil
	})
}

func me(t *testing.T, c *client.Client) *pb.Me {
	t.Helper()
	return call[pb.Me](t, c, &pb.GetMe{})
}

func tableOf(t *testing.T, c *client.Client, id string) *pb.Table {
	t.Helper()
	stream := (&game{table: id}).watch(t, c)
	defer stream.Close()
	return until(t, stream, func(shown) bool { return true }).Body.(*pb.Table)
}

// seated waits for the one game that two players have, and finds who is White.
func seated(t *testing.T, one, other *client.Client) *game {
	t.Helper()
	waitFor(t, "a game", func() bool { return len(me(t, one).Running) == 1 && len(me(t, other).Running) == 1 })
	g := &game{table: me(t, one).Running[0].Table, players: [2]*client.Client{one, other}}
	if tableOf(t, one, g.table).Seats[0].Player != one.Player() {
		g.players = [2]*client.Client{other, one}
	}
	return g
}

func populate(t *testing.T, n *local.Node) *world {
	t.Helper()
	w, clients := &world{Accounts: map[string]*account{}}, map[string]*client.Client{}
	join := func(nickname string) *client.Client {
		c, code := new(office).register(t, n, nickname)
		clients[nickname], w.Accounts[nickname] = c, &account{Player: c.Player(), Token: c.Token(), RecoveryCode: code}
		return c
	}
	do := func(c *client.Client, request proto.Message) {
		t.Helper()
		check(t, c.Call(deadline(t), request, nil))
	}
	ann, bob, cat, dan, eve := join("Annabel"), join("Roberto"), join("Catriona"), join("Daniel"), join("Evelyn")
	hour := &pb.TimeControl{BaseMs: uint32(time.Hour.Milliseconds())}

	opened, err := n.API().OpenTurboEvent(deadline(t), &adminv1.OpenTurboEventRequest{
		StartsInMs: 2000, Terms: &adminv1.TurboTerms{DurationMs: 30 * 60_000, WindowMs: 60_000, TopUpMs: 60_000, Entry: 30, FewestPlayers: 2},
	})
	check(t, err)
	w.Room = opened.Room
	do(cat, &pb.JoinRoom{Room: w.Room})
	do(dan, &pb.JoinRoom{Room: w.Room})

	for _, c := range []*client.Client{ann, bob} {
		seekerUntil(t, c)
		do(c, &pb.Seek{Rated: true})
	}
	rated := seated(t, ann, bob)
	rated.play(t, 4)
	do(bob, &pb.Resign{Table: rated.table})
	w.Finished = rated.table
	waitFor(t, "the ratings", func() bool { return me(t, ann).RatedGames == 1 && me(t, bob).RatedGames == 1 })
	do(ann, &pb.StartReview{Source: &pb.StartReview_Played{Played: w.Finished}})

	w.Tournament = call[pb.Tournament](t, ann, &pb.CreateTournament{Time: hour, Rounds: 3, Private: true, BreakMs: 1}).Id
	do(ann, &pb.JoinTournament{Tournament: w.Tournament})
	do(bob, &pb.JoinTournament{Tournament: w.Tournament})
	do(ann, &pb.StartTournament{Tournament: w.Tournament})
	running := seated(t, ann, bob)
	running.play(t, 6)
	w.Running, w.Moves = running.table, longGame()[:6]

	do(eve, &pb.ClaimTokens{})
	do(eve, &pb.BuyBoard{Board: "club"})
	w.Paid = call[pb.Seated](t, eve, &pb.PlayComputer{Room: pb.ComputerRoom_COMPUTER_ROOM_CAFE, Setup: &pb.Setup{Time: hour}, Seat: new(uint32(0))}).Table
	waitFor(t, "the paid game", func() bool { return len(me(t, eve).Running) == 1 })
	puzzle := &pb.PlayPuzzle{Id: call[pb.Puzzle](t, eve, &pb.NextPuzzle{}).Id, Help: pb.PuzzleHelp_PUZZLE_HELP_SOLUTION}
	w.PuzzlesTried = call[pb.Puzzle](t, eve, puzzle).Progress.Tried
	do(eve, &pb.Report{Player: bob.Player(), Reason: pb.ReportReason_REPORT_REASON_ABUSE})
	tablet, err := only(t, n).Recover(deadline(t), w.Accounts["Evelyn"].RecoveryCode, "tablet")
	check(t, err)
	tablet.Close()
	w.Revoked = tablet.Token()
	do(eve, &pb.RevokeSignIn{Id: call[pb.SignInList](t, eve, &pb.ListSignIns{}).SignIns[1].Id})

	w.APIToken = call[pb.ApiToken](t, ann, &pb.CreateApiToken{Name: "exports"}).Token
	w.AdminToken = regexp.MustCompile(`rookery_admin_\w+`).FindString(succeeds(t, "admin", "--admin", n.Admin, "create-token", "desk", "support"))
	if w.APIToken == "" || w.AdminToken == "" {
		t.Fatalf("the new tokens are %q and %q", w.APIToken, w.AdminToken)
	}

	do(only(t, n), &pb.QuickTable{})
	do(only(t, n), &pb.CreateTable{Code: true})

	eventually(t, func() error {
		vote := &pb.Vote{Room: w.Room, Round: 1, Revision: 1, Move: "e2e4"}
		if cat.Call(deadline(t), vote, nil) == nil {
			return nil
		}
		return dan.Call(deadline(t), vote, nil)
	})
	for nickname, c := range clients {
		a, told := w.Accounts[nickname], me(t, c)
		a.Tokens, a.RatedGames, a.Running = told.Wallet.Earned, told.RatedGames, runningTables(told)
	}
	return w
}

func runningTables(me *pb.Me) (tables []string) {
	for _, g := range me.Running {
		tables = append(tables, g.Table)
	}
	return tables
}

// find checks that a cluster holds the world, and then plays on in it.
func (w *world) find(t *testing.T, c cluster) {
	t.Helper()
	n, clients := c.Nodes()[len(c.Nodes())-1], map[string]*client.Client{}
	guest := only(t, n)
	for nickname, want := range w.Accounts {
		player := dial(t, client.Options{Token: want.Token, Pinned: true}, n.URL())
		clients[nickname], clients[want.Player] = player, player
		got := me(t, player)
		if got.Profile.Player != want.Player || got.Profile.Nickname != nickname || got.Wallet.Earned != want.Tokens ||
			got.RatedGames != want.RatedGames || !slices.Equal(runningTables(got), want.Running) {
			t.Errorf("%s was %+v, and is %v", nickname, want, got)
		}
	}
	ann, eve, o := clients["Annabel"], clients["Evelyn"], new(office)
	eventually(t, func() error {
		if version := status(t, n).ClusterVersion; version < 2 {
			return fmt.Errorf("the cluster is still at version %d", version)
		}
		return nil
	})
	o.expectCode(t, "a nickname like one in use", guest.Call(deadline(t), &pb.SignUp{Nickname: "Annabe1"}, nil), pb.Code_CODE_NICKNAME_TAKEN)
	o.expectCode(t, "a nickname in use", guest.Call(deadline(t), &pb.SignUp{Nickname: "ANNABEL"}, nil), pb.Code_CODE_NICKNAME_TAKEN)
	_, err := client.Dial(deadline(t), []string{n.URL()}, client.Options{Token: w.Revoked, Pinned: true})
	o.expectCode(t, "a revoked token", err, pb.Code_CODE_UNAUTHENTICATED)
	check(t, guest.Call(deadline(t), &pb.Recover{Code: w.Accounts["Annabel"].RecoveryCode}, nil))

	if saved := call[pb.SavedGame](t, ann, &pb.GetSavedGame{Id: w.Finished}); len(saved.Actions) != 4 || !saved.Game.Rated {
		t.Errorf("the finished game is %v", saved)
	}
	w.findHistory(t, guest, ann)
	w.findTokens(t, n)
	if ratings := call[pb.Ratings](t, ann, &pb.GetRatings{}); ratings.RatedGames != 1 {
		t.Errorf("the winner's ratings are %v", ratings)
	}
	if history := call[pb.TokenHistory](t, eve, &pb.GetTokenHistory{}); len(history.Changes) != 4 {
		t.Errorf("a welcome, a claim, a board and an entry left the history %v", history)
	}
	if progress := call[pb.PuzzleProgress](t, eve, &pb.GetPuzzleProgress{}); progress.Tried != w.PuzzlesTried {
		t.Errorf("%d puzzles left the progress %v", w.PuzzlesTried, progress)
	}
	if reports, err := n.API().ListReports(deadline(t), &adminv1.ListReportsRequest{}); reports.GetWaiting() != 1 {
		t.Errorf("the reports are %v: %v", reports, err)
	}
	if standings := call[pb.RoomStandings](t, clients["Catriona"], &pb.GetRoomStandings{Room: w.Room}); standings.Players != 2 || standings.Own == nil || standings.Final {
		t.Errorf("the Turbo room has the standings %v", standings)
	}
	passesAudit(t, c)

	table := tableOf(t, ann, w.Running)
	var moves []string
	for _, ply := range table.Plies {
		moves = append(moves, ply.Action)
	}
	if !slices.Equal(moves, w.Moves) || slices.Min(table.State.Clock.LeftMs) < 55*60_000 {
		t.Fatalf("after the moves %v the running game is %v", w.Moves, table)
	}
	check(t, clients[table.Seats[0].Player].Call(deadline(t), &pb.Move{Table: w.Running, Ply: table.State.Ply, Action: table.State.Position.Legal[0]}, nil))
	check(t, ann.Call(deadline(t), &pb.Resign{Table: w.Running}, nil))
	waitFor(t, "the tournament to hear of its last game", func() bool {
		return call[pb.Tournament](t, ann, &pb.GetTournament{Tournament: w.Tournament}).Reason == "no-pairing"
	})
	check(t, eve.Call(deadline(t), &pb.CancelGame{Table: w.Paid}, nil))
	waitFor(t, "the entry to come back from its escrow", func() bool { return me(t, eve).Wallet.Earned == w.Accounts["Evelyn"].Tokens+50 })
	passesAudit(t, c)
	for _, n := range c.Nodes() {
		if failed := metric(t, n, "rookery_actor_failures_total") + metric(t, n, "rookery_letters_parked_total"); failed != 0 {
			t.Errorf("%v actors or letters failed on %s", failed, n.Name)
		}
	}
}

func (w *world) findTokens(t *testing.T, n *local.Node) {
	t.Helper()
	if w.APIToken == "" {
		return
	}
	if program := dial(t, client.Options{Token: w.APIToken, Pinned: true}, n.URL()); program.Player() != w.Accounts["Annabel"].Player {
		t.Errorf("Annabel's API token is that of %s", program.Player())
	}
	if log := succeeds(t, "admin", "--admin", n.Admin, "--admin-token", w.AdminToken, "log"); !strings.Contains(log, "OpenTurboEvent") {
		t.Errorf("the admin log is %s", log)
	}
}

func passesAudit(t *testing.T, c cluster) *adminv1.AuditResponse {
	t.Helper()
	report, err := c.Audit(deadline(t))
	check(t, errors.Join(err, sound(report)))
	return report
}

func sound(report *adminv1.AuditResponse) error {
	if report.GetDrift() != 0 || report.GetFaulty() != 0 || report.GetIssued() == 0 {
		return fmt.Errorf("the audit says %v", report)
	}
	return nil
}
