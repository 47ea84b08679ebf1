// Package inspect lists and describes actors for an operator.
package inspect

import (
	"cmp"
	"context"
	"slices"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/rpc"
	"example.com/rookery/cluster/internal/runtime"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/grain"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

const (
	defaultPage, maxPage = 50, 500
	// scanLimit bounds the stored actors that a leader passes over for one
	// request. Keys are in order of slot, so a kind has no range of its own.
	scanLimit = 20_000
	// atOnce bounds the inspections that a node works on.
	atOnce = 4
)

// Inspector reads actors without giving them a turn.
type Inspector struct {
	store     *persistence.Store
	endpoint  *rpc.Endpoint
	activator grain.Activator
	slots     chan struct{}
}

// New returns a node's inspector.
func New(store *persistence.Store, endpoint *rpc.Endpoint, activator grain.Activator) *Inspector {
	return &Inspector{store: store, endpoint: endpoint, activator: activator, slots: make(chan struct{}, atOnce)}
}

// ListActors pages through one kind's actors.
func (in *Inspector) ListActors(ctx context.Context, r *adminv1.ListActorsRequest) (*adminv1.ListActorsResponse, error) {
	if err := in.check(r.Kind); err != nil {
		return nil, err
	}
	_, shards := in.store.Cluster()
	g, after := persistence.Group(1), r.After
	if after != "" {
		last, err := actor.ParseID(after)
		if err != nil || last == persistence.Directory {
			return nil, rookeryv1.Code_CODE_INVALID.Errorf("after must be the next of an earlier page")
		}
		g = persistence.GroupOf(last, shards)
	}
	page, limit := &adminv1.ListActorsResponse{}, min(cmp.Or(r.Limit, defaultPage), maxPage)
	for ; int(g) <= shards && page.Next == ""; g, after = g+1, "" {
		rest := &adminv1.ListActorsRequest{Kind: r.Kind, Stored: r.Stored, After: after, Limit: limit - uint32(len(page.Actors))}
		found, err := in.ask(ctx, g, &peer.Inspect{List: rest})
		if err != nil {
			return nil, err
		}
		page.Actors, page.Next = append(page.Actors, found.List.GetActors()...), found.List.GetNext()
	}
	return page, nil
}

// GetActor reads an actor from its leader's store.
func (in *Inspector) GetActor(ctx context.Context, id actor.ID) (*adminv1.GetActorResponse, error) {
	if err := in.check(id.Kind); err != nil {
		return nil, err
	}
	g, _ := in.endpoint.GroupOf(id)
	found, err := in.ask(ctx, g, &peer.Inspect{Kind: id.Kind, Name: id.Name})
	return found.GetActor(), err
}

// check admits only the host's kinds, and so not the directory with its keys.
func (in *Inspector) check(kind string) error {
	if !slices.Contains(in.activator.Kinds(), kind) {
		return rookeryv1.Code_CODE_NOT_FOUND.Errorf("there is no kind of actor named %.40q", kind)
	}
	if _, shards := in.store.Cluster(); shards == 0 {
		return rookeryv1.Code_CODE_UNAVAILABLE.Errorf("%v", rpc.ErrNoCluster)
	}
	return nil
}

func (in *Inspector) ask(ctx context.Context, g persistence.Group, asked *peer.Inspect) (*peer.Inspected, error) {
	reply, err := in.endpoint.AskLeader(ctx, g, &peer.Request{Body: &peer.Request_Inspect{Inspect: asked}})
	if err != nil {
		return nil, rookeryv1.Code_CODE_UNAVAILABLE.Errorf("%v", err)
	}
	if why := reply.GetInspected().GetError(); why != nil {
		return nil, why
	}
	return reply.GetInspected(), nil
}

// Serve is the leader's side.
func (in *Inspector) Serve(s *runtime.Shard, request *peer.Request) *peer.Reply {
	select {
	case in.slots <- struct{}{}:
		defer func() { <-in.slots }()
	default:
		return nil
	}
	if s.Leader.Confirm() != nil {
		return nil
	}
	var err error
	asked, found := request.GetInspect(), &peer.Inspected{}
	id := actor.ID{Kind: asked.Kind, Name: asked.Name}
	if asked.List != nil {
		found.List, err = in.list(s, asked.List)
	} else {
		found.Actor, err = in.activator.Describe(runtime.Archive(in.store.Reader, id), s.Now())
	}
	switch {
	case err != nil:
		found.Error = rookeryv1.Code_CODE_UNAVAILABLE.Errorf("shard %d could not be read: %v", s.Leader.Group, err)
	case found.Actor != nil:
		found.Actor.Actor = in.listed(s, id)
	case found.List == nil:
		found.Error = rookeryv1.Code_CODE_NOT_FOUND.Errorf("nothing is stored of %s", id)
	}
	return &peer.Reply{Body: &peer.Reply_Inspected{Inspected: found}}
}

func (in *Inspector) list(s *runtime.Shard, r *adminv1.ListActorsRequest) (*adminv1.ListActorsResponse, error) {
	page, seen := &adminv1.ListActorsResponse{}, 0
	visit := func(id actor.ID) bool {
		if id.Kind == r.Kind {
			page.Actors = append(page.Actors, in.listed(s, id))
		}
		if seen++; seen == scanLimit || len(page.Actors) >= int(r.Limit) {
			page.Next = id.String()
		}
		return page.Next == ""
	}
	after, _ := actor.ParseID(r.After) // The caller has checked it, or it is empty.
	if r.Stored {
		return page, in.store.Actors(s.Leader.Group, after, visit)
	}
	for _, name := range s.Names(r.Kind) {
		if name > after.Name && !visit(actor.ID{Kind: r.Kind, Name: name}) {
			break
		}
	}
	return page, nil
}

func (in *Inspector) listed(s *runtime.Shard, id actor.ID) *adminv1.ListedActor {
	return &adminv1.ListedActor{Actor: id.String(), Shard: uint32(s.Leader.Group), Node: in.store.Node().String(), InMemory: s.Running(id)}
}
