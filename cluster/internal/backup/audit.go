package backup

import (
	"context"
	"fmt"

	"example.com/rookery/cluster/audit"
	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/runtime"
	"example.com/rookery/internal/actor"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// surveyPage is how many actors a leader inspects for one request.
const surveyPage = 500

// Audit counts every token in the cluster at a new cut.
func (co *Coordinator) Audit(ctx context.Context) (report *adminv1.AuditResponse, err error) {
	for range cutTries {
		var c cut
		if c, err = co.newCut(ctx); err != nil {
			return nil, err
		}
		if report, err = audit.Run(ctx, c); err == nil {
			return report, nil
		}
	}
	return nil, err
}

func (c cut) survey(ctx context.Context, g persistence.Group, survey *peer.Survey) (*peer.Surveyed, error) {
	survey.Cut = c.number
	reply, err := c.ask(ctx, g, &peer.Request{Body: &peer.Request_Survey{Survey: survey}})
	if failure := reply.GetSurveyed().GetFailure(); failure != "" {
		err = fmt.Errorf("shard %d: %s", g, failure)
	}
	return reply.GetSurveyed(), err
}

// Survey implements audit.Cut.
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

// Received implements audit.Cut.
func (c cut) Received(ctx context.Context, name string, senders []string) (map[string]uint64, error) {
	id, err := actor.ParseID(name)
	if err != nil {
		return nil, err
	}
	page, err := c.survey(ctx, persistence.GroupOf(id, c.shards), &peer.Survey{Kind: id.Kind, Name: id.Name, Senders: senders})
	if err != nil {
		return nil, err
	}
	return page.Books[0].Received, nil
}

// ServeSurvey is the leader's side of an audit.
func (co *Coordinator) ServeSurvey(s *runtime.Shard, request *peer.Request) *peer.Reply {
	survey := request.GetSurvey()
	page, from := &peer.Surveyed{}, actor.ID{Kind: survey.Kind, Name: survey.Name}
	err := s.Leader.ReadCut(survey.Cut, func(reader persistence.Reader) error {
		inspect := func(id actor.ID) {
			if books := co.Activator.Inspect(runtime.Archive(reader, id), survey.Senders); books != nil {
				page.Books = append(page.Books, books)
			}
		}
		if len(survey.Senders) > 0 {
			inspect(from)
			return nil
		}
		left := surveyPage
		return reader.Actors(s.Leader.Group, from, func(id actor.ID) bool {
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
	return &peer.Reply{Body: &peer.Reply_Surveyed{Surveyed: page}}
}
