package host_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/actor"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// diary is a kind that writes down the words that it is told. Its commands
// are sentences, and it borrows a message of the protocol for its events.
type diary struct {
	words []string
	alarm time.Duration
}

var diaries = machine.Kind{Name: "diary", Event: &rookeryv1.Update{}, Open: func(_ string, snapshot []byte) (machine.Machine, error) {
	var state rookeryv1.Room
	err := proto.Unmarshal(snapshot, &state)
	return &diary{words: state.Moves, alarm: time.Duration(state.LeftMs) * time.Millisecond}, err
}}

var (
	ann = actor.ID{Kind: "diary", Name: "ann"}
	bob = actor.ID{Kind: "diary", Name: "bob"}
	say = wrapperspb.String
)

func (d *diary) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	if bounce, ok := command.(*nodev1.Bounce); ok {
		d.write(t, "bounced:"+bounce.Error.Message)
		return nil, nil
	}
	verb, rest, _ := strings.Cut(command.(*wrapperspb.StringValue).Value, " ")
	switch verb {
	case "write":
		d.write(t, rest)
		return wrapperspb.Int32(int32(len(d.words))), nil
	case "tell":
		for sentence := range strings.SplitSeq(rest, ", ") {
			t.Send(bob, say(sentence))
		}
	case "after":
		if !slices.Contains(d.words, rest) {
			return nil, rookeryv1.Code_CODE_STALE.Errorf("no")
		}
		d.write(t, "then")
	case "remind":
		t.Emit(&rookeryv1.RoundExtended{ClosesInMs: uint32((t.Now.Shard + time.Minute).Milliseconds())})
	case "panic":
		d.write(t, "half-done")
		panic("as asked")
	case "compact":
		t.Compact()
	case "rows":
		return say(editRows(t, strings.Fields(rest))), nil
	default:
		return nil, machine.ErrUnknown
	}
	return nil, nil
}

// editRows puts +key, deletes -key, and lists the keys after >key or before <key.
func editRows(t *machine.Turn, steps []string) (listed string) {
	for _, step := range steps {
		switch key := "row/" + step[1:]; step[0] {
		case '+':
			t.Put(key, say(""))
		case '-':
			t.Delete(key)
		default:
			for found := range machine.Scan[wrapperspb.StringValue](t, machine.Span{Prefix: "row/", After: key, Reverse: step[0] == '<'}) {
				listed += strings.TrimPrefix(found, "row/")
			}
		}
	}
	return listed
}

func (d *diary) write(t *machine.Turn, word string) { t.Emit(&rookeryv1.RoundClosed{Move: word}) }

func (d *diary) Apply(event proto.Message, _ machine.Moment) proto.Message {
	switch e := event.(type) {
	case *rookeryv1.RoundExtended:
		d.alarm = time.Duration(e.ClosesInMs) * time.Millisecond
		return nil
	case *rookeryv1.RoundClosed:
		d.words = append(d.words, e.Move)
	}
	return event
}

func (d *diary) Snapshot() proto.Message {
	return &rookeryv1.Room{Moves: d.words, LeftMs: uint32(d.alarm.Milliseconds())}
}
func (d *diary) View(machine.Moment) proto.Message          { return d.Snapshot() }
func (d *diary) Admit(*machine.Turn) (proto.Message, error) { return nil, nil }
func (d *diary) Alarm() machine.Alarm                       { return machine.Alarm{Shard: d.alarm} }
func (d *diary) Dead() bool                                 { return slices.Contains(d.words, "farewell") }
func (d *diary) Recover(t *machine.Turn)                    { d.write(t, "recovered") }

func (d *diary) Ring(t *machine.Turn) {
	t.Emit(&rookeryv1.RoundExtended{})
	d.write(t, "rang")
}

func (d *diary) Job() string {
	if len(d.words) > 0 && strings.HasPrefix(d.words[len(d.words)-1], "ponder") {
		return d.words[len(d.words)-1]
	}
	return ""
}

func (d *diary) Prepare() func(context.Context) (proto.Message, error) {
	topic := d.Job()
	return func(context.Context) (proto.Message, error) {
		if topic == "ponder-in-vain" {
			return nil, errors.New("no idea")
		}
		return say("write thought"), nil
	}
}

func wantWords(t *testing.T, w *hosttest.World, id actor.ID, want string) {
	t.Helper()
	if got := strings.Join(w.View("reader", id).(*rookeryv1.Room).Moves, " "); got != want {
		t.Fatalf("%s has %q, want %q", id, got, want)
	}
}

func request(session string, number int) *nodev1.Caller {
	return &nodev1.Caller{Player: "p", Session: session, Request: uint64(number)}
}

func TestResentRequestGetsItsFirstReply(t *testing.T) {
	w := hosttest.New(t, diaries)
	// Enough sessions that most are moved out of memory.
	const sessions = 300
	for pass := range 3 {
		for i := range sessions {
			reply, err := w.AskAs(request(fmt.Sprint(i), 1), ann, say("write x"))
			if err != nil || reply.(*wrapperspb.Int32Value).Value != int32(i+1) {
				t.Fatalf("pass %d, session %d: got %v, %v", pass, i, reply, err)
			}
		}
		w.Outage(time.Second)
	}
	if stored := w.Stored(ann); stored.Rows < sessions/2 || stored.Events > 2*sessions/3 {
		t.Errorf("%d rows and %d events are stored", stored.Rows, stored.Events)
	}
}

func TestRequestsOlderThanTheWindowAreRefused(t *testing.T) {
	w := hosttest.New(t, diaries)
	ask := func(number int) error {
		_, err := w.AskAs(request("s", number), ann, say("write x"))
		return err
	}
	for number := 2; number <= 100; number += 2 {
		if err := ask(number); err != nil {
			t.Fatal(err)
		}
	}
	w.Outage(time.Second)
	if err := ask(2); rookeryv1.CodeOf(err) != rookeryv1.Code_CODE_REQUEST_TOO_OLD {
		t.Errorf("a forgotten request got %v", err)
	}
	if err := errors.Join(ask(98), ask(99)); err != nil {
		t.Errorf("a resend, or a request that was overtaken, got %v", err)
	}
	wantWords(t, w, ann, strings.TrimSpace(strings.Repeat("x ", 51)))
}

func TestStragglerOfARefusedRequestStaysRefused(t *testing.T) {
	w := hosttest.New(t, diaries)
	w.Must("p", ann, say("write hello"))
	_, first := w.AskAs(request("s", 1), ann, say("after go"))
	w.Must("p", ann, say("write go"))
	if _, second := w.AskAs(request("s", 1), ann, say("after go")); first == nil || second == nil {
		t.Fatalf("got %v and then %v", first, second)
	}
}

func TestLettersArriveOnceAndInOrderThroughACrashAtAnyCommit(t *testing.T) {
	script := func(w *hosttest.World) {
		w.Must("p", ann, say("tell write a, after nothing, write b"))
		w.Must("p", ann, say("tell write c"))
		wantWords(t, w, bob, "a b c")
		wantWords(t, w, ann, "bounced:no")
		if w.Stored(ann).Awake || w.Stored(bob).Awake {
			t.Error("an actor still waits for something")
		}
	}
	clean := hosttest.New(t, diaries)
	script(clean)
	for commit := range clean.Commits() {
		for _, landing := range []bool{false, true} {
			w := hosttest.New(t, diaries)
			w.CrashAt(commit+1, landing)
			script(w)
		}
	}
}

func TestLetterThatCannotBeHandledIsParked(t *testing.T) {
	w := hosttest.New(t, diaries)
	w.Tolerant = true
	w.Must("p", ann, say("tell write a, gibberish, panic, write b"))
	wantWords(t, w, bob, "a b")
	if alerts := strings.Count(strings.Join(w.Faults, "\n"), "parked a letter"); alerts != 2 || w.Stored(bob).Rows != 2 {
		t.Fatalf("%d alerts and %d rows; faults: %q", alerts, w.Stored(bob).Rows, w.Faults)
	}
}

func TestFullOutboxRefusesRequests(t *testing.T) {
	w := hosttest.New(t, diaries)
	w.HoldMail = true
	w.Must("p", ann, say("tell "+strings.Repeat("write x, ", 1023)+"write x"))
	if _, err := w.Ask("p", ann, say("write y")); rookeryv1.CodeOf(err) != rookeryv1.Code_CODE_BUSY {
		t.Fatalf("got %v", err)
	}
	w.HoldMail = false
	w.Settle()
	w.Must("p", ann, say("write y"))
	wantWords(t, w, bob, strings.TrimSpace(strings.Repeat("x ", 1024)))
}

func TestAnActorIsPatientOnlyWhileNothingWaitsForADelivery(t *testing.T) {
	for name, c := range map[string]struct {
		next    proto.Message
		patient bool
	}{
		"nothing waits":   {say("write y"), true},
		"a letter waits":  {say("tell write y"), false},
		"a request waits": {&nodev1.AwaitDelivery{LetterType: string(proto.MessageName(say("")))}, false},
	} {
		w := hosttest.New(t, diaries)
		w.HoldMail = true
		w.Must("p", ann, say("tell write x"))
		_, _ = w.Ask("p", ann, c.next) // The request that waits is told BUSY.
		if got := w.Patient(ann); got != c.patient {
			t.Errorf("%s, and patient is %v", name, got)
		}
	}
}

func TestPanicFailsOneRequestAndChangesNothing(t *testing.T) {
	w := hosttest.New(t, diaries)
	w.Tolerant = true
	w.Must("p", ann, say("write before"))
	if _, err := w.Ask("p", ann, say("panic")); rookeryv1.CodeOf(err) != rookeryv1.Code_CODE_INTERNAL {
		t.Fatalf("got %v", err)
	}
	w.Must("p", ann, say("write after"))
	wantWords(t, w, ann, "before after")
}

func TestTimerSurvivesAnOutageAndIsNotChargedForIt(t *testing.T) {
	w := hosttest.New(t, diaries)
	w.Must("p", ann, say("remind"))
	w.Advance(30 * time.Second)
	w.Outage(time.Hour)
	w.Advance(29 * time.Second)
	wantWords(t, w, ann, "recovered")
	w.Advance(time.Second)
	wantWords(t, w, ann, "recovered rang")
	w.Outage(time.Hour)
	wantWords(t, w, ann, "recovered rang")
}

func TestJobs(t *testing.T) {
	w := hosttest.New(t, diaries)
	w.HoldJobs = true
	w.Must("p", ann, say("write ponder"))
	w.Must("p", bob, say("write ponder"))
	w.Must("p", bob, say("write never-mind"))
	w.Outage(time.Second)
	w.HoldJobs = false
	w.Settle()
	wantWords(t, w, ann, "ponder thought")
	wantWords(t, w, bob, "ponder never-mind")

	w.Must("p", bob, say("write ponder-in-vain"))
	w.Advance(time.Minute)
	if !w.Stored(bob).Awake {
		t.Error("a failed job was given up")
	}
}

func TestCatchingUp(t *testing.T) {
	w := hosttest.New(t, diaries)
	for range 40 {
		w.Must("p", ann, say("write x"))
	}
	w.Outage(time.Second)
	for after, want := range map[uint64]string{40: "", 37: "38 39 40", 3: "40!", 0: "40!", 41: "40!"} {
		var got []string
		for _, item := range w.CatchUp("p", ann, after).Items {
			got = append(got, fmt.Sprint(item.Seq)+map[bool]string{true: "!"}[item.Snapshot])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("after %d: got %v, want %q (! is a snapshot)", after, got, want)
		}
	}
}

func TestScanSeesTheTurnsOwnWrites(t *testing.T) {
	w := hosttest.New(t, diaries)
	w.Must("p", ann, say("rows +b +d +f"))
	for _, step := range [][2]string{{"+a -d +e +f +g >a", "befg"}, {"-b +c <f", "eca"}} {
		if got := w.Must("p", ann, say("rows "+step[0])).(*wrapperspb.StringValue).Value; got != step[1] {
			t.Errorf("%s listed %q, want %q", step[0], got, step[1])
		}
	}
}

func TestDeathWaitsForLettersAndLeavesNothing(t *testing.T) {
	w := hosttest.New(t, diaries)
	watcher, _ := w.Watch("p", ann)
	w.HoldMail = true
	w.Must("p", ann, say("rows +a"))
	w.Must("p", ann, say("tell write first-life"))
	w.Must("p", ann, say("write farewell"))
	w.HoldMail = false
	w.Settle()
	if stored := w.Stored(ann); stored.Exists || len(stored.Bytes) > 0 || hosttest.Last[*rookeryv1.Error](watcher.Notices) == nil {
		t.Fatalf("stored: %+v; notices: %v", stored, watcher.Notices)
	}
	w.Advance(time.Second)
	w.Must("p", ann, say("tell write second-life"))
	wantWords(t, w, bob, "first-life second-life")
}

func TestLargeSnapshotIsStoredInSmallCommitsThroughACrashAtAny(t *testing.T) {
	word := strings.Repeat("x", 100_000)
	script := func(w *hosttest.World) {
		for range 7 {
			w.Must("p", ann, say("write "+word))
			w.Must("p", ann, say("compact"))
		}
		w.Outage(time.Second)
		wantWords(t, w, ann, strings.TrimSpace(strings.Repeat(word+" ", 7)))
		if stored := w.Stored(ann); stored.LargestCommit > 300_000 || len(stored.Bytes) > 710_000 {
			t.Fatalf("the largest commit had %d bytes, and %d are stored", stored.LargestCommit, len(stored.Bytes))
		}
	}
	clean := hosttest.New(t, diaries)
	script(clean)
	for commit := range clean.Commits() {
		w := hosttest.New(t, diaries)
		w.CrashAt(commit+1, commit%2 == 0)
		script(w)
	}
}
