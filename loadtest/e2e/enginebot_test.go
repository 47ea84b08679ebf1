//go:build unix

package e2e

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/games"
	"example.com/rookery/games/gamestest"
	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest/local"
	pb "example.com/rookery/protos/rookery/v1"
)

// botAccount returns a new account, which is not a bot yet, and its API token.
func botAccount(t *testing.T, n *local.Node, nickname string) (player, token string) {
	t.Helper()
	owner := only(t, n)
	call[pb.RecoveryCode](t, owner, &pb.SignUp{Nickname: nickname})
	return owner.Player(), call[pb.ApiToken](t, owner, &pb.CreateApiToken{Name: "bot", Scopes: []string{"bot:play"}}).Token
}

// background runs a program until stop is called or the test ends, and shows its output if the test fails.
func background(t *testing.T, cmd *exec.Cmd) (stop func()) {
	t.Helper()
	var out bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &out
	check(t, cmd.Start())
	stop = sync.OnceFunc(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
	t.Cleanup(func() {
		if stop(); t.Failed() || strings.Contains(out.String(), "DATA RACE") {
			t.Errorf("%v said:\n%s", cmd.Args, &out)
		}
	})
	return stop
}

// invite challenges a player, and returns the challenge once it has been answered.
func invite(t *testing.T, from *client.Client, opponent string, setup *pb.Setup) *pb.Invitation {
	t.Helper()
	stream, err := from.Watch(deadline(t), "seeker/"+from.Player())
	check(t, err)
	defer stream.Close()
	var sent pb.Seeker
	// Until the program has started, its account may not be a bot, and then takes no challenges.
	eventually(t, func() error { return from.Call(deadline(t), &pb.Challenge{Opponent: opponent, Setup: setup}, &sent) })
	for ctx := deadline(t); ; {
		event, err := stream.Next(ctx)
		check(t, err)
		if seeker, _ := event.Body.(*pb.Seeker); seeker.GetSent().GetId() == sent.Sent.Id && seeker.Sent.End != pb.InvitationEnd_INVITATION_END_UNSPECIFIED {
			return seeker.Sent
		}
	}
}

// challenge returns the table of a challenge that must be accepted.
func challenge(t *testing.T, from *client.Client, opponent string, setup *pb.Setup) string {
	t.Helper()
	invitation := invite(t, from, opponent, setup)
	if invitation.End != pb.InvitationEnd_INVITATION_END_ACCEPTED {
		t.Fatalf("the challenge ended as %v", invitation.End)
	}
	waitFor(t, "the game", func() bool { return slices.Contains(runningTables(me(t, from)), invitation.Id) })
	return invitation.Id
}

// followUntil returns a table once something holds of it.
func followUntil(t *testing.T, c *client.Client, id string, holds func(*pb.Table) bool) *pb.Table {
	t.Helper()
	for table, err := range client.FollowTable(deadline(t), c, id) {
		if check(t, err); holds(table) {
			return table
		}
	}
	return nil
}

func rematch(t *testing.T, c *client.Client, id string) string {
	t.Helper()
	check(t, c.Call(deadline(t), &pb.MakeOffer{Table: id, Kind: pb.OfferKind_OFFER_KIND_REMATCH}, nil))
	return followUntil(t, c, id, func(table *pb.Table) bool { return table.State.Rematch != "" }).State.Rematch
}

const toTheEnd = 2000

// spar plays at random until the game ends, or it is the caller's turn after so many plies.
func spar(t *testing.T, c *client.Client, id string, plies uint32) *pb.Table {
	t.Helper()
	enough := errors.New("enough")
	var last *pb.Table
	chance := rand.New(rand.NewPCG(1, 2))
	final, err := client.Play(deadline(t), c, id, func(_ context.Context, table *pb.Table) (string, error) {
		if last = table; table.State.Ply >= plies {
			return "", enough
		}
		legal := table.State.Position.Legal
		return legal[chance.IntN(len(legal))], nil
	})
	if errors.Is(err, enough) {
		return last
	}
	check(t, err)
	return final
}

// byTheRules reports whether a game ended on the board, and not by a bot's resignation or absence.
func byTheRules(result *pb.Result) bool {
	return slices.Contains([]string{"checkmate", "stalemate", "repetition", "fifty-moves", "insufficient-material", "lone-king", "king-captured", "last-king"}, result.GetReason())
}

func TestEngineBot(t *testing.T) {
	t.Parallel()
	newCluster(t, 3, "--default-tier", "max").tell(t, []story{
		{"the built-in engine plays every variant", builtInBot},
		{"a UCI engine plays through a kill", uciBot},
		{"it says why it cannot start", botRefusals},
		{"a room is followed and voted in", followedRoom},
	})
}

func botCommand(t *testing.T, c cluster, token string, args ...string) *exec.Cmd {
	cmd := exec.Command(rookery(t), append([]string{"bot", "--url", strings.Join(c.URLs(), ",")}, args...)...)
	cmd.Env = append(os.Environ(), "ROOKERY_TOKEN="+token)
	return cmd
}

func builtInBot(t *testing.T, c cluster) {
	node := c.Nodes()[0]
	bot, token := botAccount(t, node, "BuiltIn")
	person := only(t, node)
	// With nobody watching, the computer would stand in at the tables that wait their turn.
	otherTab := dial(t, client.Options{Token: person.Token()}, node.URL())
	args := []string{"--upgrade", "--engine", "builtin", "--level", "easy"}
	var tables []string
	for _, variant := range games.Variants() {
		seats := slices.Repeat([]*pb.Sitter{{Me: true}}, variant.Seats())
		seats[1] = &pb.Sitter{}
		id := call[pb.Seated](t, person, &pb.CreateTable{Setup: &pb.Setup{Variant: variant.String()}, Seats: seats}).Table
		(&game{table: id}).watch(t, otherTab)
		tables, args = append(tables, id), append(args, "--table", "http://"+node.Listen+"/table/"+id)
	}
	background(t, botCommand(t, c, token, args...))
	for _, id := range tables {
		followed := spar(t, person, id, 8)
		own := func(p *pb.Ply) bool {
			return followed.Seats[p.Seat].Player == bot && p.Proxy == pb.Proxy_PROXY_UNSPECIFIED
		}
		// In Chaos eight plies can be a whole game.
		over := followed.State.Phase != pb.Phase_PHASE_PLAYING
		if over && !byTheRules(followed.State.Result) || !slices.ContainsFunc(followed.Plies, own) {
			t.Errorf("%s: the bot did not play: %v", followed.Setup.Variant, followed.Plies)
		}
		// What the client has put together from updates is what a snapshot says.
		told := call[pb.Table](t, person, &pb.GetTable{Table: id})
		if got, want := boardAndPlies(followed), boardAndPlies(told); !proto.Equal(got, want) {
			t.Errorf("followed %v, want %v", got, want)
		}
	}
	if end := invite(t, only(t, node), bot, &pb.Setup{}).End; end != pb.InvitationEnd_INVITATION_END_DECLINED {
		t.Errorf("with more than --max-games in play, a challenge was %v", end)
	}
}

func boardAndPlies(table *pb.Table) *pb.Table {
	board := proto.CloneOf(table.Board)
	slices.SortFunc(board.Pieces, func(a, b *pb.Piece) int { return strings.Compare(a.Square, b.Square) })
	return &pb.Table{Board: board, Plies: table.Plies}
}

func uciBot(t *testing.T, c cluster) {
	stockfish := gamestest.Program(t, "stockfish")
	bot, token := botAccount(t, c.Nodes()[0], "Fish")
	background(t, botCommand(t, c, token, "--upgrade", "--engine", stockfish, "--move-time", "10ms", "--option", "move overhead=0"))
	person := dial(t, client.Options{}, c.URLs()...)
	if end := invite(t, person, bot, &pb.Setup{Time: &pb.TimeControl{Days: 1}}).End; end != pb.InvitationEnd_INVITATION_END_DECLINED {
		t.Errorf("a correspondence challenge was %v", end)
	}
	for _, variant := range []string{"standard", "chess960"} {
		id := challenge(t, person, bot, &pb.Setup{Variant: variant})
		spar(t, person, id, 2)
		if variant == "chess960" {
			host, _ := c.host(t, &game{table: id})
			host.Kill()
		}
		if table := spar(t, person, id, toTheEnd); !byTheRules(table.State.Result) {
			t.Errorf("%s ended as %v", variant, table.State)
		}
	}
}

func botRefusals(t *testing.T, c cluster) {
	stockfish := gamestest.Program(t, "stockfish")
	_, token := botAccount(t, c.Nodes()[0], "Person")
	wild := call[pb.Seated](t, only(t, c.Nodes()[0]), &pb.CreateTable{Setup: &pb.Setup{Variant: "wild"}}).Table
	for _, refusal := range []struct{ token, args, want string }{
		{"", "--engine builtin", "ROOKERY_TOKEN"},
		{"rk_wrong", "--engine builtin", "token"},
		{token, "--engine builtin", "--upgrade"},
		{token, "--engine builtin --elo 1500", "--level"},
		{token, "--engine no-such-engine", "not found"},
		{token, "--engine " + stockfish + " --option Treads=2", `no option "Treads"`},
		{token, "--engine " + stockfish + " --upgrade --table " + wild, "does not play wild"},
	} {
		_, said, err := run(t, append([]string{"bot", "--url", c.URLs()[0], "--token", refusal.token}, strings.Fields(refusal.args)...)...)
		if err == nil || !strings.Contains(said, refusal.want) {
			t.Errorf("%s: %v, %q; want a failure that says %q", refusal.args, err, said, refusal.want)
		}
	}
}

func followedRoom(t *testing.T, c cluster) {
	voter, spectator := only(t, c.Nodes()[0]), only(t, c.Nodes()[1])
	id := call[pb.RoomCreated](t, voter, &pb.CreateRoom{StartsInMs: 2000, DurationMs: 4000, WindowMs: 1000}).Room
	team := call[pb.Voter](t, voter, &pb.JoinRoom{Room: id}).Team
	var chosen []string
	choose := func(_ context.Context, room *pb.Room) (string, error) {
		if room.Round.Team != team || len(room.Moves) != int(room.Round.Round)-1 {
			t.Errorf("asked to vote in %v", room)
		}
		chosen = append(chosen, slices.Max(room.Round.Legal))
		return slices.Max(room.Round.Legal), nil
	}
	if _, err := client.Vote(deadline(t), spectator, id, choose); pb.CodeOf(err) != pb.Code_CODE_NOT_JOINED {
		t.Errorf("a spectator's votes ended with %v", err)
	}
	room, err := client.Vote(deadline(t), voter, id, choose)
	check(t, err)
	if last := call[pb.Voter](t, voter, &pb.GetVoter{Room: id}); !room.Finished || !slices.Contains(chosen, last.Move) {
		t.Errorf("chose %v, and the room has %v", chosen, last)
	}
}
