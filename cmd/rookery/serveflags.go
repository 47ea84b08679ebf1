package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/rookery/actors"
	"example.com/rookery/cluster"
	"example.com/rookery/gateway"
	"example.com/rookery/internal/setting"
)

// settings are everything that `rookery serve` can be told.
type settings struct {
	listen, admin, adminToken string
	webStockfish              string
	proxyCooldown             time.Duration
	logLevel                  slog.Level
	trust                     trust
	site                      site
	cluster                   cluster.Config
	gateway                   gateway.Config
	actors                    actors.Config
}

// areas are the headings of `serve --help` and of docs/settings.md.
var areas = []struct {
	title string
	bind  func(*settings, *pflag.FlagSet)
}{
	{"Node", (*settings).bindNode},
	{"Trust", (*settings).bindTrust},
	{"Clients", (*settings).bindGateway},
	{"The site", (*settings).bindSite},
	{"Tables", (*settings).bindTables},
	{"The computer", (*settings).bindComputer},
	{"Game review", (*settings).bindReview},
	{"Finding a game", (*settings).bindPairing},
	{"Players", (*settings).bindPlayers},
	{"Ratings", (*settings).bindRatings},
	{"Tournaments", (*settings).bindTournaments},
	{"Turbo Live", (*settings).bindTurbo},
}

// bind gives a command the flags of every area, and help that keeps them apart.
func (s *settings) bind(cmd *cobra.Command) {
	var help strings.Builder
	for _, area := range areas {
		flags := s.flagsOf(area.bind)
		cmd.Flags().AddFlagSet(flags)
		fmt.Fprintf(&help, "\n%s:\n%s", area.title, flags.FlagUsagesWrapped(helpWidth))
	}
	cmd.SetUsageFunc(func(cmd *cobra.Command) error {
		_, err := fmt.Fprintf(cmd.OutOrStderr(), "Usage:\n  %s\n%s", cmd.UseLine(), &help)
		return err
	})
}

const helpWidth = 120

func (s *settings) flagsOf(bind func(*settings, *pflag.FlagSet)) *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SortFlags = false
	bind(s, flags)
	return flags
}

func (s *settings) check() error {
	s.applySite()
	if err := s.readTrust(); err != nil {
		return err
	}
	admin, err := net.ResolveTCPAddr("tcp", s.admin)
	switch {
	case err != nil:
		return fmt.Errorf("--admin: %w", err)
	case !admin.IP.IsLoopback() && s.adminToken == "":
		return fmt.Errorf("--admin %s is open to other machines, so it needs --admin-token or --admin-token-file", s.admin)
	case s.cluster.Dir == "":
		return errors.New("--data must name a folder")
	case s.proxyCooldown < 0:
		return errors.New("--proxy-cooldown cannot be negative")
	case s.cluster.LogEntries < 1:
		return errors.New("--log-entries must be at least 1")
	}
	return cmp.Or(s.gateway.Check(), s.actors.Check())
}

// socketURL is the address to which clients are sent.
func (s *settings) socketURL(listening net.Addr) (string, error) {
	if s.cluster.URL != "" {
		return s.cluster.URL, nil
	}
	host, port, _ := net.SplitHostPort(listening.String())
	if net.ParseIP(host).IsUnspecified() {
		host, _, _ = net.SplitHostPort(cmp.Or(s.cluster.Advertise, s.cluster.Listen))
	}
	scheme := "ws://"
	if s.trust.public.given() {
		scheme = "wss://"
	}
	return setting.SocketURL(scheme + net.JoinHostPort(cmp.Or(host, "localhost"), port))
}
