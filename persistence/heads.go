package persistence

import (
	"github.com/cockroachdb/pebble/v2"

	"example.com/rookery/persistence/internal/stored"
)

// headsKept bounds a group's heads in memory.
const headsKept = 1 << 16

// heads spares a read for each commit of the actors that are always running,
// such as tables with a clock. It forgets each when it stops. A nil one keeps nothing.
type heads map[Actor]*stored.Head

func (h heads) get(from pebble.Reader, a Actor, key []byte) (*stored.Head, error) {
	if head := h[a]; head != nil {
		return head, nil
	}
	head := &stored.Head{}
	return head, get(from, key, head)
}

func (h heads) put(a Actor, head *stored.Head) {
	if Wake(head.WakeMs) != WakeAlways {
		delete(h, a)
	} else if h != nil && len(h) < headsKept {
		h[a] = head
	}
}
