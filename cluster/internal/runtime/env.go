package runtime

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/grain"
	"example.com/rookery/persistence"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// postPause is the wait after a receiver has turned mail away.
const postPause = 250 * time.Millisecond

// Archive is one actor as a reader has it.
func Archive(reader persistence.Reader, id actor.ID) grain.Archive { return archive{id, reader} }

type archive struct {
	id     actor.ID
	reader persistence.Reader
}

func (a archive) ID() actor.ID                   { return a.id }
func (a archive) Load() (actor.History, error)   { return a.reader.Load(a.id) }
func (a archive) Row(key []byte) ([]byte, error) { return a.reader.Row(a.id, key) }

func (a archive) Rows(r actor.Range, yield func(key, value []byte) bool) error {
	return a.reader.Rows(a.id, r, yield)
}

// env implements grain.Env, for one grain.
type env struct {
	archive
	term  *term
	inbox *inbox
	// work spans what the grain does outside its turns. Most grains have none.
	work   context.Context
	cancel func()
}

func (e *env) Term() uint64          { return e.term.Leader.Term() }
func (e *env) Tenure() time.Duration { return e.term.Tenure() }
func (e *env) Version() uint32       { return e.term.View.Version() }
func (e *env) Now() actor.Moment     { return e.term.Now() }
func (e *env) Rand() *rand.Rand      { return e.term.Rand }

func (e *env) Publish(items []*nodev1.Item)          { e.term.feeds.Publish(e.id, items) }
func (e *env) Presence(player string) actor.Presence { return e.term.feeds.Presence(e.id, player) }
func (e *env) Silence(player string) time.Duration   { return e.term.feeds.Silence(e.id, player) }
func (e *env) GatewayLost() bool                     { return e.term.feeds.GatewayLost(e.id) }

func (e *env) Post(to actor.ID, call, done *nodev1.Call) { e.post(e.workContext(), to, call, done) }

func (e *env) post(ctx context.Context, to actor.ID, call, done *nodev1.Call) {
	e.term.Endpoint.AskActorAsync(ctx, to, call, e.term.Leader.Cut(), func(reply *peer.Reply, err error) {
		if err == nil && reply.GetAnswer().GetError() == nil {
			e.callBack(ctx, delivery{call: done, cut: reply.Cut, canWait: true})
			return
		}
		go func() {
			if clock.Sleep(ctx, postPause) {
				e.post(ctx, to, call, done)
			}
		}()
	})
}

func (e *env) Go(work func(context.Context) *nodev1.Call) func() {
	ctx, cancel := context.WithCancel(e.workContext())
	go func() { e.callBack(ctx, delivery{call: work(ctx)}) }()
	return cancel
}

func (e *env) callBack(ctx context.Context, d delivery) {
	if ctx.Err() == nil {
		e.inbox.pushOwn(d)
	}
}

func (e *env) workContext() context.Context {
	if e.work == nil {
		e.work, e.cancel = context.WithCancel(e.term.Leader.Context)
	}
	return e.work
}

func (e *env) cancelWork() {
	if e.cancel != nil {
		e.cancel()
	}
}
