package device

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/grain"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// saveEvery is how often a running clock is saved, and so the most that
	// closing the page can give back.
	saveEvery = time.Second
	// roomKept is how long an unfinished Turbo practice waits for its player.
	roomKept = 7 * 24 * time.Hour
)

// runtime is what a cluster is to a node's actors: it stores them, gives them
// turns and carries their letters. All that follows from one call, in any
// number of actors, is saved together, and only then published.
type runtime struct {
	host     grain.Activator
	platform Platform
	log      *slog.Logger
	rand     *rand.Rand

	mu             sync.Mutex
	places         map[actor.ID]*place
	paused, closed bool
	mail           []func()
	unsaved        map[*place]bool
	frames         [][]byte
}

func newRuntime(host grain.Activator, c Config) (*runtime, error) {
	r := &runtime{
		host: host, platform: c.Platform, log: c.Log, rand: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
		places: map[actor.ID]*place{}, unsaved: map[*place]bool{},
	}
	for name, saved := range c.Saved {
		id, err := actor.ParseID(name)
		if err == nil {
			err = proto.Unmarshal(saved, r.place(id).Actor)
		}
		if err != nil {
			return nil, fmt.Errorf("reading what was saved of %s: %w", name, err)
		}
	}
	r.do(r.expire)
	return r, nil
}

// expire gives a turn to the actors whose dates passed while the app was closed.
// A game that waits for shard time stays as it is until it is next called.
func (r *runtime) expire() {
	now := r.platform.Now()
	for _, p := range r.places {
		switch wake := actor.Wake(p.Wake); {
		case wake > actor.WakeAlways && p.Wake <= now.UnixMilli():
			p.turn(nil)
		case p.id.Kind == address.RoomKind && now.Sub(time.UnixMilli(p.SavedMs)) > roomKept:
			p.commit(actor.Change{Erase: true})
		}
	}
}

func (r *runtime) place(id actor.ID) *place {
	if r.places[id] == nil {
		r.places[id] = newPlace(r, id)
	}
	return r.places[id]
}

// call returns an actor's answer, and sends any frames in it.
func (r *runtime) call(id actor.ID, call *nodev1.Call) (*nodev1.Answer, error) {
	if err := id.Check(); err != nil {
		return nil, pb.Code_CODE_INVALID.Errorf("%v", err)
	}
	var answer *nodev1.Answer
	r.do(func() {
		answer = r.place(id).turn(call)
		r.publish(answer.GetItems())
	})
	switch {
	case answer == nil:
		return nil, pb.Code_CODE_INTERNAL.Errorf("%s cannot run on this device", id)
	case answer.Error != nil:
		return nil, answer.Error
	}
	return answer, nil
}

// do runs work that gives actors turns, and then all that follows from them.
func (r *runtime) do(work func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return
	}
	work()
	for len(r.mail) > 0 {
		deliver := r.mail[0]
		r.mail = r.mail[1:]
		deliver()
	}
	r.save()
	for _, frame := range r.frames {
		r.platform.Send(frame)
	}
	r.frames = nil
}

func (r *runtime) save() {
	if len(r.unsaved) == 0 {
		return
	}
	actors := map[string][]byte{}
	for p := range r.unsaved {
		actors[p.id.String()] = p.encode()
	}
	clear(r.unsaved)
	r.platform.Save(actors)
}

func (r *runtime) publish(items []*nodev1.Item) {
	for _, item := range items {
		r.frames = append(r.frames, item.Frame)
	}
}

func (r *runtime) pause(paused bool) {
	r.do(func() {
		if r.paused == paused {
			return
		}
		r.paused = paused
		for _, p := range r.places {
			if p.grain != nil {
				p.clock.run(!paused)
				p.turn(nil)
			}
		}
	})
}

func (r *runtime) close() {
	r.do(func() {
		r.closed = true
		for _, p := range r.places {
			p.stop()
		}
	})
}
