package table_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/code"
	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/listing"
	"example.com/rookery/actors/quick"
	"example.com/rookery/actors/table"
	"example.com/rookery/games/engine"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	second = time.Second
	ms     = time.Millisecond
	day    = 24 * time.Hour

	draw    = pb.OfferKind_OFFER_KIND_DRAW
	rematch = pb.OfferKind_OFFER_KIND_REMATCH
)

// The players, in the order of their seats.
var names = []string{"ann", "bob", "cat", "dan"}

var (
	me   = &pb.Sitter{Me: true}
	easy = &pb.Sitter{Computer: &pb.Computer{Level: pb.Level_LEVEL_EASY}}
)

var noStockfish table.Engines

// club is a world with tables and their indexes.
type club struct {
	*hosttest.World
	t    testing.TB
	made int
}

func newClub(t testing.TB, engines table.Engines) *club {
	engines.BuiltIn = engine.NewPool(1, 1)
	return &club{t: t, World: hosttest.New(t, table.Kind(table.Config{}, engines), code.Kind(), quick.Kind(), listing.Kind(),
		hosttest.Mailbox(address.PlayerKind))}
}

// script runs a test as it stands, and again with every actor reloaded for each
// turn and every message delivered twice.
func script(t *testing.T, name string, run func(c *club)) {
	t.Helper()
	for _, forgetful := range []bool{false, true} {
		t.Run(fmt.Sprintf("%s/forgetful=%v", name, forgetful), func(t *testing.T) {
			t.Parallel()
			c := newClub(t, noStockfish)
			c.Forgetful = forgetful
			run(c)
		})
	}
}

// leftovers lists the stored actors, but for the players' mailboxes and the event feed.
func (c *club) leftovers() []actor.ID {
	return slices.DeleteFunc(c.Actors(""), func(id actor.ID) bool { return id.Kind == address.PlayerKind || id.Kind == address.EventFeedKind })
}

// equal compares two values as they print.
func (c *club) equal(what string, got, want any) {
	c.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		c.t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func (c *club) refuses(want pb.Code, player string, to actor.ID, request proto.Message) {
	c.t.Helper()
	before := c.Commits()
	if _, err := c.Ask(player, to, request); pb.CodeOf(err) != want {
		c.t.Fatalf("%s sent %s {%v}: got %v, want %v", player, proto.MessageName(request).Name(), request, err, want)
	}
	c.equal("commits for a refusal", c.Commits()-before, 0)
}

// game is one table, with a spectator whose updates are checked against each
// snapshot that the test looks at.
type game struct {
	*club
	id        actor.ID
	spectator *hosttest.Watcher
	watching  map[string]*hosttest.Watcher
	known     *pb.Table
	applied   int
}

func tableID(name string) actor.ID { return address.Table(name) }

func (c *club) at(name string) *game {
	c.t.Helper()
	g := &game{club: c, id: tableID(name), watching: map[string]*hosttest.Watcher{}}
	g.spectator = g.watch("spectator")
	return g
}

// create has Ann make a table, and watch it.
func (c *club) create(request *pb.CreateTable) *game {
	c.t.Helper()
	c.made++
	g := c.at(c.Must("ann", tableID(fmt.Sprint("t", c.made)), request).(*pb.Seated).Table)
	g.watch("ann")
	return g
}

// people starts a game with a person in each seat.
func (c *club) people(setup *pb.Setup) *game {
	c.t.Helper()
	g := c.create(&pb.CreateTable{Setup: setup})
	for _, player := range names[1:len(g.view().Seats)] {
		g.watch(player)
		g.do(player, &pb.JoinTable{})
	}
	return g
}

// underWay is a game of chess between people in which both sides have moved.
func (c *club) underWay() *game {
	c.t.Helper()
	g := c.people(nil)
	g.play("a2a3 a7a6")
	return g
}

func variant(id string) *pb.Setup { return &pb.Setup{Variant: id} }

func timed(base, increment time.Duration) *pb.Setup {
	return &pb.Setup{Time: &pb.TimeControl{BaseMs: uint32(base / ms), IncrementMs: uint32(increment / ms)}}
}

func untimed(id string) *pb.Setup { return &pb.Setup{Variant: id, Time: &pb.TimeControl{}} }

func (g *game) watch(player string) *hosttest.Watcher {
	g.t.Helper()
	watcher, err := g.Watch(player, g.id)
	if err != nil {
		g.t.Fatal(err)
	}
	g.watching[player] = watcher
	return watcher
}

func (g *game) leave(player string) { g.watching[player].Leave() }

func (g *game) do(player string, request proto.Message) proto.Message {
	g.t.Helper()
	return g.Must(player, g.id, request)
}

func (g *game) refuse(want pb.Code, player string, request proto.Message) {
	g.t.Helper()
	g.refuses(want, player, g.id, request)
}

// play has whoever is on turn make each action.
func (g *game) play(actions string) {
	g.t.Helper()
	for action := range strings.FieldsSeq(actions) {
		known := g.follow()
		g.do(known.Seats[known.State.Position.Turn].Player, &pb.Move{Ply: known.State.Ply, Action: action})
	}
}

// playAny makes the first legal move, so many times.
func (g *game) playAny(plies int) {
	g.t.Helper()
	for range plies {
		g.play(g.follow().State.Position.Legal[0])
	}
}

// follow is all that a client does: it applies the updates to its Table.
func (g *game) follow() *pb.Table {
	for _, update := range g.spectator.Updates[g.applied:] {
		switch update := update.(type) {
		case *pb.Table:
			g.known = proto.CloneOf(update)
		case *pb.TableChanged:
			g.known.Seats, g.known.State = update.Seats, update.State
		case *pb.Moved:
			g.known.Plies, g.known.State = append(g.known.Plies, update.Ply), update.State
			for _, change := range update.Changes {
				board := g.known.Board
				board.Pieces = slices.DeleteFunc(board.Pieces, func(p *pb.Piece) bool { return p.Square == change.Square })
				if change.Kind != "" {
					board.Pieces = append(board.Pieces, change)
				}
			}
		}
	}
	g.applied = len(g.spectator.Updates)
	return g.known
}

// view returns a fresh snapshot, having checked that the updates led to the
// same, but for the times that have been counting down since.
func (g *game) view() *pb.Table {
	g.t.Helper()
	view := g.View("spectator", g.id).(*pb.Table)
	fresh, followed := tidy(view), tidy(g.follow())
	fresh.State.Clock, followed.State.Clock = nil, nil
	if !proto.Equal(fresh, followed) {
		g.t.Fatalf("the snapshot is\n%v\nbut the updates led to\n%v", fresh, followed)
	}
	return view
}

func tidy(view *pb.Table) *pb.Table {
	view = proto.CloneOf(view)
	slices.SortFunc(view.Board.Pieces, func(a, b *pb.Piece) int { return strings.Compare(a.Square, b.Square) })
	return view
}

func (g *game) state() *pb.TableState {
	g.t.Helper()
	return g.view().State
}

func (g *game) clock() *pb.Clock {
	g.t.Helper()
	return g.state().Clock
}

// stands checks the outcome so far: "waiting", "playing", "cancelled: why" or
// "[winners] reason".
func (g *game) stands(want string) {
	g.t.Helper()
	state := g.state()
	got := strings.ToLower(strings.TrimPrefix(state.Phase.String(), "PHASE_"))
	if state.Cancelled != "" {
		got += ": " + state.Cancelled
	}
	if r := state.Result; r != nil && state.Phase == pb.Phase_PHASE_FINISHED {
		got = fmt.Sprint(r.Winners, " ", r.Reason)
	}
	g.equal("the game", got, want)
}

// becomes checks that the outcome changes at just that time from now.
func (g *game) becomes(want string, after time.Duration) {
	g.t.Helper()
	phase := g.state().Phase
	g.Advance(after - ms)
	g.equal("the phase a moment early", g.state().Phase, phase)
	g.Advance(ms)
	g.stands(want)
}

func (g *game) actions() string {
	g.t.Helper()
	var all []string
	for _, ply := range g.view().Plies {
		all = append(all, ply.Action)
	}
	return strings.Join(all, " ")
}

func (g *game) private(player string) *pb.Private {
	return hosttest.Last[*pb.Private](g.watching[player].Notices)
}

func (g *game) holders() (players []string) {
	g.t.Helper()
	for _, seat := range g.view().Seats {
		switch {
		case seat.Computer != nil:
			players = append(players, seat.Engine+":"+strings.TrimPrefix(seat.Computer.Level.String(), "LEVEL_"))
		case seat.Player == "":
			players = append(players, "-")
		default:
			players = append(players, seat.Player)
		}
	}
	return players
}
