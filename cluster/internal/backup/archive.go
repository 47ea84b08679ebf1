package backup

import (
	"context"
	"fmt"
	"io"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/runtime"
	"example.com/rookery/persistence"
)

// holdEvery is how often a backup that is making progress renews its cut. One
// that has stalled lets the cut expire.
const holdEvery = persistence.CutTTL / 6

// Backup writes an archive of the whole cluster as it stands at a new cut.
func (co *Coordinator) Backup(ctx context.Context, to io.Writer) error {
	c, err := co.holdNewCut(ctx)
	if err != nil {
		return err
	}
	held := time.Now()
	cluster, _ := co.Store.Cluster()
	manifest := persistence.Manifest{Cluster: cluster, Shards: c.shards, Taken: co.Clock.Wall(), Release: co.Release}
	return persistence.WriteArchive(to, manifest, func(g persistence.Group, from []byte) (page, next []byte, _ error) {
		if time.Since(held) > holdEvery {
			if err := c.hold(ctx); err != nil {
				return nil, nil, err
			}
			held = time.Now()
		}
		exported, err := c.export(ctx, g, &peer.Export{From: from})
		return exported.GetPage(), exported.GetNext(), err
	})
}

func (co *Coordinator) holdNewCut(ctx context.Context) (c cut, err error) {
	for range cutTries {
		if c, err = co.newCut(ctx); err != nil {
			return c, err
		}
		// The directory goes last, so that it has every key and version that the shards rely on.
		if _, err = c.take(ctx, persistence.DirectoryGroup); err != nil {
			return c, err
		}
		if err = c.hold(ctx); err == nil {
			break
		}
	}
	return c, err
}

func (c cut) hold(ctx context.Context) error {
	var all errgroup.Group
	for g := range persistence.Group(c.shards + 1) {
		all.Go(func() error {
			_, err := c.export(ctx, g, &peer.Export{Hold: true})
			return err
		})
	}
	return all.Wait()
}

func (c cut) export(ctx context.Context, g persistence.Group, export *peer.Export) (*peer.Exported, error) {
	export.Cut = c.number
	reply, err := c.ask(ctx, g, &peer.Request{Body: &peer.Request_Export{Export: export}})
	if failure := reply.GetExported().GetFailure(); failure != "" {
		err = fmt.Errorf("shard %d: %s", g, failure)
	}
	return reply.GetExported(), err
}

// ServeExport is the leader's side of Backup.
func (*Coordinator) ServeExport(s *runtime.Shard, request *peer.Request) *peer.Reply {
	export := request.GetExport()
	if export.Hold && s.Leader.HoldCut(export.Cut) != nil {
		return nil
	}
	exported := &peer.Exported{}
	err := s.Leader.ReadCut(export.Cut, func(reader persistence.Reader) (err error) {
		if !export.Hold {
			exported.Page, exported.Next, err = reader.Page(s.Leader.Group, export.From)
		}
		return err
	})
	if err != nil {
		exported.Failure = err.Error()
	}
	return &peer.Reply{Body: &peer.Reply_Exported{Exported: exported}}
}
