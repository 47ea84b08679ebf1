package tournament

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/code"
	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/names"
	"example.com/rookery/actors/player"
	"example.com/rookery/actors/rating"
	"example.com/rookery/actors/reports"
	"example.com/rookery/actors/revocations"
	"example.com/rookery/actors/table"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

var field = strings.Fields("ann bob cat dan eve fay gus hal ivy")

// hall is a world with the real kinds around one event. Its methods do what a
// gateway would. Everyone starts with 500 tokens, and seeds follow the entries.
type hall struct {
	*hosttest.World
	t       testing.TB
	id      actor.ID
	entered int32
}

func kinds(config Config) []machine.Kind {
	return []machine.Kind{
		Kind(config), AgendaKind(config), TimetableKind(), code.Kind(), revocations.Kind(),
		table.Kind(table.Config{}, table.Engines{}), player.Kind(player.Config{}), names.Kind(), reports.Kind(), rating.Kind(rating.Config{}),
		hosttest.Mailbox(address.LadderKind), hosttest.Mailbox(address.ListingKind), hosttest.Mailbox(address.SeekerKind),
		hosttest.Mailbox(address.ReviewKind),
	}
}

func newHall(t testing.TB, players int) *hall {
	h := &hall{t: t, id: eventID("event"), World: hosttest.New(t, kinds(Config{})...)}
	h.signUp(field[:players]...)
	return h
}

// inHall runs a script as it stands, and again in a forgetful world.
func inHall(t *testing.T, players int, run func(h *hall)) {
	t.Parallel()
	for _, forgetful := range []bool{false, true} {
		t.Run(fmt.Sprintf("forgetful=%v", forgetful), func(t *testing.T) {
			h := newHall(t, players)
			h.Forgetful = forgetful
			run(h)
			h.Audit()
		})
	}
}

// crashing runs a flow once for each of its commits, with the leader dying
// there, before and after it lands. The books are audited after every commit.
func crashing(t *testing.T, players int, prepare, flow func(h *hall)) {
	t.Parallel()
	run := func(t *testing.T, crash int, landing bool) int {
		h := newHall(t, players)
		prepare(h)
		before := h.Commits()
		h.AfterCommit = func() {
			// Those before the crash are the same as in the run without one.
			if h.Commits()-before >= crash-1 {
				h.Audit()
			}
		}
		h.CrashAt(crash, landing)
		flow(h)
		return h.Commits() - before
	}
	for n := range run(t, 0, false) {
		for _, landing := range []bool{false, true} {
			t.Run(fmt.Sprintf("commit %d/landing=%v", n+1, landing), func(t *testing.T) { run(t, n+1, landing) })
		}
	}
}

func (h *hall) equal(what string, got, want any) {
	h.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		h.t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func (h *hall) refused(want pb.Code, err error) {
	h.t.Helper()
	if pb.CodeOf(err) != want {
		h.t.Fatalf("got %v, want %v", err, want)
	}
}

func (h *hall) try(who string, to actor.ID, request proto.Message) error {
	_, err := h.Ask(who, to, request)
	return err
}

func (h *hall) signUp(players ...string) {
	for _, who := range players {
		h.Must(who, playerID(who), &nodev1.OpenAccount{Nickname: who, CodeHash: []byte(who)})
	}
}

func swissOf(rounds uint32) *pb.TournamentTerms {
	return &pb.TournamentTerms{Format: swissFormat, Rounds: rounds, Fee: 100}
}

func arenaOf(length time.Duration) *pb.TournamentTerms {
	return &pb.TournamentTerms{Format: arenaFormat, LengthMs: millis(length), Fee: 100}
}

func knockoutOf(size uint32) *pb.TournamentTerms {
	return &pb.TournamentTerms{Format: sitAndGo, Size: size, Fee: 100}
}

// open announces an event that starts in a minute, and enters players.
func (h *hall) open(terms *pb.TournamentTerms, players ...string) {
	h.Must("", h.id, &adminv1.OpenTournamentRequest{Terms: terms, StartsInMs: 60_000})
	h.enter(players...)
}

// begin runs up to the first games, and follows a queue's players to their event.
func (h *hall) begin(terms *pb.TournamentTerms, players int) {
	h.open(terms, field[:players]...)
	if terms.Format == sitAndGo {
		h.id = eventID(h.me("ann").Prompts[0].Tournament.Tournament)
	} else {
		h.Advance(time.Minute)
	}
}

func (h *hall) enter(players ...string) {
	h.t.Helper()
	for _, who := range players {
		h.equal(who+"'s entry", h.join(who), nil)
	}
}

func (h *hall) standing(who string) *nodev1.Standing {
	return h.Must(who, playerID(who), &nodev1.GetStanding{}).(*nodev1.Standing)
}

func (h *hall) join(who string) error {
	h.entered++
	ratings := &pb.Ratings{Speeds: []*pb.Rating{{Speed: pb.Speed_SPEED_BLITZ, Value: 2000 - h.entered}}}
	request := sure(anypb.New(&nodev1.Vouched{Ratings: ratings}))
	price, err := h.Ask(who, h.id, &nodev1.GetPrice{Request: request, Standing: h.standing(who)})
	if err != nil {
		return err
	}
	pending, err := h.Ask(who, playerID(who), &nodev1.Pay{Target: h.id.String(), Request: request, Price: price.(*nodev1.Price)})
	if err != nil {
		return err
	}
	return h.try(who, playerID(who), &nodev1.Await{Number: pending.(*nodev1.Pending).Number})
}

func (h *hall) me(who string) *pb.Me  { return h.Must(who, playerID(who), &pb.GetMe{}).(*pb.Me) }
func (h *hall) event() *pb.Tournament { return h.View("guest", h.id).(*pb.Tournament) }

func (h *hall) leave(players ...string) {
	for _, who := range players {
		h.Must(who, h.id, &pb.LeaveTournament{})
	}
}

func (h *hall) wallets(want ...int64) {
	h.t.Helper()
	var got []int64
	for _, who := range field[:len(want)] {
		got = append(got, h.me(who).Wallet.Earned)
	}
	h.equal("wallets", got, want)
}

func (h *hall) standings() []*pb.Entrant {
	return h.Must("guest", h.id, &pb.GetStandings{}).(*pb.Standings).Entrants
}

func (h *hall) scores() string {
	var scores []string
	for _, line := range h.standings() {
		scores = append(scores, fmt.Sprint(line.Player, " ", line.Points))
	}
	return strings.Join(scores, ", ")
}

func (h *hall) games() []*pb.TournamentGame {
	return h.Must("guest", h.id, &pb.ListTournamentGames{Limit: 200}).(*pb.TournamentGames).Games
}

func (h *hall) inPlay() []*pb.TournamentGame {
	return slices.DeleteFunc(h.games(), func(g *pb.TournamentGame) bool { return g.Result != noResult })
}

// tableOf finds a player's one game as they would, in their own stream.
func (h *hall) tableOf(who string) actor.ID {
	h.t.Helper()
	running := h.me(who).Running
	h.equal(who+"'s games", len(running), 1)
	h.equal("its tournament", running[0].Tournament, h.id.Name)
	return tableID(running[0].Table)
}

func (h *hall) resign(players ...string) {
	h.t.Helper()
	for _, who := range players {
		at := h.tableOf(who)
		h.playTo(2, at)
		h.Must(who, at, &pb.Resign{})
	}
}

// quietMoves end no game.
var quietMoves = strings.Fields("a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6 e2e3 e7e6 f2f3 f7f6 g2g3 g7g6 h2h3 h7h6 a3a4 a6a5 b3b4 b6b5 h3h4")

// playTo brings a game in play to a length.
func (h *hall) playTo(plies int, at actor.ID) {
	h.t.Helper()
	view := h.View("guest", at).(*pb.Table)
	for ply := int(view.State.Ply); ply < plies && view.State.Phase == pb.Phase_PHASE_PLAYING; ply++ {
		h.Must(view.Seats[ply%2].Player, at, &pb.Move{Ply: uint32(ply), Action: quietMoves[ply]})
	}
}

// draw has both sides of a game agree to one that counts.
func (h *hall) draw(who string) { h.drawAfter(len(quietMoves), who) }

func (h *hall) drawAfter(plies int, who string) {
	at := h.tableOf(who)
	h.playTo(plies, at)
	for _, s := range h.View(who, at).(*pb.Table).Seats {
		h.Must(s.Player, at, &pb.MakeOffer{Kind: pb.OfferKind_OFFER_KIND_DRAW})
	}
}

// favouritesWin ends the games in play, and waits for the next.
func (h *hall) favouritesWin(wait time.Duration) {
	for _, g := range h.inPlay() {
		h.resign(max(g.White, g.Black))
	}
	h.Advance(wait)
}
