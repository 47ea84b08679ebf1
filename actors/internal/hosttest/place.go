package hosttest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/rookery/cluster"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/grain"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// place is one actor's storage, and its grain.Env.
type place struct {
	w       *World
	id      actor.ID
	history actor.History
	rows    map[string][]byte
	keys    []string // of the rows in order, or nil if they have changed
	largest int
	index   int // in World.order

	grain       grain.Grain
	next        grain.Next
	timer       time.Duration
	watchers    []*Watcher
	presence    map[string]actor.Presence
	silence     time.Duration
	gatewayLost bool
}

// task is a job, or else mail on its way.
type task struct {
	from       *place
	grain      grain.Grain
	work       func(context.Context) *nodev1.Call
	to         actor.ID
	call, done *nodev1.Call
}

// Stored describes what an actor has on disk.
type Stored struct {
	Exists       bool
	Events, Rows int
	// Bytes is all of it, end to end, to be measured or searched.
	Bytes []byte
	// LargestCommit is the size of the largest change so far.
	LargestCommit int
	// Awake is whether it needs to be kept in memory.
	Awake bool
}

// Patient reports whether an actor's last turn let the news of a delivery wait.
func (w *World) Patient(id actor.ID) bool { return w.place(id).next.Patient }

// Stored describes what an actor has on disk.
func (w *World) Stored(id actor.ID) Stored {
	p := w.place(id)
	all := slices.Concat(p.history.Snapshot, bytes.Join(p.history.Events, nil))
	for key, value := range p.rows {
		all = append(append(all, key...), value...)
	}
	return Stored{
		Exists: p.history.Seq != 0, Events: len(p.history.Events), Rows: len(p.rows),
		Bytes: all, LargestCommit: p.largest, Awake: p.history.Wake == actor.WakeAlways,
	}
}

// Actors lists the stored actors of a kind, or of all kinds, oldest first.
func (w *World) Actors(kind string) []actor.ID {
	var ids []actor.ID
	for _, p := range w.order {
		if p.history.Seq != 0 && (kind == "" || kind == p.id.Kind) {
			ids = append(ids, p.id)
		}
	}
	return ids
}

func (w *World) place(id actor.ID) *place {
	if w.places[id] == nil {
		w.places[id] = &place{w: w, id: id, index: len(w.order), rows: map[string][]byte{}, presence: map[string]actor.Presence{}}
		w.order = append(w.order, w.places[id])
	}
	return w.places[id]
}

func (w *World) run(j *task) {
	w.t.Helper()
	done := j.done
	if j.work != nil {
		done = j.work(context.Background())
	} else {
		if w.Forgetful {
			w.call(j.to, j.call)
		}
		if answer := w.call(j.to, j.call); answer.Error != nil {
			w.t.Fatalf("%s turned down mail: %v", j.to, answer.Error)
		}
	}
	if j.from.grain == j.grain {
		j.from.turn(done)
	}
}

// due is the shard time at which the actor needs a turn of its own.
func (p *place) due() (time.Duration, bool) {
	now := p.w.now
	if p.grain != nil {
		return p.timer, p.next.Timed
	}
	wait := time.UnixMilli(int64(p.history.Wake)).Sub(now.Wall)
	return now.Shard + max(wait, 0), p.history.Wake != actor.WakeNever
}

// noteAlarm keeps World.alarmed up to date, after a turn.
func (w *World) noteAlarm(p *place) {
	at, listed := slices.BinarySearchFunc(w.alarmed, p.index, func(other *place, index int) int { return other.index - index })
	switch alarmed := p.next.Timed || p.history.Wake != actor.WakeNever; {
	case alarmed && !listed:
		w.alarmed = slices.Insert(w.alarmed, at, p)
	case listed && !alarmed:
		w.alarmed = slices.Delete(w.alarmed, at, at+1)
	}
}

// turn gives the actor one call, or none.
func (p *place) turn(call *nodev1.Call) *nodev1.Answer {
	w := p.w
	w.t.Helper()
	var calls []*nodev1.Call
	if call != nil {
		calls = append(calls, call)
	}
	if outside := call.GetCommand() != nil || call.GetMail() != nil || call.GetCatchUp() != nil; outside && w.Forgetful {
		p.stop()
	}
	if p.grain == nil {
		var err error
		p.grain, err = w.host.Activate(p)
		w.check(err)
	}
	answers, next, err := p.run(calls)
	p.next, p.timer = next, w.now.Shard+next.After
	w.noteAlarm(p)
	switch {
	case errors.Is(err, errCrash):
		w.fail()
	case err != nil:
		p.stop()
		w.fault(p.id.String() + ": " + err.Error())
	case next.Stop:
		p.stop()
	}
	if len(answers) == 0 {
		return nil
	}
	return answers[0]
}

// run takes the grain through the three parts of a turn.
func (p *place) run(calls []*nodev1.Call) ([]*nodev1.Answer, grain.Next, error) {
	outcome, err := p.grain.Turn(calls)
	if err != nil {
		return outcome.Answers, grain.Next{}, err
	}
	for _, change := range outcome.Changes {
		if err := p.commit(change); err != nil {
			return nil, grain.Next{}, err
		}
	}
	return outcome.Answers, p.grain.Finish(), nil
}

func (p *place) stop() {
	p.grain = nil
	p.w.tasks = slices.DeleteFunc(p.w.tasks, func(j *task) bool { return j.from == p })
}

func (p *place) ID() actor.ID                          { return p.id }
func (p *place) Term() uint64                          { return p.w.term }
func (p *place) Version() uint32                       { return cmp.Or(p.w.Version, cluster.Version) }
func (p *place) Now() actor.Moment                     { return p.w.now }
func (p *place) Rand() *rand.Rand                      { return p.w.rand }
func (p *place) Load() (actor.History, error)          { return p.history, nil }
func (p *place) Row(key []byte) ([]byte, error)        { return p.rows[string(key)], nil }
func (p *place) Tenure() time.Duration                 { return p.w.now.Shard - p.w.elected }
func (p *place) GatewayLost() bool                     { return p.gatewayLost }
func (p *place) Presence(player string) actor.Presence { return p.presence[player] }
func (p *place) Silence(string) time.Duration          { return p.silence }

func (p *place) Rows(r actor.Range, yield func(key, value []byte) bool) error {
	if p.keys == nil {
		p.keys = slices.Sorted(maps.Keys(p.rows))
	}
	from, _ := slices.BinarySearch(p.keys, string(r.From))
	keys := p.keys[from:]
	if r.To != nil {
		to, _ := slices.BinarySearch(keys, string(r.To))
		keys = keys[:to]
	}
	inOrder := slices.All(keys)
	if r.Reverse {
		inOrder = slices.Backward(keys)
	}
	for _, key := range inOrder {
		if !yield([]byte(key), p.rows[key]) {
			break
		}
	}
	return nil
}

func (p *place) commit(c actor.Change) error {
	w := p.w
	if c.Seq != p.history.Seq {
		w.t.Fatalf("%s committed on top of %d, but stands at %d", p.id, c.Seq, p.history.Seq)
	}
	w.commits++
	crash := w.commits == w.crashAt
	if !crash || w.crashLanding {
		p.write(c)
	}
	if w.AfterCommit != nil {
		w.AfterCommit()
	}
	if crash {
		return errCrash
	}
	return nil
}

func (p *place) write(c actor.Change) {
	size := len(c.Snapshot) + len(c.Event)
	p.history.Seq, p.history.Wake = c.Seq+1, c.Wake
	if c.Erase || len(c.Rows) > 0 {
		p.keys = nil
	}
	switch {
	case c.Erase:
		p.history = actor.History{}
		clear(p.rows)
	case c.Snapshot != nil:
		p.history.Snapshot, p.history.Events = c.Snapshot, nil
	default:
		p.history.Events = append(p.history.Events, c.Event)
	}
	for _, row := range c.Rows {
		size += len(row.Key) + len(row.Value)
		switch {
		case row.End != nil:
			maps.DeleteFunc(p.rows, func(key string, _ []byte) bool { return key >= string(row.Key) && key < string(row.End) })
		case row.Value == nil:
			delete(p.rows, string(row.Key))
		default:
			p.rows[string(row.Key)] = row.Value
		}
	}
	p.largest = max(p.largest, size)
	if size > actor.MaxChange {
		p.w.t.Fatalf("%s committed %d bytes, which a store would refuse", p.id, size)
	}
}

func (p *place) Publish(items []*nodev1.Item) {
	for _, watcher := range p.watchers {
		watcher.take(items)
	}
}

func (p *place) Post(to actor.ID, call, done *nodev1.Call) {
	p.w.tasks = append(p.w.tasks, &task{from: p, grain: p.grain, to: to, call: call, done: done})
}

func (p *place) Go(work func(context.Context) *nodev1.Call) func() {
	job := &task{from: p, grain: p.grain, work: work}
	p.w.tasks = append(p.w.tasks, job)
	return func() { p.w.tasks = slices.DeleteFunc(p.w.tasks, func(j *task) bool { return j == job }) }
}
