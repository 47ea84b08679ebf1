package fanout

import (
	"sync"
	"time"
)

// When over crowdSize clients lose their connections within a second, a proxy or
// a network has most likely failed, and they are about to return. So actors are
// told of them crowdGrace late, which spares each table a commit for the going and
// another for the coming. A connection that falls silent takes as long to notice.
const (
	crowdSize  = 200
	crowdGrace = 15 * time.Second
)

// crowd counts lost connections, second by second.
type crowd struct {
	mu           sync.Mutex
	since        time.Time
	lost, before int // in this second, and in the last
}

// lose counts one, and reports whether it is one of a crowd.
func (c *crowd) lose() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if age := time.Since(c.since); age >= 2*time.Second {
		c.since, c.lost, c.before = time.Now(), 0, 0
	} else if age >= time.Second {
		c.since, c.lost, c.before = time.Now(), 0, c.lost
	}
	c.lost++
	return max(c.lost, c.before) > crowdSize
}

func (h *Hub) releaseLater(st *stream, player string) {
	time.AfterFunc(crowdGrace, func() { h.release(st, player) })
}
