package cluster

import (
	"cmp"
	"context"
	"slices"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

const (
	usualListing, longestListing = 50, 500
	// scanLimit bounds the stored actors that a leader passes over for one
	// request. Keys are in order of slot, so a kind has no range of its own.
	scanLimit = 20_000
)

// inspections bounds those that a process works on at once.
var inspections = make(chan struct{}, 4)

// ListActors pages through one kind's actors.
func (n *Node) ListActors(ctx context.Context, r *adminv1.ListActorsRequest) (*adminv1.ListActorsResponse, error) {
	if err := n.checkInspection(r.Kind); err != nil {
		return nil, err
	}
	_, shards := n.store.Cluster()
	g, after := persistence.Group(1), r.After
	if after != "" {
		last, err := ParseID(after)
		if err != nil || last == persistence.Directory {
			return nil, rookeryv1.Code_CODE_INVALID.Errorf("after must be the next of an earlier page")
		}
		g = persistence.GroupOf(last, shards)
	}
	page, limit := &adminv1.ListActorsResponse{}, min(cmp.Or(r.Limit, usualListing), longestListing)
	for ; int(g) <= shards && page.Next == ""; g, after = g+1, "" {
		rest := &adminv1.ListActorsRequest{Kind: r.Kind, Stored: r.Stored, After: after, Limit: limit - uint32(len(page.Actors))}
		found, err := n.inspect(ctx, g, &peer.Inspect{List: rest})
		if err != nil {
			return nil, err
		}
		page.Actors, page.Next = append(page.Actors, found.List.GetActors()...), found.List.GetNext()
	}
	return page, nil
}

// GetActor reads an actor from its leader's store.
func (n *Node) GetActor(ctx context.Context, id ID) (*adminv1.GetActorResponse, error) {
	if err := n.checkInspection(id.Kind); err != nil {
		return nil, err
	}
	g, _ := n.groupOf(id.Kind, id.Name)
	found, err := n.inspect(ctx, g, &peer.Inspect{Kind: id.Kind, Name: id.Name})
	return found.GetActor(), err
}

// checkInspection admits only the host's kinds, and so not the directory with its keys.
func (n *Node) checkInspection(kind string) error {
	if !slices.Contains(n.kinds, kind) {
		return rookeryv1.Code_CODE_NOT_FOUND.Errorf("there is no kind of actor named %.40q", kind)
	}
	if _, shards := n.store.Cluster(); shards == 0 {
		return rookeryv1.Code_CODE_UNAVAILABLE.Errorf("this node has not joined a cluster yet")
	}
	return nil
}

func (n *Node) inspect(ctx context.Context, g persistence.Group, asked *peer.Inspect) (*peer.Inspected, error) {
	reply, err := n.askLeader(ctx, g, &peer.Request{Body: &peer.Request_Inspect{Inspect: asked}})
	if err != nil {
		return nil, rookeryv1.Code_CODE_UNAVAILABLE.Errorf("%v", err)
	}
	if why := reply.GetInspected().GetError(); why != nil {
		return nil, why
	}
	return reply.GetInspected(), nil
}

// inspect is the leader's side. A reply with no body has the caller try again.
func (s *shard) inspect(request *peer.Request, asked *peer.Inspect) {
	reply := &peer.Reply{}
	defer s.node.reply(request, reply)
	select {
	case inspections <- struct{}{}:
		defer func() { <-inspections }()
	default:
		return
	}
	if s.reign.Confirm() != nil {
		return
	}
	var err error
	found, id := &peer.Inspected{}, ID{Kind: asked.Kind, Name: asked.Name}
	if asked.List != nil {
		found.List, err = s.list(asked.List)
	} else {
		found.Actor, err = s.node.config.Actors.Describe(archive{id, s.node.store.Reader}, Moment{Shard: s.reign.Now(), Wall: s.node.config.Clock.Wall()})
	}
	switch {
	case err != nil:
		found.Error = rookeryv1.Code_CODE_UNAVAILABLE.Errorf("shard %d could not be read: %v", s.group, err)
	case found.Actor != nil:
		found.Actor.Actor = s.listed(id)
	case found.List == nil:
		found.Error = rookeryv1.Code_CODE_NOT_FOUND.Errorf("nothing is stored of %s", id)
	}
	reply.Body = &peer.Reply_Inspected{Inspected: found}
}

func (s *shard) list(r *adminv1.ListActorsRequest) (*adminv1.ListActorsResponse, error) {
	page, seen := &adminv1.ListActorsResponse{}, 0
	visit := func(id ID) bool {
		if id.Kind == r.Kind {
			page.Actors = append(page.Actors, s.listed(id))
		}
		if seen++; seen == scanLimit || len(page.Actors) >= int(r.Limit) {
			page.Next = id.String()
		}
		return page.Next == ""
	}
	after, _ := ParseID(r.After) // The caller has checked it, or it is empty.
	if r.Stored {
		return page, s.node.store.Actors(s.group, after, visit)
	}
	for _, name := range s.running(r.Kind) {
		if name > after.Name && !visit(ID{Kind: r.Kind, Name: name}) {
			break
		}
	}
	return page, nil
}

// running returns the names of a kind's actors in memory, in order.
func (s *shard) running(kind string) (names []string) {
	s.mu.Lock()
	for id := range s.actors {
		if id.Kind == kind {
			names = append(names, id.Name)
		}
	}
	s.mu.Unlock()
	slices.Sort(names)
	return names
}

func (s *shard) listed(id ID) *adminv1.ListedActor {
	s.mu.Lock()
	defer s.mu.Unlock()
	return &adminv1.ListedActor{Actor: id.String(), Shard: uint32(s.group), Node: s.node.store.Node().String(), InMemory: s.actors[id] != nil}
}
