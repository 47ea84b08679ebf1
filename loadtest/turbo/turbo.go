// Package turbo is the load test in which a crowd plays one Turbo Live event.
// Worker processes hold the clients, and pass on all that those are told; the
// load test works the whole event out again from that.
package turbo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// The event starts after doorTime, and entryFactor times as long as the crowd
	// took to connect and sign up, which shows how fast these machines are.
	doorTime    = time.Second
	entryFactor = 3
	// price is the entry to a paid event. A new account can afford every top-up.
	price = 30
	// Lines are dropped or stalled this many times in a run, by turns.
	troubles = 4

	// These are a room's own limits.
	minWindow, maxWindow = 200 * time.Millisecond, time.Minute
	maxPage              = 100
	// minVoters fill two teams.
	minVoters = 4
)

// MaxLength is that of the longest event.
const MaxLength = 30 * time.Minute

// Config holds the scenario's settings.
type Config struct {
	Voters, Spectators int
	// Window is the time to vote on each move.
	Window time.Duration
	// Paid makes the voters accounts, who pay to enter and to top up.
	Paid bool
	// Length is the event's, and by default the run's Duration.
	Length time.Duration
	// Troubled says that faults go on all through it, so any round may be excused.
	// The crowd may miss the news of an extension, and the servers' times may be wrong.
	Troubled bool
}

type scenario struct {
	config Config
	run    *loadtest.Run
	room   string
	reader *client.Client
	crew   *crew
	joined chan error
	// unfinished is why the crowd did not see the event through.
	unfinished error

	mu     sync.Mutex
	ledger *ledger
}

// New returns the scenario.
func New(config Config) (loadtest.Scenario, error) {
	switch {
	case config.Voters < minVoters:
		return nil, fmt.Errorf("--voters must be at least %d, not %d", minVoters, config.Voters)
	case config.Spectators < 0:
		return nil, fmt.Errorf("--spectators must be at least 0, not %d", config.Spectators)
	case config.Window < minWindow || config.Window > maxWindow:
		return nil, fmt.Errorf("--window must be %v to %v, not %v", minWindow, maxWindow, config.Window)
	}
	return &scenario{config: config}, nil
}

// Prepare returns as the first round opens.
func (s *scenario) Prepare(ctx context.Context, run *loadtest.Run) error {
	s.config.Length = cmp.Or(s.config.Length, run.Duration)
	if s.config.Length < s.config.Window || s.config.Length > MaxLength {
		return fmt.Errorf("--duration must be from one --window (%v) to %v, not %v", s.config.Window, MaxLength, s.config.Length)
	}
	s.run = run
	if s.config.Paid && run.Admin() == nil {
		return errors.New("only an operator can open a paid event, so --paid with --url needs --admin")
	}
	if err := s.audit(ctx); err != nil {
		return err
	}
	took, err := s.connect(ctx)
	if err != nil {
		return err
	}
	startsIn := doorTime + entryFactor*took
	if err := s.open(ctx, startsIn); err != nil {
		return fmt.Errorf("opening the room: %w", err)
	}
	opened := time.Now()
	run.Logf("joining room %s, which starts in %.1fs", s.room, startsIn.Seconds())
	// Any who are not in by the start enter late.
	joining, fail := context.WithCancelCause(ctx)
	s.joined = make(chan error, 1)
	go func() {
		err := s.crew.take(ctx, order{Step: stepJoin, Room: s.room})
		if err == nil {
			run.Logf("all are in after %.1fs", time.Since(opened).Seconds())
		} else {
			fail(err)
		}
		s.joined <- err
	}()
	defer fail(nil)
	loadtest.Sleep(joining, opened.Add(startsIn))
	return context.Cause(joining)
}

// audit counts the cluster's tokens, if there is an admin API to ask.
func (s *scenario) audit(ctx context.Context) error {
	if s.run.Admin() == nil {
		return nil
	}
	return s.run.Audit(ctx)
}

func (s *scenario) connect(ctx context.Context) (took time.Duration, err error) {
	readers, err := s.run.Connect(ctx, 1)
	if err != nil {
		return 0, err
	}
	sockets := s.config.Voters + s.config.Spectators
	workers, program, site, err := s.run.Spread(sockets)
	if err != nil {
		return 0, err
	}
	s.reader, s.ledger = readers[0], newLedger(s.config)
	if s.crew, err = hire(program, s.run.Dialer(), workers, s.hear); err != nil {
		return 0, err
	}
	s.run.AtEnd(s.crew.dismiss)
	s.run.Logf("connecting a crowd of %d (worker processes: %d)", sockets, workers)
	began := time.Now()
	err = s.crew.take(ctx, order{Step: stepConnect, Part: part{Config: s.config, Site: site}})
	return time.Since(began), err
}

// open makes the room: as any guest may if it is free, or else as the operator.
func (s *scenario) open(ctx context.Context, startsIn time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, loadtest.Patience)
	defer cancel()
	wait, duration, window := uint32(startsIn.Milliseconds()), uint32(s.config.Length.Milliseconds()), uint32(s.config.Window.Milliseconds())
	if s.config.Paid {
		opened, err := s.run.Admin().OpenTurboEvent(ctx, &adminv1.OpenTurboEventRequest{
			StartsInMs: wait, Terms: &adminv1.TurboTerms{DurationMs: duration, WindowMs: window, Entry: price},
		})
		s.room = opened.GetRoom()
		return err
	}
	var created pb.RoomCreated
	err := s.reader.Call(ctx, &pb.CreateRoom{StartsInMs: wait, DurationMs: duration, WindowMs: window}, &created)
	s.room = created.Room
	return err
}

func (s *scenario) hear(n news) {
	for _, v := range n.Votes {
		s.run.AckedAfter(v.Latency)
	}
	for _, t := range n.TopUps {
		s.run.AckedAfter(t.Latency)
	}
	for _, text := range n.Errors {
		s.run.Error(errors.New(text))
	}
	if n.Stall > 0 {
		s.run.Waited(time.Now().Add(-n.Stall))
	}
	s.run.Lagged(n.Lag)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, round := range s.ledger.add(n) {
		s.run.Mark("round %d was extended", round)
	}
}

func (s *scenario) Play(ctx context.Context) {
	// An outage may lengthen the event, and then it has to be settled.
	ctx, cancel := context.WithTimeoutCause(ctx, s.config.Length+s.config.Window+2*loadtest.Patience,
		errors.New("not every client saw the event end and be settled"))
	var beside sync.WaitGroup
	beside.Go(func() { s.disturb(ctx) })
	if s.unfinished = <-s.joined; s.unfinished == nil {
		s.unfinished = s.crew.take(ctx, order{Step: stepFinish})
	}
	cancel()
	beside.Wait()
}

// disturb has some lines fail now and then.
func (s *scenario) disturb(ctx context.Context) {
	began, random := time.Now(), s.run.Random(-1)
	sockets := s.config.Voters + s.config.Spectators
	for i := range troubles {
		if !loadtest.Sleep(ctx, began.Add(s.config.Length*time.Duration(i+1)/(troubles+1))) {
			return
		}
		t := trouble{Drop: i%2 == 0, First: random.IntN(min(troubleOdds, sockets))}
		if s.crew.send(order{Trouble: t}) != nil {
			return // The step fails too, and says why.
		}
		lines, fate := (sockets-t.First+troubleOdds-1)/troubleOdds, "stalled"
		if t.Drop {
			fate = "dropped"
		}
		s.run.Mark("%s %d of the connections", fate, lines)
		s.mu.Lock()
		s.ledger.troubled[fate] += lines
		s.mu.Unlock()
	}
}

func (s *scenario) Target() string { return "room/" + s.room }

func (s *scenario) MidPlay() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ledger.aim(time.Now())
}

func (s *scenario) Verify(ctx context.Context) loadtest.Findings {
	if s.unfinished != nil {
		// Votes are still on their way, so a recount would find faults that are none.
		s.run.Error(s.unfinished)
		return loadtest.Findings{}
	}
	var held holdings
	err := s.crew.take(ctx, order{Step: stepRead})
	if err == nil {
		held, err = s.read(ctx)
	}
	if err := errors.Join(err, s.audit(ctx)); err != nil {
		s.run.Error(err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	v := s.ledger.check(held)
	for _, fault := range v.faults {
		s.run.Error(fault)
	}
	v.Figures = append(v.Figures, loadtest.Figure{Name: "workers", Value: len(s.crew.pipes)})
	return v.Findings
}

// read returns the room and all its standings, as a new spectator finds them.
func (s *scenario) read(ctx context.Context) (holdings, error) {
	watching, cancel := context.WithTimeout(ctx, loadtest.Patience)
	defer cancel()
	stream, err := s.reader.Watch(watching, s.Target())
	if err != nil {
		return holdings{}, fmt.Errorf("reading the room: %w", err)
	}
	defer stream.Close()
	event, err := stream.Next(watching)
	room, ok := event.Body.(*pb.Room)
	if !ok {
		return holdings{}, errors.Join(errors.New("the room's stream did not begin with a snapshot"), err)
	}
	var places []*pb.RoomPlace
	for more := true; more; {
		var page pb.RoomStandings
		paging, cancel := context.WithTimeout(ctx, loadtest.Patience)
		err := s.reader.Call(paging, &pb.GetRoomStandings{Room: s.room, Offset: uint32(len(places)), Limit: maxPage}, &page)
		if cancel(); err != nil {
			return holdings{}, fmt.Errorf("reading the standings: %w", err)
		}
		places = append(places, page.Places...)
		more = len(page.Places) > 0 && len(places) < int(page.Players)
	}
	return holdings{room, places}, nil
}
