package cluster

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/persistence"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// postPause is the wait after a receiver has turned mail away.
const postPause = 250 * time.Millisecond

// archive is one actor in a store.
type archive struct {
	id     ID
	reader persistence.Reader
}

func (a archive) ID() ID                         { return a.id }
func (a archive) Load() (History, error)         { return a.reader.Load(a.id) }
func (a archive) Row(key []byte) ([]byte, error) { return a.reader.Row(a.id, key) }

func (a archive) Rows(r Range, yield func(key, value []byte) bool) error {
	return a.reader.Rows(a.id, r, yield)
}

// home is the Env of a grain in a real shard.
type home struct {
	archive
	shard *shard
	// ctx spans the grain's work outside its turns. Most grains have none.
	ctx    context.Context
	cancel func()
}

// unguessable draws from the runtime's ChaCha8 generator, which needs no lock.
var unguessable = rand.New(runtimeSource{})

type runtimeSource struct{}

func (runtimeSource) Uint64() uint64 { return rand.Uint64() }

func (h *home) Term() uint64    { return h.shard.reign.Term() }
func (h *home) Version() uint32 { return h.shard.node.Version() }
func (h *home) Now() Moment {
	return Moment{Shard: h.shard.reign.Now(), Wall: h.shard.node.config.Clock.Wall()}
}
func (h *home) Rand() *rand.Rand { return unguessable }

func (h *home) Tenure() time.Duration { return h.shard.reign.Now() - h.shard.began }
func (h *home) GatewayLost() bool     { return h.shard.feeds.lostLately(h.id) }

func (h *home) Publish(items []*nodev1.Item)    { h.shard.feeds.publish(h.id, items) }
func (h *home) Presence(player string) Presence { return h.shard.feeds.presence(h.id, player) }

func (h *home) Silence(player string) time.Duration { return h.shard.feeds.silence(h.id, player) }

func (h *home) Post(to ID, call, done *nodev1.Call) {
	ctx := h.context()
	go func() {
		for {
			ask := &peer.Ask{Kind: to.Kind, Name: to.Name, Call: call, Cut: h.shard.reign.Cut()}
			reply, err := h.shard.node.request(ctx, to.Kind, to.Name, &peer.Request{Body: &peer.Request_Ask{Ask: ask}})
			if err == nil && reply.GetAnswer().GetError() == nil {
				h.callBack(ctx, delivery{call: done, cut: reply.Cut})
				return
			}
			if !sleep(ctx, postPause) {
				return
			}
		}
	}()
}

func (h *home) Go(work func(context.Context) *nodev1.Call) func() {
	ctx, cancel := context.WithCancel(h.context())
	go func() { h.callBack(ctx, delivery{call: work(ctx)}) }()
	return cancel
}

func (h *home) callBack(ctx context.Context, d delivery) {
	if ctx.Err() == nil {
		h.shard.deliver(h.id, d)
	}
}

func (h *home) context() context.Context {
	if h.ctx == nil {
		h.ctx, h.cancel = context.WithCancel(h.shard.ctx)
	}
	return h.ctx
}

func (h *home) dismiss() {
	if h.cancel != nil {
		h.cancel()
	}
}
