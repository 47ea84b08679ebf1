package feeds

import (
	"context"
	"math/rand/v2"
	"sync"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/rpc"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/internal/actor"
	"example.com/rookery/persistence"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// Listener receives an actor's stream for a whole node. Its methods must not block.
type Listener interface {
	// Hear is given the items of each of the actor's turns, in order.
	Hear(items []*nodev1.Item)
	// Missed says that items may have been lost, and that the rest will come.
	// It is the time to catch up.
	Missed()
	// Lost says that the shard has not answered for so long that this node may
	// be the one cut off. Whoever depends on the stream should try another.
	Lost()
}

// Subscriber keeps a feed open at the leader of each shard on which its node watches anything.
type Subscriber struct {
	endpoint *rpc.Endpoint
	clients  [persistence.MaxShards + 1]func() *client
}

// NewSubscriber returns one that lasts as long as ctx.
func NewSubscriber(ctx context.Context, endpoint *rpc.Endpoint, view *topology.View, random *rand.Rand) *Subscriber {
	s := &Subscriber{endpoint: endpoint}
	for g := range s.clients {
		s.clients[g] = sync.OnceValue(func() *client {
			return &client{
				ctx: ctx, group: persistence.Group(g), endpoint: endpoint, view: view, random: random, wake: make(chan struct{}, 1),
				subscriptions: map[actor.ID]*Subscription{}, watchers: map[Watcher]int{}, unsent: map[Watcher]struct{}{},
			}
		})
	}
	return s
}

// Subscribe starts bringing a stream to a listener. A node has at most one
// subscription to a stream at a time.
func (s *Subscriber) Subscribe(id actor.ID, listener Listener) (*Subscription, error) {
	g, err := s.endpoint.GroupOf(id)
	if err != nil {
		return nil, err
	}
	subscription := &Subscription{client: s.clients[g](), id: id, listener: listener, live: make(chan struct{})}
	subscription.client.add(subscription)
	return subscription, nil
}

// Hear takes a push from a leader.
func (s *Subscriber) Hear(push *peer.Push) {
	if int(push.Group) < len(s.clients) {
		s.clients[push.Group]().hear(push)
	}
}

// Subscription brings one actor's stream to this node.
type Subscription struct {
	client   *client
	id       actor.ID
	listener Listener
	live     chan struct{}
}

// Live is closed once the leader sends this node all that the actor publishes.
func (s *Subscription) Live() <-chan struct{} { return s.live }

// Enter counts one more of a player's sockets on the stream, for presence.
func (s *Subscription) Enter(player string) { s.client.count(Watcher{s.id, player}, +1) }

// Leave undoes one Enter.
func (s *Subscription) Leave(player string) { s.client.count(Watcher{s.id, player}, -1) }

// Close ends the subscription, which every player must have left.
func (s *Subscription) Close() { s.client.remove(s.id) }
