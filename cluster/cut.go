package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/rookery/cluster/audit"
	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// A cut is one consistent view of all shards, taken while they run. Mail and
// its acknowledgement carry their shard's last cut, and a shard takes a higher
// one before it acts on them. So at a cut no letter has been received that was
// not yet sent, and none has left an outbox that was not yet received.

const (
	// surveyPage is how many actors a leader inspects for one request.
	surveyPage = 500
	surveyTime = 20 * time.Second
	// cutTries allows for a restart that takes a cut away, or for a shard that
	// skipped it on hearing of a later one.
	cutTries = 5
)

// Audit counts every token in the cluster at a new cut.
func (n *Node) Audit(ctx context.Context) (report *adminv1.AuditResponse, err error) {
	for range cutTries {
		var c cut
		if c, err = n.newCut(ctx); err != nil {
			return nil, err
		}
		if report, err = audit.Run(ctx, c); err == nil {
			return report, nil
		}
	}
	return nil, err
}

func (n *Node) newCut(ctx context.Context) (c cut, err error) {
	c.node = n
	if _, c.shards = n.store.Cluster(); c.shards == 0 {
		return c, errors.New("this node has not joined a cluster yet")
	}
	// Cut 0 is no change, and tells how far the shards have come.
	if c.number, err = c.take(ctx); err != nil {
		return c, err
	}
	c.number++
	_, err = c.take(ctx)
	return c, err
}

// cut implements audit.Cut.
type cut struct {
	node   *Node
	shards int
	number uint64
}

// take has every shard take the cut, and returns the highest that any has.
func (c cut) take(ctx context.Context) (uint64, error) {
	var all errgroup.Group
	cuts := make([]uint64, c.shards)
	for i := range cuts {
		all.Go(func() error {
			reply, err := c.ask(ctx, persistence.Group(i+1), &peer.Request{Body: &peer.Request_MakeCut{MakeCut: &peer.MakeCut{Cut: c.number}}})
			cuts[i] = reply.GetCut()
			return err
		})
	}
	err := all.Wait()
	return slices.Max(cuts), err
}

func (c cut) ask(ctx context.Context, g persistence.Group, request *peer.Request) (*peer.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, surveyTime)
	defer cancel()
	return c.node.askLeader(ctx, g, request)
}

func (c cut) survey(ctx context.Context, g persistence.Group, survey *peer.Survey) (*peer.Surveyed, error) {
	survey.Cut = c.number
	reply, err := c.ask(ctx, g, &peer.Request{Body: &peer.Request_Survey{Survey: survey}})
	if failure := reply.GetSurveyed().GetFailure(); failure != "" {
		err = fmt.Errorf("shard %d: %s", g, failure)
	}
	return reply.GetSurveyed(), err
}

func (c cut) Survey(ctx context.Context, visit func(*nodev1.Books)) error {
	for g := 1; g <= c.shards; g++ {
		for page := (&peer.Surveyed{}); ; {
			var err error
			if page, err = c.survey(ctx, persistence.Group(g), &peer.Survey{Kind: page.Kind, Name: page.Name}); err != nil {
				return err
			}
			for _, books := range page.Books {
				visit(books)
			}
			if page.Kind == "" {
				break
			}
		}
	}
	return nil
}

func (c cut) Received(ctx context.Context, actor string, senders []string) (map[string]uint64, error) {
	id, err := ParseID(actor)
	if err != nil {
		return nil, err
	}
	page, err := c.survey(ctx, persistence.GroupOf(id, c.shards), &peer.Survey{Kind: id.Kind, Name: id.Name, Senders: senders})
	if err != nil {
		return nil, err
	}
	return page.Books[0].Received, nil
}

// makeCut and survey are the leader's side.

func (s *shard) makeCut(request *peer.Request, cut uint64) {
	if s.reign.MakeCut(cut) != nil {
		s.node.reply(request, &peer.Reply{})
		return
	}
	s.describe(request)
}

func (s *shard) survey(request *peer.Request, survey *peer.Survey) {
	page, from := &peer.Surveyed{}, ID{Kind: survey.Kind, Name: survey.Name}
	err := s.reign.ReadCut(survey.Cut, func(reader persistence.Reader) error {
		inspect := func(id ID) {
			if books := s.node.config.Actors.Inspect(archive{id, reader}, survey.Senders); books != nil {
				page.Books = append(page.Books, books)
			}
		}
		if len(survey.Senders) > 0 {
			inspect(from)
			return nil
		}
		left := surveyPage
		return reader.Actors(s.group, from, func(id ID) bool {
			inspect(id)
			if left--; left == 0 {
				page.Kind, page.Name = id.Kind, id.Name
			}
			return left > 0
		})
	})
	if err != nil {
		page.Failure = err.Error()
	}
	s.node.reply(request, &peer.Reply{Body: &peer.Reply_Surveyed{Surveyed: page}})
}
