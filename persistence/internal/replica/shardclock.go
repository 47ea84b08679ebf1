package replica

import (
	"sync"
	"time"
)

// longestStep is the most that shard time advances between two ticks of the
// loop. A longer gap is a paused process or a stuck disk: an outage.
const longestStep = 5 * Tick

type shardClock struct {
	mu   sync.Mutex
	time time.Duration
	at   time.Time
}

func (c *shardClock) now() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.time + min(time.Since(c.at), longestStep)
}

func (c *shardClock) advance() {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	c.time, c.at = c.time+min(now.Sub(c.at), longestStep), now
}
