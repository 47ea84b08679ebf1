package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/spf13/cobra"

	"example.com/rookery/actors"
	"example.com/rookery/cluster"
	"example.com/rookery/gateway"
	"example.com/rookery/gateway/web"
	"example.com/rookery/internal/clock"
)

// wallClock is nil, for the node's default, unless a build with faults sets it wrong.
var wallClock *clock.Clock

func serveCommand() *cobra.Command {
	var s settings
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Run a node",
		Long:    "Run a node. Every flag is also a variable: --public-url is ROOKERY_PUBLIC_URL.",
		Args:    cobra.NoArgs,
		PreRunE: fromEnvironment,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := s.check(); err != nil {
				return err
			}
			s.cluster.ShardsChosen = cmd.Flags().Changed("shards")
			log := slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: s.logLevel}))
			for {
				err := serve(cmd.Context(), s, log)
				// The pause paces a node that fails to set its data aside.
				if !errors.Is(err, cluster.ErrRebuild) || !clock.Sleep(cmd.Context(), time.Second) {
					return err
				}
				log.Warn("starting again", "why", err)
			}
		},
	}
	s.bind(cmd)
	return cmd
}

func serve(ctx context.Context, s settings, log *slog.Logger) (err error) {
	if s.gateway.WebStockfish, err = web.LoadStockfish(s.webStockfish); err != nil {
		return fmt.Errorf("--web-stockfish: %w", err)
	}
	public, err := s.trust.public.listen(s.listen)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	defer public.Close()
	admin, err := s.trust.admin.listen(s.admin)
	if err != nil {
		return fmt.Errorf("--admin: %w", err)
	}
	defer admin.Close()
	if s.cluster.URL, err = s.socketURL(public.Addr()); err != nil {
		return err
	}
	s.gateway.SocketURL = s.cluster.URL

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	metrics := prometheus.NewRegistry()
	metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	s.trust.public.report(metrics, "listen")
	s.trust.admin.report(metrics, "admin")
	s.actors.Log, s.cluster.Log, s.gateway.Log = log, log, log
	s.actors.Metrics, s.cluster.Metrics, s.gateway.Metrics = metrics, metrics, metrics

	s.cluster.Clock = wallClock
	kinds, stopEngines, err := actors.Start(s.actors)
	if err != nil {
		return err
	}
	defer stopEngines()
	s.cluster.Actors, s.cluster.Release, s.cluster.Engine = kinds, release(), s.actors.Engine()
	node, err := cluster.Start(s.cluster)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, node.Close()) }()
	go s.trust.follow(ctx, node, log)
	edge := gateway.New(node, s.gateway)
	defer edge.Close()

	failed := make(chan error, 2)
	run := func(listener net.Listener, server *http.Server) *http.Server {
		go func() { failed <- server.Serve(listener) }()
		return server
	}
	defer run(admin, edge.AdminServer(s.adminToken, metrics)).Close()
	defer run(public, edge.Server()).Close()
	log.Info("serving", "release", release(), "url", s.cluster.URL, "cluster", s.cluster.Listen, "admin", admin.Addr().String(),
		"offline_play", web.PlaysOnDevice(), "web_stockfish", s.gateway.WebStockfish.Found())

	select {
	case <-ctx.Done():
		leave(node, edge, s.proxyCooldown, log)
		return nil
	case <-node.Failed():
		if errors.Is(node.Err(), cluster.ErrRetired) {
			log.Info("stopping", "why", node.Err())
			return nil
		} else if errors.Is(node.Err(), cluster.ErrRebuild) {
			node.HandOver()
			edge.SendAway()
		}
		return node.Err()
	case err := <-failed:
		return err
	}
}

// returnTime is for clients that were sent away to reconnect through a load balancer.
const returnTime = time.Second

// leave moves a node's work and clients to the others. A load balancer bars a node
// whose port it finds closed, so behind one it takes care not to have them all barred.
func leave(node *cluster.Node, edge *gateway.Gateway, cooldown time.Duration, log *slog.Logger) {
	wait, balanced := node.Cooldown(cooldown)
	if wait > 0 {
		log.Info("serving on, until the proxy trusts a node that has just started", "for", wait)
		time.Sleep(wait)
	}
	log.Info("stopping")
	node.HandOver()
	edge.SendAway()
	if balanced {
		time.Sleep(returnTime) // Some come back here, and must get a 503.
	}
	node.HandOver() // in case an election has given it more
}
