package witness

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/chaos/check"
	"example.com/rookery/loadtest/internal/testbed"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// giveUp is shorter than many faults, so that some outcomes stay unknown.
	giveUp = 1500 * time.Millisecond
	// One write in resendOdds has its reply lost, and is resent to another node.
	resendOdds = 6
)

// session is one of the clients that race for a table or a wallet.
type session struct {
	*client.Client
	scenario *Scenario
	number   int
	random   *rand.Rand
	deaf     atomic.Bool  // the next thing that the socket hears breaks it
	dialled  atomic.Int64 // when it last opened a socket, from Began
}

// dial opens a session at the node with this number, if that is up.
func (s *Scenario) dial(ctx context.Context, random *rand.Rand, number, node int, token string) (_ *session, err error) {
	ctx, cancel := context.WithTimeout(ctx, loadtest.Patience)
	defer cancel()
	c := &session{scenario: s, number: number, random: rand.New(rand.NewPCG(random.Uint64(), 0))}
	urls := testbed.URLs(s.Cluster)
	node %= len(urls)
	c.Client, err = client.Dial(ctx, slices.Concat(urls[node:], urls[:node]), client.Options{
		Token: token, HTTPClient: &http.Client{Transport: &http.Transport{DialContext: c.connect, DisableKeepAlives: true}},
	})
	return c, err
}

// gather opens sessions on successive nodes, for so many new guests in turn.
func (s *Scenario) gather(ctx context.Context, random *rand.Rand, count, guests int) (sessions []*session, _ error) {
	first := random.IntN(len(s.Cluster.Nodes()))
	for i := range count {
		token := ""
		if i >= guests {
			token = sessions[i%guests].Token()
		}
		c, err := s.dial(ctx, random, i, first+i, token)
		if err != nil {
			dismiss(sessions)
			return nil, err
		}
		sessions = append(sessions, c)
	}
	return sessions, nil
}

func dismiss(sessions []*session) {
	for _, c := range sessions {
		c.Close()
	}
}

func (c *session) connect(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := c.scenario.Cluster.Dial(ctx, network, address)
	if err != nil {
		return nil, err
	}
	c.dialled.Store(int64(time.Since(c.scenario.Began)))
	return socket{conn, &c.deaf}, nil
}

type socket struct {
	net.Conn
	deaf *atomic.Bool
}

func (s socket) Read(into []byte) (int, error) {
	count, err := s.Conn.Read(into)
	if count > 0 && s.deaf.CompareAndSwap(true, false) {
		return 0, errors.New("the reply was lost on purpose")
	}
	return count, err
}

// mayLoseReply now and then has the next request sent twice.
func (c *session) mayLoseReply() { c.deaf.Store(c.random.IntN(resendOdds) == 0) }

// patience is how long a request waits in play.
func (s *Scenario) patience() time.Duration {
	if s.Patient {
		return loadtest.Patience
	}
	return giveUp
}

// timed makes a request for a history.
func (s *Scenario) timed(ctx context.Context, number int, limit time.Duration, request func(context.Context) error) check.Call {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	call := check.Call{Client: number, Began: time.Since(s.Began)}
	err := request(ctx)
	call.Ended = time.Since(s.Began)
	if err == nil {
		call.Outcome = check.Done
	} else if pb.CodeOf(err) != pb.Code_CODE_UNSPECIFIED {
		call.Outcome = check.Refused
	}
	return call
}

// write is timed for a request that changes something. Its latency is left
// out of the report if the session itself lost the reply.
func (c *session) write(ctx context.Context, request func(context.Context) error) check.Call {
	sound := !c.deaf.Load()
	call := c.scenario.timed(ctx, c.number, c.scenario.patience(), request)
	if c.deaf.Store(false); sound && call.Outcome == check.Done {
		c.scenario.run.AckedAfter(call.Ended - call.Began)
	}
	return call
}
