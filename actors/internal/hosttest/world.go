// Package hosttest runs actors on the real host in a simulated cluster, with a
// fake clock, storage in memory and no goroutines, so that a test reads as a
// script and a seed repeats.
package hosttest

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/internal/host"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/actor"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// Start is the wall time at which every world begins: a Monday.
var Start = time.Date(2030, time.January, 7, 12, 0, 0, 0, time.UTC)

// World is a cluster of one shard. A parked letter or a panic fails the test.
type World struct {
	// Version is the cluster's, by default the one that this release supports.
	Version uint32

	// Forgetful has actors loaded afresh for every turn, and every request and
	// letter delivered twice. Nothing should come out differently.
	Forgetful bool
	// HoldJobs and HoldMail keep that work waiting until they are cleared.
	HoldJobs, HoldMail bool
	// Lag is the round trip that requests report.
	Lag time.Duration
	// AfterCommit, if set, is called after each commit, to check an invariant at every step.
	AfterCommit func()
	// Tolerant collects in Faults what would otherwise fail the test.
	Tolerant bool
	Faults   []string

	t        testing.TB
	host     *host.Host
	rand     *rand.Rand
	now      actor.Moment
	term     uint64
	elected  time.Duration
	requests uint64
	issued   int64
	places   map[actor.ID]*place
	order    []*place
	alarmed  []*place // those of order that may become due, so that the rest cost nothing
	tasks    []*task

	commits, crashAt int
	crashLanding     bool
}

// New returns an empty world with these kinds of actor.
func New(t testing.TB, kinds ...machine.Kind) *World {
	w := &World{t: t, term: 1, places: map[actor.ID]*place{}, now: actor.Moment{Shard: time.Hour, Wall: Start}}
	w.Seed(1)
	w.host = newHost(w, kinds)
	return w
}

// WakeSingletons gives the kinds' singletons their first turn, as a leader would.
func (w *World) WakeSingletons() {
	w.t.Helper()
	for _, id := range w.host.Singletons() {
		w.place(id).turn(nil)
	}
	w.Settle()
}

// Seed restarts the world's source of chance.
func (w *World) Seed(seed uint64) { w.rand = rand.New(rand.NewPCG(seed, 0)) }

// Now reads the clocks.
func (w *World) Now() actor.Moment { return w.now }

// Ask makes a request as a player, or with no player as a node, and lets all
// that follows from it happen. A refusal is a *rookeryv1.Error.
func (w *World) Ask(player string, to actor.ID, command proto.Message) (proto.Message, error) {
	w.t.Helper()
	var caller *nodev1.Caller
	if player != "" {
		caller = &nodev1.Caller{Player: player, Session: "session", Request: w.requests + 1, LagMs: uint32(w.Lag.Milliseconds())}
		w.requests++
	}
	return w.AskAs(caller, to, command)
}

// AskAs is Ask with the request's identity spelled out.
func (w *World) AskAs(caller *nodev1.Caller, to actor.ID, command proto.Message) (proto.Message, error) {
	w.t.Helper()
	body, err := anypb.New(command)
	w.check(err)
	call := &nodev1.Call{Caller: caller, Body: &nodev1.Call_Command{Command: body}}
	answer := w.call(to, call)
	if answer.Later {
		w.Settle()
		answer = w.call(to, call)
	}
	if w.Forgetful && caller.GetRequest() != 0 && answer.Error == nil {
		if again := w.call(to, call); again.Error != nil {
			w.t.Fatalf("a %s succeeded, but its resend got %v", body.MessageName(), again.Error)
		}
	}
	w.Settle()
	if answer.Error != nil {
		return nil, answer.Error
	}
	if answer.Result == nil {
		return nil, nil
	}
	return answer.Result.UnmarshalNew()
}

// Must is Ask for a request that has to succeed.
func (w *World) Must(player string, to actor.ID, command proto.Message) proto.Message {
	w.t.Helper()
	reply, err := w.Ask(player, to, command)
	if err != nil {
		w.t.Fatalf("%s asked %s for %s {%v}: %v", player, to, proto.MessageName(command).Name(), command, err)
	}
	return reply
}

// Send delivers a letter as if another actor had written it.
func (w *World) Send(from, to actor.ID, letter proto.Message) {
	w.t.Helper()
	w.Pay(from, to, 0, letter)
}

// Pay is Send with tokens, which the world issues.
func (w *World) Pay(from, to actor.ID, tokens int64, letter proto.Message) {
	w.t.Helper()
	w.issued += tokens
	body, err := anypb.New(letter)
	w.check(err)
	w.requests++
	mail := &nodev1.Mail{From: from.String(), Letters: []*nodev1.Letter{{To: to.String(), Number: w.requests, Body: body, Funds: &nodev1.Funds{Held: tokens}}}}
	w.call(to, &nodev1.Call{Body: &nodev1.Call_Mail{Mail: mail}})
	w.Settle()
}

// Advance lets time pass, and each timer fire at its own moment.
func (w *World) Advance(d time.Duration) {
	w.t.Helper()
	end := w.now.Shard + d
	for {
		w.Settle()
		next := end
		for _, p := range w.alarmed {
			if at, ok := p.due(); ok {
				next = min(next, at)
			}
		}
		if w.now.Shard == end {
			return
		}
		w.now = actor.Moment{Shard: next, Wall: w.now.Wall.Add(next - w.now.Shard)}
	}
}

// Outage loses all that is in memory, and brings a new leader after a time in
// which only the wall clock runs.
func (w *World) Outage(d time.Duration) {
	w.t.Helper()
	w.fail()
	w.now.Wall = w.now.Wall.Add(d)
	w.Settle()
}

// Unload drops every actor from memory until the next step, so that a benchmark
// can measure what they held.
func (w *World) Unload() { w.fail() }

// CrashAt has the leader die in the nth commit from now, which either lands
// or does not. Whoever was waiting for it tries again, as clients do.
func (w *World) CrashAt(n int, landing bool) { w.crashAt, w.crashLanding = w.commits+n, landing }

// Commits counts the commits so far, for a test that crashes at each in turn.
func (w *World) Commits() int { return w.commits }

// Settle runs the letters, jobs and timers that are due, until none is.
func (w *World) Settle() {
	w.t.Helper()
	for steps := 0; w.step(); steps++ {
		if steps == 10_000_000 {
			w.t.Fatal("the actors never come to rest")
		}
	}
}

func (w *World) step() bool {
	w.t.Helper()
	held := func(j *task) bool { return j.work != nil && w.HoldJobs || j.work == nil && w.HoldMail }
	if at := slices.IndexFunc(w.tasks, func(j *task) bool { return !held(j) }); at >= 0 {
		j := w.tasks[at]
		w.tasks = slices.Delete(w.tasks, at, at+1)
		w.run(j)
		return true
	}
	for _, p := range w.alarmed {
		if at, ok := p.due(); ok && at <= w.now.Shard {
			p.turn(nil)
			return true
		}
	}
	return false
}

// call tries until the actor answers, or stops making progress.
func (w *World) call(to actor.ID, call *nodev1.Call) *nodev1.Answer {
	w.t.Helper()
	for fruitless := 0; fruitless < 5; {
		before := w.commits
		if answer := w.place(to).turn(call); answer != nil {
			return answer
		}
		if w.commits == before {
			fruitless++
		}
	}
	w.t.Fatalf("%s does not answer", to)
	return nil
}

func (w *World) fail() {
	w.term, w.elected = w.term+1, w.now.Shard
	w.tasks = nil
	for _, p := range w.order {
		p.grain = nil
	}
}

func (w *World) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *World) fault(what string) {
	w.t.Helper()
	if !w.Tolerant {
		w.t.Fatal(what)
	}
	w.Faults = append(w.Faults, what)
}

var errCrash = errors.New("the leader died")

type faultWriter struct{ w *World }

func (f faultWriter) Write(line []byte) (int, error) {
	f.w.fault(strings.TrimSpace(string(line)))
	return len(line), nil
}
