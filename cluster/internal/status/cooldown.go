package status

import (
	"context"
	"time"
)

// Cooldown is how long it will be until every other node with this one's URL has
// been up for a time. shared reports whether there is any such node.
func (r *Reporter) Cooldown(ctx context.Context, uptime time.Duration) (left time.Duration, shared bool) {
	siblings := map[string]bool{}
	for id, meta := range r.View.Live() {
		if id != r.View.ID() && meta.Url == r.View.Self().Url && !meta.Stopping {
			siblings[id.String()] = true
		}
	}
	if shared = len(siblings) > 0; !shared || uptime <= 0 {
		return 0, shared
	}
	// Gossip does not notice a quick restart, so each is asked.
	for _, node := range r.Measure(ctx) {
		if siblings[node.Node] {
			left = max(left, uptime-time.Duration(node.TimeMs-node.StartedMs)*time.Millisecond)
		}
	}
	return min(left, uptime), true
}
