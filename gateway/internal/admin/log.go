package admin

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"connectrpc.com/connect"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/clock"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

const (
	// staffVersion is the cluster version that brought named tokens, the log and the desk.
	staffVersion = 2
	// briefWait is how long a call waits for the log when it can go on without it.
	briefWait = time.Second
	// backlogLimit bounds the entries that wait in memory for the log.
	backlogLimit = 4096
)

// Log writes a gateway's admin actions to the cluster's log.
type Log struct {
	actors  rpc.Client
	version func() uint32
	clock   *clock.Clock
	local   *slog.Logger
	backlog chan *nodev1.RecordAction
}

// NewLog returns a log that needs [Log.Run]. What the cluster cannot take at once also goes to local.
func NewLog(actors rpc.Client, version func() uint32, c *clock.Clock, local *slog.Logger) *Log {
	return &Log{actors: actors, version: version, clock: c, local: local, backlog: make(chan *nodev1.RecordAction, backlogLimit)}
}

// Run writes the entries that are late, until ctx ends.
func (l *Log) Run(ctx context.Context) {
	for {
		select {
		case entry := <-l.backlog:
			for l.write(ctx, entry, rpc.Timeout) != nil {
				if !clock.Sleep(ctx, time.Second) {
					return
				}
			}
		case <-ctx.Done():
			return
		}
	}
}

// available refuses what a node of the first release would not understand.
func (l *Log) available() error {
	if l.version() < staffVersion {
		return connect.NewError(connect.CodeFailedPrecondition, errors.New("this needs cluster version 2; finish upgrading every node first"))
	}
	return nil
}

func (l *Log) write(ctx context.Context, entry *nodev1.RecordAction, wait time.Duration) error {
	if err := l.available(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	_, err := l.actors.Command(ctx, address.AdminLog(), nil, entry)
	return err
}

// begin logs an action that is about to be done. Its error forbids the action.
func (l *Log) begin(ctx context.Context, entry *nodev1.RecordAction, urgent bool) error {
	if urgent || l.available() != nil {
		if err := l.write(ctx, entry, briefWait); err != nil {
			l.note("an admin action goes ahead of the admin log", entry)
		}
	} else if err := l.write(ctx, entry, rpc.Timeout); err != nil {
		return unavailable(fmt.Errorf("nothing was done, since the admin log cannot be written: %w", err))
	}
	return nil
}

// end logs an action's outcome, now or later, even if its caller has gone.
func (l *Log) end(ctx context.Context, entry *nodev1.RecordAction) {
	if l.write(context.WithoutCancel(ctx), entry, briefWait) == nil {
		return
	}
	l.note("an admin action waits for the admin log", entry)
	select {
	case l.backlog <- entry:
	default:
		l.local.Error("an admin action is lost to the admin log, since too many wait")
	}
}

func (l *Log) note(what string, entry *nodev1.RecordAction) {
	a := entry.Action
	l.local.Warn(what, "who", a.Who, "action", a.Action, "subject", a.Subject, "reason", a.Reason, "details", a.Details, "outcome", a.Outcome.String())
}
