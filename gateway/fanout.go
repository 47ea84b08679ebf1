package gateway

import (
	"bytes"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/rookery/gateway/internal/wire"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// crowdPart is the fewest watches that are worth a core of their own.
const crowdPart = 1024

// add needs st.mu.
func (st *stream) add(w *watch) {
	st.watches = append(st.watches, w)
	w.place = len(st.watches)
}

// remove needs st.mu.
func (st *stream) remove(w *watch) {
	if end := len(st.watches) - 1; w.place != 0 {
		moved := st.watches[end]
		st.watches[w.place-1], moved.place = moved, w.place
		st.watches[end] = nil
		st.watches, w.place = st.watches[:end], 0
	}
}

// fanOut gives each watch its share of the items in one write, and reports
// whether any is left behind the head.
func (st *stream) fanOut(items []*nodev1.Item) (behind bool) {
	st.mu.Lock()
	for _, item := range items {
		st.head = max(st.head, item.Seq)
	}
	// Passing news can take its time, but a crowd is waiting for an update.
	if len(st.watches) >= 2*crowdPart && slices.ContainsFunc(items, func(item *nodev1.Item) bool { return item.Seq != 0 }) {
		behind = deliverWidely(items, st.watches, st.head)
	} else {
		behind = deliver(items, st.watches, st.head)
	}
	var ending []*watch
	if slices.ContainsFunc(items, (*nodev1.Item).GetLast) {
		ending, st.head, behind = slices.Clone(st.watches), 0, false
	}
	st.mu.Unlock()
	for _, w := range ending {
		w.end()
	}
	return behind
}

func deliverWidely(items []*nodev1.Item, watches []*watch, head uint64) bool {
	var (
		all    sync.WaitGroup
		behind atomic.Bool
	)
	for part := range slices.Chunk(watches, max(crowdPart, len(watches)/runtime.GOMAXPROCS(0)+1)) {
		all.Go(func() {
			if deliver(items, part, head) {
				behind.Store(true)
			}
		})
	}
	all.Wait()
	return behind.Load()
}

func deliver(items []*nodev1.Item, watches []*watch, head uint64) (behind bool) {
	var asJSON [][]byte
	share := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(share)
	for _, w := range watches {
		share.Reset()
		for i, item := range items {
			switch {
			case !w.takes(item):
			case !w.socket.json:
				share.Write(wire.AppendMessage(share.AvailableBuffer(), false, item.Frame))
			default:
				if asJSON == nil {
					asJSON = make([][]byte, len(items))
				}
				if asJSON[i] == nil {
					asJSON[i] = reframe(item.Frame, true)
				}
				share.Write(asJSON[i])
			}
		}
		if share.Len() > 0 {
			w.socket.write(share.Bytes())
		}
		behind = behind || w.seen < head
	}
	return behind
}

// takes reports whether the item is for this watch, and counts it as seen.
func (w *watch) takes(item *nodev1.Item) bool {
	switch {
	case item.Seq == 0 && !item.Snapshot:
		return item.To == "" || item.To == w.player
	case item.Seq == w.seen+1, item.Snapshot && item.Seq > w.seen:
		w.seen = item.Seq
		return true
	}
	return false
}
