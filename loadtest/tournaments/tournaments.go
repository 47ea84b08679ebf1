// Package tournaments is the load test in which people pay to play in Sit & Gos,
// an Arena and a Swiss, all at once.
package tournaments

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"example.com/rookery/loadtest"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	fee         = 25
	swissRounds = 5
	// fewestPlayers fills each kind of event.
	fewestPlayers = 48
	// entryTime is what each player adds to the wait before the start. It is at
	// least entryFactor times as long as they took to sign up.
	entryTime   = 8 * time.Millisecond
	entryFactor = 4
)

// Config holds the scenario's settings.
type Config struct {
	// Players is the number of accounts, each with a socket.
	Players int
	// Pace is the mean time that a player takes over a move.
	Pace time.Duration
}

type scenario struct {
	config  Config
	run     *loadtest.Run
	players []*entrant
	// The events that the operator opened.
	arena, swiss, four, eight *pb.Tournament
	// lastEntry is when the queues are given up.
	lastEntry time.Time

	// inPlay counts the players at a table, by format.
	inPlay [4]atomic.Int64
	struck int64
}

// New returns the scenario.
func New(config Config) (loadtest.Scenario, error) {
	switch {
	case config.Players < fewestPlayers:
		return nil, fmt.Errorf("--players must be at least %d, not %d", fewestPlayers, config.Players)
	case config.Pace <= 0:
		return nil, fmt.Errorf("--pace must be positive, not %v", config.Pace)
	}
	return &scenario{config: config}, nil
}

func (s *scenario) Prepare(ctx context.Context, run *loadtest.Run) error {
	s.run = run
	if err := run.Audit(ctx); err != nil {
		return err
	}
	clients, err := run.Connect(ctx, s.config.Players)
	if err != nil {
		return err
	}
	s.players = make([]*entrant, len(clients))
	began := time.Now()
	err = loadtest.Each(ctx, len(clients), func(ctx context.Context, i int) error {
		s.players[i] = &entrant{scenario: s, client: clients[i], random: run.Random(i)}
		return s.players[i].arrive(ctx)
	})
	if err != nil {
		return err
	}
	return s.openEvents(ctx, time.Second+max(entryTime*time.Duration(len(clients)), entryFactor*time.Since(began)))
}

func (s *scenario) openEvents(ctx context.Context, notice time.Duration) (err error) {
	length := max(s.run.Duration*2/3, 5*time.Second)
	s.lastEntry = time.Now().Add(length)
	open := func(terms *pb.TournamentTerms) *pb.Tournament {
		terms.Fee = fee
		opened, failure := s.run.Admin().OpenTournament(ctx, &adminv1.OpenTournamentRequest{Terms: terms, StartsInMs: uint32(notice.Milliseconds())})
		err = cmp.Or(err, failure)
		return opened.GetTournament()
	}
	s.four = open(&pb.TournamentTerms{Format: sitAndGo, Size: 4})
	s.eight = open(&pb.TournamentTerms{Format: sitAndGo, Size: 8})
	s.arena = open(&pb.TournamentTerms{Format: arenaFormat, LengthMs: uint32(length.Milliseconds())})
	s.swiss = open(&pb.TournamentTerms{Format: swissFormat, Rounds: swissRounds, BreakMs: 200})
	return err
}

// eventFor gives a third of the players to each format, as far as a Swiss has room.
func (s *scenario) eventFor(i int) *pb.Tournament {
	if i >= 3000 {
		return s.arena
	}
	return [...]*pb.Tournament{s.four, s.arena, s.swiss, s.eight, s.arena, s.swiss}[i%6]
}

func (s *scenario) Play(ctx context.Context) {
	var players sync.WaitGroup
	for i, p := range s.players {
		players.Go(func() {
			if err := p.play(ctx, s.eventFor(i)); err != nil {
				s.run.Error(fmt.Errorf("player %s: %w", p.client.Player(), err))
			}
		})
	}
	players.Wait()
}

func (s *scenario) Target() string { return "tournament/" + s.swiss.Id }

// MidPlay waits for games in every format.
func (s *scenario) MidPlay() bool {
	knockouts, inArena, inSwiss := s.inPlay[sitAndGo].Load(), s.inPlay[arenaFormat].Load(), s.inPlay[swissFormat].Load()
	s.struck = knockouts + inArena + inSwiss
	return min(knockouts, inArena, inSwiss) > 0
}
