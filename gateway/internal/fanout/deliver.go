package fanout

import (
	"bytes"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/rookery/gateway/internal/codec"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// watchesPerCore is the fewest watches that are worth a core of their own.
const watchesPerCore = 1024

// add needs st.mu.
func (st *stream) add(w *Watch) {
	st.watches = append(st.watches, w)
	w.place = len(st.watches)
	st.size.Add(1)
}

// remove needs st.mu.
func (st *stream) remove(w *Watch) {
	if end := len(st.watches) - 1; w.place != 0 {
		moved := st.watches[end]
		st.watches[w.place-1], moved.place = moved, w.place
		st.watches[end] = nil
		st.watches, w.place = st.watches[:end], 0
		st.size.Add(-1)
	}
}

// fanOut gives each watch its share of the items in one write, and reports
// whether any is left behind the head.
func (st *stream) fanOut(items []*nodev1.Item) (behind bool) {
	st.mu.Lock()
	for _, item := range items {
		st.head = max(st.head, item.Seq)
	}
	// Only an update is urgent enough to take every core.
	if len(st.watches) >= 2*watchesPerCore && slices.ContainsFunc(items, func(item *nodev1.Item) bool { return item.Seq != 0 }) {
		behind = deliverInParallel(items, st.watches, st.head)
	} else {
		behind = deliver(items, st.watches, st.head)
	}
	var ending []*Watch
	if slices.ContainsFunc(items, (*nodev1.Item).GetLast) {
		ending, st.head, behind = slices.Clone(st.watches), 0, false
	}
	st.mu.Unlock()
	for _, w := range ending {
		w.End()
	}
	return behind
}

func deliverInParallel(items []*nodev1.Item, watches []*Watch, head uint64) bool {
	var (
		all    sync.WaitGroup
		behind atomic.Bool
	)
	for part := range slices.Chunk(watches, max(watchesPerCore, len(watches)/runtime.GOMAXPROCS(0)+1)) {
		all.Go(func() {
			if deliver(items, part, head) {
				behind.Store(true)
			}
		})
	}
	all.Wait()
	return behind.Load()
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func deliver(items []*nodev1.Item, watches []*Watch, head uint64) (behind bool) {
	var asJSON [][]byte
	share := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(share)
	for _, w := range watches {
		share.Reset()
		for i, item := range items {
			switch {
			case !w.takes(item):
			case w.watcher.Encoding != codec.JSON:
				share.Write(w.watcher.Encoding.Append(share.AvailableBuffer(), item.Frame))
			default:
				if asJSON == nil {
					asJSON = make([][]byte, len(items))
				}
				if asJSON[i] == nil {
					asJSON[i] = codec.JSON.Append(nil, item.Frame)
				}
				share.Write(asJSON[i])
			}
		}
		if share.Len() > 0 {
			w.watcher.Sink.Send(share.Bytes())
		}
		behind = behind || w.seen < head
	}
	return behind
}

// takes reports whether the item is for this watch, and counts it as seen.
func (w *Watch) takes(item *nodev1.Item) bool {
	switch {
	case item.Seq == 0 && !item.Snapshot:
		return item.To == "" || item.To == w.player
	case item.Seq == w.seen+1, item.Snapshot && item.Seq > w.seen:
		w.seen = item.Seq
		w.stopwatch.show(item.Stopwatch)
		return true
	}
	return false
}
