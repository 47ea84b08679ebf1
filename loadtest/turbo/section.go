package turbo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/internal/worker"
)

const (
	// newsPause is how long news waits for company.
	newsPause = 20 * time.Millisecond
	// One line in troubleOdds fails at a time, for up to a window and a half.
	troubleOdds    = 50
	longestTrouble = 8 * time.Second
)

// section is the part of the crowd that one worker process plays.
type section struct {
	part
	dial       worker.Dial
	room       string
	members    []*member
	broadcasts client.Broadcasts
	rounds     rounds
	following  sync.WaitGroup

	mu   sync.Mutex
	news news
}

// Work is the life of a worker process, which takes its orders from in and
// writes its news to out. It returns when in ends.
func Work(ctx context.Context, in io.Reader, out io.Writer) error {
	// Nearly all of the heap is sockets, so collecting it often frees little.
	debug.SetGCPercent(300)
	return work(ctx, in, out, nil)
}

func work(ctx context.Context, in io.Reader, out io.Writer, dial worker.Dial) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s, pipe := &section{dial: dial}, worker.NewPipe[order, news](in, out)
	go loadtest.WatchLag(ctx, func(lag time.Duration) { s.tell(func(n *news) { n.Lag = max(n.Lag, lag) }) })
	go func() {
		for loadtest.Sleep(ctx, time.Now().Add(newsPause)) {
			var batch news
			if s.tell(func(n *news) { batch, *n = *n, news{} }); pipe.Send(batch) != nil {
				return
			}
		}
	}()
	for {
		o, err := pipe.Receive()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("a worker takes its orders from `rookery loadtest turbo`: %w", err)
		case o.Step == 0:
			s.disturb(o.Trouble)
		default:
			go s.take(ctx, o)
		}
	}
}

func (s *section) tell(add func(*news)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	add(&s.news)
}

func (s *section) take(ctx context.Context, o order) {
	var err error
	switch o.Step {
	case stepConnect:
		s.part = o.Part
		s.members = make([]*member, (s.Voters+s.Spectators-s.First+s.Of-1)/s.Of)
		err = loadtest.Each(ctx, len(s.members), s.connect)
		context.AfterFunc(ctx, s.disconnect)
	case stepJoin:
		s.room = o.Room
		err = loadtest.Each(ctx, len(s.members), func(joining context.Context, i int) error {
			m := s.members[i]
			if err := m.enter(joining); err != nil {
				return fmt.Errorf("%v, joining the room: %w", m, err)
			}
			s.following.Go(func() { m.follow(ctx) })
			return nil
		})
	case stepFinish:
		s.following.Wait()
	case stepRead:
		arrived := time.Now().Add(loadtest.Patience / 2)
		err = loadtest.Each(ctx, len(s.members), func(ctx context.Context, i int) error { return s.members[i].read(ctx, arrived) })
	}
	s.tell(func(n *news) {
		if n.Done = true; err != nil {
			n.Failure = err.Error()
		}
	})
}

func (s *section) connect(ctx context.Context, i int) (err error) {
	m := &member{section: s, number: s.First + i*s.Of}
	m.line.Number, m.line.Dial, m.random = m.number, s.dial, rand.New(rand.NewPCG(s.Seed, uint64(m.number)))
	m.habits, s.members[i] = newHabits(m.random), m
	first := (i + s.First) % len(s.URLs)
	m.client, err = client.Dial(ctx, slices.Concat(s.URLs[first:], s.URLs[:first]), client.Options{
		HTTPClient: &http.Client{Transport: &m.line}, Broadcasts: &s.broadcasts,
	})
	if err != nil {
		return fmt.Errorf("%v (a node answers 503 when it has all the sockets that its files or --max-sockets allow, and 429 at --sockets-per-address): %w", m, err)
	}
	if s.Paid && m.votes() {
		return loadtest.SignUp(ctx, m.client)
	}
	return nil
}

func (s *section) disconnect() {
	for _, m := range s.members {
		if m != nil && m.client != nil {
			m.client.Close()
		}
	}
}

func (s *section) disturb(t trouble) {
	for _, m := range s.members {
		if m.number%troubleOdds == t.First {
			m.disturb(t.Drop)
		}
	}
}
