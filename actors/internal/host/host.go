package host

import (
	"fmt"
	"log/slog"
	"maps"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/internal/host/internal/stored"
	"example.com/rookery/cluster"
)

// poisonKept bounds the letters that a node remembers as having caused a panic.
const poisonKept = 1024

// Host activates the actors of a set of kinds.
type Host struct {
	kinds  map[string]Kind
	log    *slog.Logger
	parked prometheus.Counter

	mu     sync.Mutex
	toPark map[letterID]bool
}

type letterID struct {
	from   cluster.ID
	number uint64
}

// New returns a host of these kinds. Metrics may be nil.
func New(log *slog.Logger, metrics prometheus.Registerer, kinds ...Kind) *Host {
	h := &Host{kinds: map[string]Kind{treasury.Name: treasury, parking.Name: parking}, log: log, toPark: map[letterID]bool{}}
	for _, kind := range kinds {
		h.kinds[kind.Name] = kind
	}
	h.parked = promauto.With(metrics).NewCounter(prometheus.CounterOpts{
		Name: "rookery_letters_parked_total",
		Help: "Messages between actors that could not be handled, and were kept.",
	})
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

// Singletons implements cluster.Activator.
func (h *Host) Singletons() (ids []cluster.ID) {
	for _, name := range slices.Sorted(maps.Keys(h.kinds)) {
		if sole := h.kinds[name].Singleton; sole != "" {
			ids = append(ids, cluster.ID{Kind: name, Name: sole})
		}
	}
	return ids
}

// Activate loads the actor that lives at home.
func (h *Host) Activate(home cluster.Home) (cluster.Grain, error) {
	history, err := home.Load()
	if err != nil {
		return nil, err
	}
	a, err := h.load(home, history)
	if err != nil {
		return nil, err
	}
	a.home = home
	return a, nil
}

func (h *Host) load(archive cluster.Archive, history cluster.History) (_ *actor, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic while loading: %v\n%s", cause, debug.Stack())
		}
	}()
	kind, ok := h.kinds[archive.ID().Kind]
	if !ok {
		return nil, fmt.Errorf("there is no kind of actor named %q", archive.ID().Kind)
	}
	a := &actor{host: h, kind: kind, archive: archive}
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

func (h *Host) alert(actor string, p *stored.Parked) {
	h.parked.Inc()
	h.log.Error("parked a letter", "actor", actor, "from", p.From, "type", p.Letter.Body.MessageName(), "cause", p.Cause)
}

// The host's own steps fail only by a bug or by a failing store. Either ends
// the turn by a panic, which spares every machine an error that it could not
// act on.

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// readFailure is a panic that is no fault of the call in hand.
type readFailure struct{ error }

func mustRead(err error) {
	if err != nil {
		panic(readFailure{err})
	}
}

// encode never returns nil, which stands for a deleted row.
func encode(m proto.Message) []byte {
	data, err := proto.MarshalOptions{}.MarshalAppend([]byte{}, m)
	must(err)
	return data
}

func pack(m proto.Message) *anypb.Any {
	return &anypb.Any{TypeUrl: "/" + string(proto.MessageName(m)), Value: encode(m)}
}
