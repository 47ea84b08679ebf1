// Package protoactor is the one adapter to Proto.Actor, which runs the actors
// and carries calls between nodes.
//
// It uses the library's actor and remote packages, and not its cluster package.
// Raft already decides where an actor runs; and that package blocks a member
// that has left for ever, by a list that it reads and writes without a lock.
package protoactor

import (
	"log/slog"
	"slices"

	"github.com/asynkron/protoactor-go/actor"

	"example.com/rookery/internal/sched"
)

// System runs one node's actors.
type System struct {
	actors *actor.ActorSystem
	props  *actor.Props
}

// NewSystem returns a system whose actors wait their turn in a run queue.
func NewSystem(queue *sched.RunQueue) *System {
	// It would log message bodies, and each lost connection as an error.
	quiet := actor.WithLoggerFactory(func(*actor.ActorSystem) *slog.Logger { return slog.New(slog.DiscardHandler) })
	s := &System{actors: actor.NewActorSystem(quiet), props: actor.PropsFromFunc(receive, actor.WithDispatcher(dispatcher{queue}))}
	foldRegistry(s.actors.ProcessRegistry.LocalPIDs)
	return s
}

// foldRegistry leaves one of the 1,024 maps of processes, each of 32 parts. They
// would come to 12 MB, filling slowly enough to pass for a leak.
func foldRegistry(r *actor.SliceMap) {
	for _, other := range r.LocalPIDs[1:] {
		other.IterCb(r.LocalPIDs[0].Set)
	}
	r.LocalPIDs = slices.Clone(r.LocalPIDs[:1])
}

// Mailbox is the way to one actor. Proto.Actor's mailboxes have no bound, so it
// carries only signals: the caller keeps the work in a bounded queue, and sends
// no signal while one is waiting.
type Mailbox struct {
	root *actor.RootContext
	pid  *actor.PID
	run  func() (stop bool)
}

// Spawn starts an actor that calls run once for each signal, never two at once,
// until run asks to stop.
func (s *System) Spawn(run func() (stop bool)) *Mailbox {
	return &Mailbox{root: s.actors.Root, pid: s.actors.Root.Spawn(s.props), run: run}
}

// Signal never blocks.
func (m *Mailbox) Signal() { m.root.Send(m.pid, m) }

func receive(ctx actor.Context) {
	if m, ok := ctx.Message().(*Mailbox); ok && m.run() {
		ctx.Stop(ctx.Self())
	}
}

// dispatcher is Proto.Actor's default one, on the node's scheduler.
type dispatcher struct{ queue *sched.RunQueue }

func (d dispatcher) Schedule(run func()) { d.queue.Queue(run) }
func (dispatcher) Throughput() int       { return 300 }
