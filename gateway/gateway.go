// Package gateway is a node's edge: the WebSocket protocol for clients, and
// the API for operators. It holds no state that matters, so a client may lose
// one gateway and carry on at another.
package gateway

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"example.com/rookery/cluster"
	"example.com/rookery/gateway/internal/wire"
	"example.com/rookery/gateway/web"
	"example.com/rookery/internal/admission"
	"example.com/rookery/internal/rawtcp"
	"example.com/rookery/internal/sched"
)

// Config holds a gateway's limits. Start from [DefaultConfig].
type Config struct {
	// Origins are the hosts, or patterns such as *.example.com, whose pages may
	// connect, beside the cluster's own.
	Origins []string
	// Heartbeat is how often a socket is pinged. Three in silence drop it.
	Heartbeat time.Duration
	// RequestRate is how many requests a socket may make in a second.
	RequestRate int
	// CreateRate is how many tables and rooms an address may make in a minute.
	CreateRate int
	// SignUpRate, RecoveryRate and ReportRate are how many of those an address
	// may try in an hour.
	SignUpRate, RecoveryRate, ReportRate int
	// ReviewRate is how many reviews an address may start in an hour.
	ReviewRate int
	// MaxSockets and SocketsPerAddress bound the open sockets.
	MaxSockets, SocketsPerAddress int
	// MaxWatches is how many streams one socket may watch.
	MaxWatches int
	// Proxies are those before this node, and the country limit.
	Proxies Proxies

	Log     *slog.Logger
	Metrics prometheus.Registerer
}

// DefaultConfig returns the limits that suit a public server.
func DefaultConfig() Config {
	return Config{
		Heartbeat: 10 * time.Second, RequestRate: 50, CreateRate: 600,
		SignUpRate: 60, RecoveryRate: 30, ReportRate: 30, ReviewRate: 60,
		MaxSockets: 100_000, SocketsPerAddress: 10_000, MaxWatches: 32,
		Log: slog.Default(),
	}
}

// Check reports a setting that cannot work.
func (c Config) Check() error {
	if c.Heartbeat < 100*time.Millisecond {
		return errors.New("--heartbeat must be at least 100ms")
	}
	for flag, limit := range map[string]int{
		"request-rate": c.RequestRate, "create-rate": c.CreateRate, "max-sockets": c.MaxSockets,
		"sockets-per-address": c.SocketsPerAddress, "max-watches": c.MaxWatches,
		"signup-rate": c.SignUpRate, "recovery-rate": c.RecoveryRate, "report-rate": c.ReportRate, "review-rate": c.ReviewRate,
	} {
		if limit < 1 {
			return fmt.Errorf("--%s must be at least 1", flag)
		}
	}
	for _, origin := range c.Origins {
		if _, err := path.Match(origin, ""); err != nil {
			return fmt.Errorf("--origin %q: %w", origin, err)
		}
	}
	return c.Proxies.check()
}

// outputLimit bounds the bytes that wait for all sockets together.
const outputLimit = 256 << 20

// Gateway serves one node's clients.
type Gateway struct {
	config    Config
	node      *cluster.Node
	metrics   metrics
	scheduler *sched.Scheduler
	poller    *rawtcp.Poller
	ctx       context.Context
	cancel    func()

	addresses addresses
	deadlines deadlines
	output    wire.Budget
	hub       hub
	polls     polls
	door      *door
	uploads   *admission.Gate // the files that are being read

	mu      sync.Mutex
	sockets map[*socket]struct{}

	sendingAway sync.Mutex
}

// New returns a gateway to a node's cluster.
func New(node *cluster.Node, c Config) *Gateway {
	c.MaxSockets = min(c.MaxSockets, socketsAllowed())
	g := &Gateway{config: c, node: node, metrics: newMetrics(c.Metrics), sockets: map[*socket]struct{}{}}
	g.ctx, g.cancel = context.WithCancel(context.Background())
	g.scheduler, g.poller = node.Scheduler(), &rawtcp.Poller{Queue: node.Scheduler().Clients.Queue}
	g.addresses = addresses{config: &g.config, known: map[addressKey]*address{}}
	g.deadlines.parent, g.output.Size = g.ctx, outputLimit
	g.metrics.measureOutput(&g.output)
	g.door = newDoor(node.Load(), g.metrics.shed)
	g.uploads = &admission.Gate{Gauge: node.Load(), Widest: uploadsAtOnce, Narrowest: uploadsWhenBusy, Halving: strained}
	g.hub = hub{gateway: g, streams: map[cluster.ID]*stream{}}
	g.polls = polls{gateway: g, waiting: map[string][]ballot{}}
	go g.keepAlive()
	go g.followService()
	go g.followRevocations()
	go g.countParked()
	return g
}

func (g *Gateway) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /ws", g.accept)
	mux.HandleFunc("POST /pgn", g.upload)
	mux.Handle("GET /", g.door.guardPages(web.Handler(g.node.Sites)))
	handleProbes(mux, g.node)
	return mux
}

func handleProbes(mux *http.ServeMux, node *cluster.Node) {
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if err := node.Ready(); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ready")
	})
}

// Close sends every client on to another node, and gives up their requests.
func (g *Gateway) Close() {
	g.cancel()
	g.SendAway()
}

func (g *Gateway) allSockets() []*socket {
	g.mu.Lock()
	defer g.mu.Unlock()
	all := make([]*socket, 0, len(g.sockets))
	for s := range g.sockets {
		all = append(all, s)
	}
	return all
}

// origins admits the pages of every node, since a client moves between them.
func (g *Gateway) origins() []string {
	patterns := slices.Clone(g.config.Origins)
	for _, sibling := range g.node.Sites() {
		if u, err := url.Parse(sibling); err == nil {
			patterns = append(patterns, literal.Replace(u.Host))
		}
	}
	return patterns
}

// literal keeps the brackets of an IPv6 host from being read as a pattern.
var literal = strings.NewReplacer("[", `\[`, "]", `\]`)
