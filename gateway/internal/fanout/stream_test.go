package fanout

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"example.com/rookery/gateway/internal/codec"
	"example.com/rookery/internal/sched"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// tape keeps the last byte of each frame of three.
type tape struct {
	mu     sync.Mutex
	held   []byte
	heard  string
	writes int
}

func (t *tape) watch() *Watch { return &Watch{watcher: &Watcher{Sink: t}} }

func (t *tape) Hold(frames []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.held = append(t.held, frames...)
}

func (t *tape) Send(frames []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if frames, t.held = append(t.held, frames...), nil; len(frames) > 0 {
		t.writes++
	}
	for i := 2; i < len(frames); i += 3 {
		t.heard += string(frames[i])
	}
}

func TestACrowdGetsAnnouncementsLessOften(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		st := &stream{env: &env{ctx: t.Context(), scheduler: newScheduler(t)}}
		var last *tape
		for range time.Second / announceGap / 10 {
			last = new(tape)
			st.add(last.watch())
		}
		for _, step := range []struct {
			item *nodev1.Item
			wait time.Duration
			want string
		}{
			{&nodev1.Item{Frame: []byte("a")}, 0, "a"},
			{&nodev1.Item{Frame: []byte("b")}, 0, "a"},
			{&nodev1.Item{Frame: []byte("c")}, 99 * time.Millisecond, "a"},
			{&nodev1.Item{Frame: []byte("d")}, time.Millisecond, "ad"}, // The newest is never lost.
			{&nodev1.Item{Frame: []byte("e")}, 0, "ad"},
			{&nodev1.Item{Frame: []byte("1"), Seq: 1}, 0, "ade1"}, // An update never waits.
			{&nodev1.Item{Frame: []byte("2"), Seq: 2}, time.Second, "ade12"},
		} {
			st.Hear([]*nodev1.Item{step.item})
			time.Sleep(step.wait)
			if synctest.Wait(); last.heard != step.want {
				t.Fatalf("after %s the socket has %q, want %q", step.item.Frame, last.heard, step.want)
			}
		}
	})
}

func TestAnUpdateReachesAllOfACrowdThatStayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		st := &stream{env: &env{ctx: t.Context(), scheduler: newScheduler(t)}}
		tapes := map[*Watch]*tape{}
		for range 5 * watchesPerCore {
			heard := new(tape)
			w := heard.watch()
			tapes[w] = heard
			st.add(w)
		}
		want := map[*Watch]string{}
		for w := range tapes {
			if want[w] = "1"; len(want)%3 == 0 {
				want[w] = ""
				st.remove(w)
				st.remove(w)
			}
		}
		st.Hear([]*nodev1.Item{{Frame: []byte("1"), Seq: 1}})
		synctest.Wait()
		for w, heard := range tapes {
			if heard.heard != want[w] {
				t.Fatalf("a socket has %q, want %q", heard.heard, want[w])
			}
		}
	})
}

func TestAReplyIsPiggybackedOnlyWithItemsThatAreAboutToGo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		st := &stream{env: &env{ctx: t.Context(), scheduler: newScheduler(t)}}
		watching, left := new(tape), new(tape)
		w, reply := watching.watch(), codec.Binary.Append(nil, []byte("r"))
		if st.add(w); st.piggyback(watching, reply) {
			t.Fatal("a stream with nothing to send took a reply")
		}
		st.inbox.items, st.inbox.running, st.inbox.starting = []*nodev1.Item{{Frame: []byte("1"), Seq: 1}}, true, true
		if !st.piggyback(watching, reply) || !st.piggyback(left, reply) {
			t.Fatal("a stream that was about to send refused a reply")
		}
		st.run()
		if synctest.Wait(); watching.heard != "r1" || watching.writes != 1 || left.heard != "r" {
			t.Fatalf("the watcher has %q in %d writes, and the other %q", watching.heard, watching.writes, left.heard)
		}
	})
}

func newScheduler(t *testing.T) *sched.Scheduler {
	s := sched.New()
	t.Cleanup(s.Close)
	return s
}
