// Package host runs actors. A kind of actor is a pure state machine; the host
// does the rest for all of them: it loads, deduplicates, commits, snapshots,
// wakes, delivers and publishes.
//
// A turn takes every call that is waiting, and commits once. Events are
// applied as they are emitted, ahead of that commit, but no reply, update or
// letter leaves before it, and an actor whose commit fails is thrown away.
package host

import (
	"fmt"
	"log/slog"
	"maps"
	"runtime/debug"
	"slices"
	"sync"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/internal/host/internal/stored"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/grain"
)

// poisonKept bounds the letters that a node remembers as having caused a panic.
const poisonKept = 1024

// Host activates the actors of a set of kinds.
type Host struct {
	kinds  map[string]machine.Kind
	log    *slog.Logger
	onPark func()

	mu     sync.Mutex
	toPark map[letterID]bool
}

type letterID struct {
	from   actor.ID
	number uint64
}

// New returns a host of these kinds. It calls onPark, which may be nil, for each
// letter that is parked.
func New(log *slog.Logger, onPark func(), kinds ...machine.Kind) *Host {
	h := &Host{kinds: map[string]machine.Kind{treasury.Name: treasury, parking.Name: parking}, log: log, onPark: onPark, toPark: map[letterID]bool{}}
	for _, kind := range kinds {
		h.kinds[kind.Name] = kind
	}
	return h
}

// Kinds lists the names of the host's kinds.
func (h *Host) Kinds() []string {
	names := make([]string, 0, len(h.kinds))
	for name := range h.kinds {
		names = append(names, name)
	}
	return names
}

// Singletons implements grain.Activator.
func (h *Host) Singletons() (ids []actor.ID) {
	for _, name := range slices.Sorted(maps.Keys(h.kinds)) {
		if sole := h.kinds[name].Singleton; sole != "" {
			ids = append(ids, actor.ID{Kind: name, Name: sole})
		}
	}
	return ids
}

// Activate implements grain.Activator.
func (h *Host) Activate(env grain.Env) (grain.Grain, error) {
	history, err := env.Load()
	if err != nil {
		return nil, err
	}
	a, err := h.load(env, history)
	if err != nil {
		return nil, err
	}
	a.env = env
	return a, nil
}

func (h *Host) load(archive grain.Archive, history actor.History) (_ *activation, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic while loading: %v\n%s", cause, debug.Stack())
		}
	}()
	kind, ok := h.kinds[archive.ID().Kind]
	if !ok {
		return nil, fmt.Errorf("there is no kind of actor named %q", archive.ID().Kind)
	}
	a := &activation{host: h, kind: kind, archive: archive}
	a.stream.name = archive.ID().String()
	a.senders.recent = map[string]*sender{}
	return a, a.load(history)
}

// poison has a letter parked when it comes again, so that it cannot hold up
// those behind it for ever.
func (h *Host) poison(letter letterID) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.toPark) == poisonKept {
		clear(h.toPark)
	}
	h.toPark[letter] = true
}

func (h *Host) poisoned(letter letterID) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.toPark[letter]
}

func (h *Host) alert(name string, p *stored.Parked) {
	if h.onPark != nil {
		h.onPark()
	}
	h.log.Error("parked a letter", "actor", name, "from", p.From, "type", p.Letter.Body.MessageName(), "cause", p.Cause)
}

// The host's own code fails only by a bug or by a failing store. A machine could
// do nothing about either, so they panic, and Turn recovers.

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// readFailure is a panic caused by the store, for which the current call is not refused.
type readFailure struct{ error }

func mustRead(err error) {
	if err != nil {
		panic(readFailure{err})
	}
}

// encode never returns nil, since nil stands for a deleted row.
func encode(m proto.Message) []byte {
	data, err := proto.MarshalOptions{}.MarshalAppend([]byte{}, m)
	must(err)
	return data
}

func pack(m proto.Message) *anypb.Any {
	return &anypb.Any{TypeUrl: "/" + string(proto.MessageName(m)), Value: encode(m)}
}
