// Package tournament is the actor that runs one event: it takes entries into
// escrow, opens tables on any node, hears their results and pays the prizes.
// The formats are the pure packages under internal. The agenda lists the public
// events, and the timetable opens the official ones.
//
// The methods that take a *machine.Turn decide, and change the event only by
// emitting events, which apply.go carries out.
package tournament

import (
	"cmp"
	"fmt"
	"runtime"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/tournament/internal/stored"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	blank     = pb.TournamentPhase_TOURNAMENT_PHASE_UNSPECIFIED
	open      = pb.TournamentPhase_TOURNAMENT_PHASE_OPEN
	running   = pb.TournamentPhase_TOURNAMENT_PHASE_RUNNING
	finished  = pb.TournamentPhase_TOURNAMENT_PHASE_FINISHED
	cancelled = pb.TournamentPhase_TOURNAMENT_PHASE_CANCELLED

	sitAndGo    = pb.TournamentFormat_TOURNAMENT_FORMAT_SIT_AND_GO
	arenaFormat = pb.TournamentFormat_TOURNAMENT_FORMAT_ARENA
	swissFormat = pb.TournamentFormat_TOURNAMENT_FORMAT_SWISS

	noResult = pb.TournamentResult_TOURNAMENT_RESULT_UNSPECIFIED

	invalid    = pb.Code_CODE_INVALID
	notOffered = pb.Code_CODE_NOT_OFFERED
)

// Kind describes tournaments to the host.
func Kind(config Config) machine.Kind {
	config = config.filled()
	// Half the processors at most pair Swiss rounds, however many are due.
	pairers := make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1))
	return machine.Kind{Name: address.TournamentKind, Event: &stored.Event{}, Open: func(name string, snapshot []byte) (machine.Machine, error) {
		ev := &event{State: &stored.State{}, name: name, config: &config, pairers: pairers}
		err := proto.Unmarshal(snapshot, ev.State)
		ev.index()
		for _, b := range ev.Boards {
			if !b.Settled {
				ev.inPlay++
			}
		}
		return ev, err
	}}
}

type event struct {
	*stored.State
	name    string
	config  *Config
	pairers chan struct{}

	// These follow from the state.
	numbers map[string]uint32
	inPlay  uint32
	ranked  []*pb.Entrant // nil until the standings are next needed
}

func (ev *event) index() {
	ev.numbers = make(map[string]uint32, len(ev.Entrants))
	for i, e := range ev.Entrants {
		ev.numbers[e.Player] = uint32(i)
	}
}

// entrant returns a player's record, or nil.
func (ev *event) entrant(player string) *stored.Entrant {
	if i, ok := ev.numbers[player]; ok {
		return ev.Entrants[i]
	}
	return nil
}

func (ev *event) Snapshot() proto.Message     { return ev.State }
func (ev *event) Dead() bool                  { return ev.State.Dead }
func (ev *event) terms() *pb.TournamentTerms  { return ev.Charter.GetTerms() }
func (ev *event) rules() *stored.Rules        { return cmp.Or(ev.Charter.GetRules(), usualRules) }
func (ev *event) format() pb.TournamentFormat { return ev.terms().GetFormat() }
func (ev *event) over() bool                  { return ev.Phase == finished || ev.Phase == cancelled }

func (ev *event) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	switch c := command.(type) {
	case *nodev1.Vouched:
		return ev.create(t, c)
	case *adminv1.OpenTournamentRequest:
		return ev.openOfficial(t, c)
	case *stored.Found:
		ev.found(t, c)
		return nil, nil
	case *nodev1.Standing:
		mind(t, c)
		return nil, nil
	}
	if ev.Phase == blank {
		return nil, ev.missing()
	}
	switch c := command.(type) {
	case *nodev1.GetPrice:
		_, price, err := ev.quote(t, c.Request, c.Standing)
		return &nodev1.Price{Tokens: price}, err
	case *mail.Entry:
		return nil, ev.enter(t, c)
	case *pb.LeaveTournament:
		return ev.leave(t)
	case *pb.PauseTournament:
		return ev.pause(t, c.Paused)
	case *pb.StartTournament:
		return nil, ev.startByHost(t)
	case *pb.CancelTournament:
		return nil, ev.cancelByHost(t)
	case *adminv1.CancelTournamentRequest:
		return &adminv1.CancelTournamentResponse{}, ev.cancelByOperator(t)
	case *pb.GetTournament:
		return ev.View(t.Now), nil
	case *pb.GetStandings:
		return ev.standingsPage(c)
	case *pb.ListTournamentGames:
		return ev.gamesPage(t, c)
	case *nodev1.GetField:
		return ev.field()
	case *nodev1.WriteTrf:
		return ev.trf(c.Names)
	}
	return nil, ev.hear(t, command)
}

// hear decides a letter, or the outcome of a pairing.
func (ev *event) hear(t *machine.Turn, news proto.Message) error {
	switch news := news.(type) {
	case *mail.GameResult:
		return ev.takeResult(t, news)
	case *mail.StillPlaying:
		return ev.takeResult(t, &mail.GameResult{})
	case *mail.EntrantGone:
		ev.expel(t, t.From.Name)
	case *stored.Paired:
		ev.pair(t, news)
	case *stored.Ended:
		ev.finish(t, news)
	case *stored.CloseQueue:
		return ev.cancelByOperator(t)
	case *mail.CodeGranted:
		t.Emit(&stored.Coded{Code: t.From.Name, Granted: true})
	case *nodev1.Bounce:
		switch {
		case news.Letter.MessageIs(&mail.ShowPrompt{}):
			// The player has too many, or is gone. Their games still reach them.
		case !news.Letter.MessageIs(&mail.ClaimCode{}):
			return fmt.Errorf("%s refused a %s: %s", t.From, news.Letter.MessageName(), news.Error.GetMessage())
		case !ev.over():
			ev.claimCode(t)
		}
	default:
		return machine.ErrUnknown
	}
	return nil
}

func (ev *event) missing() error {
	return pb.Code_CODE_NOT_FOUND.Errorf("there is no tournament %q", ev.name)
}

var errOver = pb.Code_CODE_FINISHED.Errorf("the tournament is over")

func playerID(player string) actor.ID { return address.Player(player) }
func eventID(name string) actor.ID    { return address.Tournament(name) }

// sure is for what can fail only if the stored events are not a tournament,
// which has to stop it.
func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
