package hosttest

import (
	"time"

	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/internal/actor"
	"example.com/rookery/protos/oneof"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// Watcher is one player's subscription, and all that it has been sent.
type Watcher struct {
	// Updates and Notices hold the bodies, oldest first. The first update is
	// the snapshot.
	Updates, Notices []proto.Message

	place  *place
	player string
}

// Watch subscribes a player, who is Present from then on.
func (w *World) Watch(player string, id actor.ID) (*Watcher, error) {
	w.t.Helper()
	watcher := &Watcher{place: w.place(id), player: player}
	answer := w.CatchUp(player, id, 0)
	if answer.Error != nil {
		return nil, answer.Error
	}
	watcher.take(answer.Items)
	watcher.place.watchers = append(watcher.place.watchers, watcher)
	w.SetPresence(player, id, actor.Present)
	return watcher, nil
}

// CatchUp makes the call by which a gateway resumes a player's stream.
func (w *World) CatchUp(player string, id actor.ID, after uint64) *nodev1.Answer {
	w.t.Helper()
	return w.call(id, &nodev1.Call{
		Caller: &nodev1.Caller{Player: player},
		Body:   &nodev1.Call_CatchUp{CatchUp: &nodev1.CatchUp{After: after}},
	})
}

// View returns the snapshot that a player would be given now.
func (w *World) View(player string, id actor.ID) proto.Message {
	w.t.Helper()
	answer := w.CatchUp(player, id, 0)
	if answer.Error != nil {
		w.t.Fatalf("%s cannot see %s: %v", player, id, answer.Error)
	}
	watcher := &Watcher{place: w.place(id), player: player}
	watcher.take(answer.Items)
	return watcher.Updates[0]
}

// SetPresence changes what the gateways say of a player.
func (w *World) SetPresence(player string, id actor.ID, presence actor.Presence) {
	w.t.Helper()
	w.place(id).presence[player] = presence
	w.place(id).turn(nil)
	w.Settle()
}

// FallSilent cuts a player off, which is noticed only after a time.
func (w *World) FallSilent(player string, id actor.ID, unnoticed time.Duration) {
	w.t.Helper()
	w.Advance(unnoticed)
	w.place(id).silence = unnoticed
	w.SetPresence(player, id, actor.CutOff)
	w.place(id).silence = 0
}

// SetSilence sets what Turn.Silence reports to an actor.
func (w *World) SetSilence(id actor.ID, silence time.Duration) {
	w.t.Helper()
	w.place(id).silence = silence
	w.place(id).turn(nil)
	w.Settle()
}

// SetGatewayLost sets what Turn.GatewayLost reports to an actor.
func (w *World) SetGatewayLost(id actor.ID, lost bool) {
	w.t.Helper()
	w.place(id).gatewayLost = lost
	w.place(id).turn(nil)
	w.Settle()
}

// Leave ends the subscription, and the player is Absent.
func (s *Watcher) Leave() {
	p := s.place
	p.w.t.Helper()
	p.watchers = slices.DeleteFunc(p.watchers, func(other *Watcher) bool { return other == s })
	p.w.SetPresence(s.player, p.id, actor.Absent)
}

func (s *Watcher) take(items []*nodev1.Item) {
	for _, item := range items {
		if item.To != "" && item.To != s.player {
			continue
		}
		var frame rookeryv1.Frame
		s.place.w.check(proto.Unmarshal(item.Frame, &frame))
		if update := frame.GetUpdate(); update != nil {
			s.Updates = append(s.Updates, oneof.Get(update))
		} else {
			s.Notices = append(s.Notices, oneof.Get(frame.GetNotice()))
		}
	}
}

// All returns the messages of one type.
func All[T proto.Message](messages []proto.Message) []T {
	var found []T
	for _, m := range messages {
		if typed, ok := m.(T); ok {
			found = append(found, typed)
		}
	}
	return found
}

// Last returns the last message of one type, or nil.
func Last[T proto.Message](messages []proto.Message) (last T) {
	if found := All[T](messages); len(found) > 0 {
		last = found[len(found)-1]
	}
	return last
}
