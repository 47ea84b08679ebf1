package host

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/actor"
	"example.com/rookery/protos/oneof"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// tailLength is how far back a watcher can resume without a snapshot.
const tailLength = 16

// stream numbers and encodes an actor's public updates, and keeps the last few.
type stream struct {
	name string
	head uint64
	tail []*nodev1.Item
}

func (s *stream) add(body proto.Message, at actor.Moment) *nodev1.Item {
	s.head++
	item := s.update(body, at, false)
	if len(s.tail) == tailLength {
		s.tail = slices.Delete(s.tail, 0, 1)
	}
	s.tail = append(s.tail, item)
	return item
}

// seek sets the head to the stored one. A replay may have arrived at another,
// since a different release may make more updates of the same events, or fewer.
func (s *stream) seek(head uint64) {
	if s.head != head {
		s.head, s.tail = head, nil
	}
}

// since returns the updates after a number, if they are all still here.
func (s *stream) since(after uint64) ([]*nodev1.Item, bool) {
	if after == 0 || after > s.head || s.head-after > uint64(len(s.tail)) {
		return nil, false
	}
	return slices.Clone(s.tail[len(s.tail)-int(s.head-after):]), true
}

func (s *stream) update(body proto.Message, at actor.Moment, snapshot bool) *nodev1.Item {
	update := &rookeryv1.Update{Stream: s.name, Seq: s.head, Snapshot: snapshot, TimeMs: at.Wall.UnixMilli()}
	must(oneof.Set(update, body))
	frame := &rookeryv1.Frame{Body: &rookeryv1.Frame_Update{Update: update}}
	return &nodev1.Item{Seq: s.head, Snapshot: snapshot, Frame: encode(frame)}
}

func (s *stream) notice(to string, body proto.Message) *nodev1.Item {
	notice := &rookeryv1.Notice{Stream: s.name}
	must(oneof.Set(notice, body))
	frame := &rookeryv1.Frame{Body: &rookeryv1.Frame_Notice{Notice: notice}}
	return &nodev1.Item{To: to, Frame: encode(frame)}
}

func (s *stream) end() *nodev1.Item {
	item := s.notice("", rookeryv1.Code_CODE_NOT_FOUND.Errorf("%s has expired", s.name))
	item.Last = true
	return item
}

// addUpdate puts on the stream what the machine made of an event.
func (a *activation) addUpdate(body proto.Message, at actor.Moment) *nodev1.Item {
	item := a.stream.add(body, at)
	item.Stopwatch = stopwatchOf(a.machine, at)
	return item
}

// catchUp admits a watcher and brings them to the head of the stream.
func (a *activation) catchUp(t *step, after uint64) *nodev1.Answer {
	m, ok := a.machine.(machine.Watched)
	if !ok {
		return refusal(rookeryv1.Code_CODE_NOT_FOUND.Errorf("a %s has no stream", a.kind.Name))
	}
	notice, err := m.Admit(&t.Turn)
	if err != nil {
		return a.refuse(t, err)
	}
	items, ok := a.stream.since(after)
	if !ok {
		// Watchers that arrive in the same turn share one encoded snapshot.
		if a.draft.view == nil || a.draft.view.Seq != a.stream.head {
			a.draft.view = a.stream.update(m.View(t.Now), t.Now, true)
			a.draft.view.Stopwatch = stopwatchOf(a.machine, t.Now)
		}
		items = []*nodev1.Item{a.draft.view}
	}
	if notice != nil {
		items = append(items, a.stream.notice(t.Player(), notice))
	}
	return &nodev1.Answer{Head: a.stream.head, Items: items, Stopwatch: stopwatchOf(a.machine, t.Now)}
}
