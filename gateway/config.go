package gateway

import (
	"errors"
	"fmt"
	"log/slog"
	"path"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"example.com/rookery/gateway/web"

	"example.com/rookery/gateway/internal/proxy"
)

// Config holds a gateway's limits. Start from [DefaultConfig].
type Config struct {
	// Origins are the hosts, or patterns such as *.example.com, whose pages may
	// connect, beside the cluster's own.
	Origins []string
	// SocketURL is where clients are sent. Its path leads to the sockets, as /ws always does.
	SocketURL string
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
	// WebStockfish is served to browsers, for play on the device.
	WebStockfish web.Stockfish
	// Site is the operator's name and pages, as the browser client shows them.
	Site web.Site

	Log     *slog.Logger
	Metrics prometheus.Registerer
}

// Proxies says which proxies to trust about a client's address and country.
type Proxies struct {
	// Trusted are the addresses or networks of the proxies before this node.
	// Headers from anyone else are ignored.
	Trusted []string
	// CountryHeader is where a trusted proxy puts the client's country.
	CountryHeader string
	// Countries are the two-letter codes of those from which people may play each
	// other. With none there is no limit.
	Countries []string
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
	return proxy.Config(c.Proxies).Check()
}
