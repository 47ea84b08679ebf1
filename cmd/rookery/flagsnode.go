package main

import (
	"log/slog"
	"time"

	"github.com/spf13/pflag"

	"example.com/rookery/cluster"
	"example.com/rookery/internal/setting"
)

func (s *settings) bindNode(f *pflag.FlagSet) {
	c := &s.cluster
	f.StringVar(&c.Dir, "data", "rookery-data", "`folder` for this node's data")
	c.MinFreeDisk = 512 << 20
	f.Var((*size)(&c.MinFreeDisk), "min-free-disk", "free space below which no new game starts, such as 2GiB; 0 for no check")
	f.Var(trimmed(&s.listen, "127.0.0.1:8080"), "listen", "`address` for clients")
	f.Var(word{&c.URL, setting.SocketURL}, "public-url", "`URL` by which clients reach this node (default ws://LISTEN/ws)")
	f.Var(trimmed(&c.Listen, "127.0.0.1:7070"), "cluster", "`address` for other nodes")
	f.Var(trimmed(&c.Advertise, ""), "advertise", "`address` by which other nodes reach this one (default --cluster)")
	f.Var(texts{values: &c.Join}, "join", "cluster `addresses` of other nodes; with none, an empty node founds a cluster")
	f.IntVar(&c.Expect, "expect", 0, "empty nodes that must meet to found a cluster, and replicas that readiness waits for")
	f.Var(trimmed(&c.Zone, ""), "zone", "`name` of the rack or zone that this node shares with others; a shard's replicas go to different ones")
	f.DurationVar(&c.ConfirmWait, "confirm-wait", cluster.DefaultConfirmWait, "time for which a starting node waits for absent members to confirm that its data is current")
	f.DurationVar(&c.ReplaceAfter, "replace-after", 10*time.Minute, "time for which a node may be down before others take its replicas; 0 for ever")
	f.IntVar(&c.Shards, "shards", 16, "shards of a cluster that this node founds")
	f.IntVar(&c.LogEntries, "log-entries", 4096, "Raft entries that a shard keeps for a node that lags")
	f.BoolVar(&c.HoldVersion, "hold-version", false, "keep the cluster's version from rising, so that an upgrade can still be undone")
	f.Var(trimmed(&s.admin, "127.0.0.1:9080"), "admin", "`address` for operators and metrics")
	f.TextVar(&s.logLevel, "log-level", slog.LevelInfo, "`level` of the log: debug, info, warn or error")
}
