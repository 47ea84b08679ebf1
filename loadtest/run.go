package loadtest

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest/local"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// Patience is how long a client waits for anything before that is an error.
const Patience = 30 * time.Second

const (
	// atOnce bounds the work of Each that is under way.
	atOnce = 64
	// spareFiles are the open files that a load test needs besides its sockets.
	spareFiles = 100
)

// Run is what a scenario has of the frame. It is safe for concurrent use.
type Run struct {
	// Duration is the time in play.
	Duration time.Duration

	urls    []string
	seed    uint64
	cluster *local.Cluster             // nil if the nodes are not ours
	admin   adminv1.AdminServiceClient // nil if they are
	clients []*client.Client
	meter   meter
	audits  audits

	dial     func(ctx context.Context, network, address string) (net.Conn, error)
	binary   string
	killing  bool
	timeline timeline
	atEnd    []func()
	onError  func(error)

	logging  sync.Mutex
	progress io.Writer
}

// Connect returns new guests, spread over the nodes. It is for Prepare, and
// the frame closes them.
func (r *Run) Connect(ctx context.Context, count int) ([]*client.Client, error) {
	before := len(r.clients)
	if need, limit := uint64(before+count+spareFiles), fileLimit(); need > limit {
		return nil, fmt.Errorf("%d clients need %d open files, and this process may have %d: use fewer, or raise `ulimit -n`", before+count, need, limit)
	}
	r.Logf("connecting %d clients", count)
	clients := make([]*client.Client, count)
	err := Each(ctx, count, func(ctx context.Context, i int) (err error) {
		first := (before + i) % len(r.urls)
		clients[i], err = client.Dial(ctx, slices.Concat(r.urls[first:], r.urls[:first]), r.clientOptions())
		return err
	})
	r.clients = append(r.clients, clients...)
	return clients, err
}

func (r *Run) clientOptions() (options client.Options) {
	if r.dial != nil {
		options.HTTPClient = &http.Client{Transport: &http.Transport{DialContext: r.dial, DisableKeepAlives: true}}
	}
	return options
}

// Dialer returns Config.Dial.
func (r *Run) Dialer() func(ctx context.Context, network, address string) (net.Conn, error) {
	return r.dial
}

// AtEnd has the frame call do when the run is over, however it ends. It is for Prepare.
func (r *Run) AtEnd(do func()) { r.atEnd = append(r.atEnd, do) }

// Admin returns the admin API, which is nil for a cluster that was given without
// one. Use it only in Prepare, since its node may be killed later.
func (r *Run) Admin() adminv1.AdminServiceClient {
	if r.cluster != nil {
		return r.cluster.Nodes()[0].API()
	}
	return r.admin
}

// Cluster returns the run's own nodes, or nil if it was given a running cluster.
func (r *Run) Cluster() *local.Cluster { return r.cluster }

func (r *Run) close() {
	for _, do := range r.atEnd {
		do()
	}
	for _, c := range r.clients {
		if c != nil {
			c.Close()
		}
	}
	if r.cluster != nil {
		if err := r.cluster.Close(); err != nil {
			r.Logf("%v", err)
		}
	}
}

// Random returns the generator with this number, the same for the same seed.
func (r *Run) Random(number int) *rand.Rand { return rand.New(rand.NewPCG(r.seed, uint64(number))) }

// Acked records the acknowledgement, just now, of a request that was due then.
func (r *Run) Acked(due time.Time) { r.meter.ack(time.Since(due)) }

// AckedAfter records an acknowledgement that a worker process measured.
func (r *Run) AckedAfter(latency time.Duration) { r.meter.ack(latency) }

// Lagged records how late a process of the load test woke from a sleep.
func (r *Run) Lagged(by time.Duration) { r.meter.lagged(by) }

// OwnLag is the longest that the load test itself has been late.
func (r *Run) OwnLag() time.Duration { return r.meter.read().lag }

// LongestStall is the longest wait so far.
func (r *Run) LongestStall() time.Duration { return r.meter.read().stall }

// Waited records the end, just now, of any other wait for the cluster.
func (r *Run) Waited(due time.Time) { r.meter.wait(time.Since(due)) }

// Error records something that a sound cluster would not have let happen.
func (r *Run) Error(err error) {
	if r.meter.fail(err); r.onError != nil {
		r.onError(err)
	}
}

// Logf writes a line of progress.
func (r *Run) Logf(format string, args ...any) {
	if r.progress != nil {
		r.logging.Lock()
		defer r.logging.Unlock()
		fmt.Fprintf(r.progress, format+"\n", args...)
	}
}

// Each calls do for 0 to count-1, some at a time, each with Patience. It stops
// at the first error.
func Each(ctx context.Context, count int, do func(ctx context.Context, i int) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i := 0; i < count && running.Err() == nil; i++ {
		group.Go(func() error {
			ctx, cancel := context.WithTimeout(running, Patience)
			defer cancel()
			return do(ctx, i)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// Sleep waits until a time, and reports false if ctx ended first.
func Sleep(ctx context.Context, until time.Time) bool {
	select {
	case <-time.After(time.Until(until)):
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}
