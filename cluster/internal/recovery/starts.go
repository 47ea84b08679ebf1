package recovery

import (
	"maps"
	"sync"
	"time"

	"example.com/rookery/persistence"
)

// shortRun is the most time between two starts that counts against a node.
const shortRun = 10 * time.Second

// starts remembers other nodes' recent starts, which they cannot themselves.
type starts struct {
	mu     sync.Mutex
	latest map[persistence.NodeID]start
}

type start struct {
	at        time.Time
	shortRuns uint32
}

// note returns how many short runs in a row a node has had before this start.
func (s *starts) note(node persistence.NodeID) uint32 {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.latest, func(_ persistence.NodeID, old start) bool { return time.Since(old.at) > shortRun })
	next := start{at: time.Now()}
	if last, ok := s.latest[node]; ok {
		next.shortRuns = last.shortRuns + 1
	}
	s.latest[node] = next
	return next.shortRuns
}
