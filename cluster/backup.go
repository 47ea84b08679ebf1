package cluster

import (
	"context"
	"fmt"
	"io"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/persistence"
)

// holdEvery is how often a backup that is making progress renews its cut. One
// that has stalled lets the cut expire.
const holdEvery = persistence.CutTTL / 6

// Backup writes an archive of the whole cluster as it stands at a new cut.
func (n *Node) Backup(ctx context.Context, to io.Writer) error {
	c, err := n.holdNewCut(ctx)
	if err != nil {
		return err
	}
	held := time.Now()
	cluster, _ := n.store.Cluster()
	manifest := persistence.Manifest{Cluster: cluster, Shards: c.shards, Taken: held, Release: n.config.Release}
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

func (n *Node) holdNewCut(ctx context.Context) (c cut, err error) {
	for range cutTries {
		if c, err = n.newCut(ctx); err != nil {
			return c, err
		}
		// After the shards, so that it has every key and version that they rely on.
		request := &peer.Request{Body: &peer.Request_MakeCut{MakeCut: &peer.MakeCut{Cut: c.number}}}
		if _, err = c.ask(ctx, persistence.DirectoryGroup, request); err != nil {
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

// export is the leader's side.
func (s *shard) export(request *peer.Request, export *peer.Export) {
	if export.Hold && s.reign.HoldCut(export.Cut) != nil {
		s.node.reply(request, &peer.Reply{})
		return
	}
	exported := &peer.Exported{}
	err := s.reign.ReadCut(export.Cut, func(reader persistence.Reader) (err error) {
		if !export.Hold {
			exported.Page, exported.Next, err = reader.Page(s.group, export.From)
		}
		return err
	})
	if err != nil {
		exported.Failure = err.Error()
	}
	s.node.reply(request, &peer.Reply{Body: &peer.Reply_Exported{Exported: exported}})
}
