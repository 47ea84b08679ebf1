// Package backfill has every stored table send its game to its players again, once
// in a cluster's life. That gives accounts back the games that they dropped under
// cluster version 1. It is a gateway's work because an actor cannot list others.
package backfill

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/policy"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// Each table stays in memory for a minute, so the pace bounds that as well as the work.
const (
	pageSize  = 50
	pagePause = 250 * time.Millisecond
	idlePause = time.Second
)

// Store lists the actors that are stored.
type Store interface {
	ListActors(ctx context.Context, r *adminv1.ListActorsRequest) (*adminv1.ListActorsResponse, error)
}

// Backfill is one gateway's part in the work.
type Backfill struct {
	// Version reads the cluster's.
	Version func() uint32
	Store   Store
	Actors  rpc.Client
	// Name is one that no other gateway has.
	Name string
	Log  *slog.Logger
}

// Run returns when the backfill is done, by whichever gateway, or ctx has ended.
func (b Backfill) Run(ctx context.Context) {
	for clock.Sleep(ctx, idlePause) {
		if b.Version() >= policy.EveryGameVersion && b.work(ctx) {
			return
		}
	}
}

// work goes on for as long as this gateway has the lease, and reports whether all is done.
func (b Backfill) work(ctx context.Context) bool {
	var progress *nodev1.BackfillProgress
	for {
		at, err := rpc.As[*nodev1.BackfillProgress](b.command(ctx, address.Backfill(), &nodev1.LeaseBackfill{Holder: b.Name, Progress: progress}))
		if err != nil || at.Done {
			return err == nil
		}
		if progress, err = b.page(ctx, at.After); err != nil {
			if ctx.Err() == nil {
				b.Log.Warn("the backfill of players' games is held up, and will try again", "err", err)
			}
			return false
		}
		if progress.Done {
			b.Log.Info("the backfill of players' games is done")
		} else if !clock.Sleep(ctx, pagePause) {
			return false
		}
	}
}

func (b Backfill) page(ctx context.Context, after string) (*nodev1.BackfillProgress, error) {
	listing, cancel := context.WithTimeout(ctx, rpc.Timeout)
	defer cancel()
	page, err := b.Store.ListActors(listing, &adminv1.ListActorsRequest{Kind: address.TableKind, Stored: true, After: after, Limit: pageSize})
	if err != nil {
		return nil, err
	}
	for _, listed := range page.Actors {
		table, err := actor.ParseID(listed.Actor)
		if err == nil {
			_, err = b.command(ctx, table, &nodev1.ResendGame{})
		}
		// A table that has expired since it was listed had no account in it.
		if err != nil && pb.CodeOf(err) != pb.Code_CODE_NOT_FOUND {
			return nil, fmt.Errorf("%s: %w", listed.Actor, err)
		}
	}
	return &nodev1.BackfillProgress{After: page.Next, Done: page.Next == ""}, nil
}

func (b Backfill) command(ctx context.Context, to actor.ID, command proto.Message) (proto.Message, error) {
	ctx, cancel := context.WithTimeout(ctx, rpc.Timeout)
	defer cancel()
	return b.Actors.Command(ctx, to, nil, command)
}
