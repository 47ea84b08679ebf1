package main

import (
	"time"

	"github.com/spf13/pflag"

	"example.com/rookery/gateway"
	"example.com/rookery/internal/setting"
)

func (s *settings) bindGateway(f *pflag.FlagSet) {
	s.gateway = gateway.DefaultConfig()
	g := &s.gateway
	f.Var(texts{values: &g.Origins, parse: setting.Origin}, "origin", "`hosts` whose pages may connect, beside the cluster's own, such as *.example.com")
	f.StringVar(&s.webStockfish, "web-stockfish", "", "`folder` of the Stockfish that browsers run, from make stockfish, or \"none\" (default: web-stockfish, beside the program)")
	f.DurationVar(&g.Heartbeat, "heartbeat", g.Heartbeat, "time between pings of a socket; three in silence drop it")
	f.IntVar(&g.RequestRate, "request-rate", g.RequestRate, "requests that a socket may make in a second")
	f.IntVar(&g.CreateRate, "create-rate", g.CreateRate, "tables, rooms, seeks and tries at a code that an address may make in a minute")
	f.IntVar(&g.SignUpRate, "signup-rate", g.SignUpRate, "sign-ups that an address may try in an hour")
	f.IntVar(&g.RecoveryRate, "recovery-rate", g.RecoveryRate, "recovery codes that an address may try in an hour")
	f.IntVar(&g.ReportRate, "report-rate", g.ReportRate, "reports that an address may make in an hour")
	f.IntVar(&g.MaxSockets, "max-sockets", g.MaxSockets, "sockets that this node takes")
	f.IntVar(&g.SocketsPerAddress, "sockets-per-address", g.SocketsPerAddress, "sockets that it takes from one address")
	f.IntVar(&g.MaxWatches, "max-watches", g.MaxWatches, "streams that a socket may watch")
	f.Var(texts{values: &g.Proxies.Trusted}, "trusted-proxies", "`addresses` or networks whose X-Forwarded-For and country header are believed")
	// By default nginx shuns a server for 10 s, and counts in whole seconds.
	f.DurationVar(&s.proxyCooldown, "proxy-cooldown", 11*time.Second, "time for which the other nodes with this --public-url must have been up before this one stops; 0 for no wait")
	f.Var(word{&g.Proxies.CountryHeader, setting.Header}, "country-header", "`header` in which a trusted proxy gives the client's country")
	f.Var(countries{texts{&g.Proxies.Countries, setting.Country}}, "countries", "two-letter `codes` of the countries where people may play each other (default all)")
}
