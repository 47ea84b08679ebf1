package socket

import (
	"maps"
	"slices"
	"sync"
)

// registry is the set of open sockets.
type registry struct {
	mu      sync.Mutex
	sockets map[*socket]struct{}
	closed  bool
}

// add reports false once the registry is closed.
func (r *registry) add(s *socket) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.closed {
		r.sockets[s] = struct{}{}
	}
	return !r.closed
}

func (r *registry) remove(s *socket) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.sockets, s)
}

func (r *registry) all() []*socket {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.AppendSeq(make([]*socket, 0, len(r.sockets)), maps.Keys(r.sockets))
}

func (r *registry) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
}
