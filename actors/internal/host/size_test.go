package host_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/internal/machine"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// bulky is a diary whose short commands have large effects. The world fails any
// test in which a commit is larger than a store would take.
type bulky struct{ *diary }

var bulkies = machine.Kind{Name: diaries.Name, Event: diaries.Event, Open: func(name string, snapshot []byte) (machine.Machine, error) {
	plain, err := diaries.Open(name, snapshot)
	return bulky{plain.(*diary)}, err
}}

func (b bulky) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	var verb, word string
	var kilobytes int
	if n, _ := fmt.Sscanf(command.(*wrapperspb.StringValue).Value, "big %s %d %s", &verb, &kilobytes, &word); n < 3 {
		return b.diary.Decide(t, command)
	}
	padding := strings.Repeat("x", kilobytes<<10)
	switch verb {
	case "letter":
		t.Send(ann, say("big nothing 0 "+word+" "+padding))
		return nil, nil
	case "row":
		t.Put(word, say(padding))
	}
	b.write(t, word)
	if verb == "reply" {
		return say(padding), nil
	}
	return nil, nil
}

// numbered returns count sentences, with the numbers from 0 in place of a %d.
func numbered(format string, count int) (sentences []string) {
	for i := range count {
		sentences = append(sentences, fmt.Sprintf(format, i))
	}
	return sentences
}

// throughCrashes runs a script, and again with a crash at every stride-th commit.
func throughCrashes(t *testing.T, stride int, script func(*hosttest.World)) {
	clean := hosttest.New(t, bulkies)
	script(clean)
	for commit := clean.Commits(); commit > 0; commit -= stride {
		for _, landing := range []bool{false, true} {
			w := hosttest.New(t, bulkies)
			w.CrashAt(commit, landing)
			script(w)
		}
	}
}

func TestAFewLargeLettersFillTheOutbox(t *testing.T) {
	w := hosttest.New(t, bulkies)
	w.HoldMail = true
	w.Must("p", bob, say("big letter 600 a"))
	w.Must("p", bob, say("big letter 600 b"))
	if _, err := w.Ask("p", bob, say("big letter 600 c")); rookeryv1.CodeOf(err) != rookeryv1.Code_CODE_BUSY {
		t.Fatalf("got %v", err)
	}
	w.HoldMail = false
	w.Settle()
	w.Must("p", bob, say("big letter 600 c"))
	wantWords(t, w, ann, "a b c")
}

func TestASnapshotWaitsForALargeOutboxToDrain(t *testing.T) {
	w := hosttest.New(t, bulkies)
	w.HoldMail = true
	// Letters are taken however full the outbox is.
	for _, sentence := range numbered("big letter 200 %d", 30) {
		w.Send(ann, bob, say(sentence))
	}
	w.Send(ann, bob, say("compact"))
	w.Outage(time.Second)
	w.HoldMail = false
	w.Settle()
	wantWords(t, w, ann, strings.Join(numbered("%d", 30), " "))
	if stored := w.Stored(bob); len(stored.Bytes) > 2<<20 || stored.Awake {
		t.Errorf("the snapshot was forgotten: %d bytes are stored", len(stored.Bytes))
	}
}

func TestSmallLettersWithLargeEffectsTakeSeveralTurns(t *testing.T) {
	throughCrashes(t, 2, func(w *hosttest.World) {
		w.Must("p", ann, say("tell "+strings.Join(numbered("big row 300 %d", 16), ", ")))
		wantWords(t, w, bob, strings.Join(numbered("%d", 16), " "))
	})
}

func TestLargeRepliesAreRememberedInSmallCommits(t *testing.T) {
	for sessions, each := range map[int]int{24: 1, 3: 8} {
		throughCrashes(t, 3, func(w *hosttest.World) {
			for range 2 { // the second time as resends
				for i, sentence := range numbered("big reply 200 %d", sessions*each) {
					if reply, err := w.AskAs(request(fmt.Sprint(i%sessions), i+1), ann, say(sentence)); err != nil || proto.Size(reply) < 200<<10 {
						t.Fatalf("%s got %d bytes, and %v", sentence, proto.Size(reply), err)
					}
				}
				w.Must("p", ann, say("compact"))
				w.Outage(time.Second)
			}
			wantWords(t, w, ann, strings.Join(numbered("%d", sessions*each), " "))
		})
	}
}

func TestAStepTooLargeForAnyCommitFailsAlone(t *testing.T) {
	w := hosttest.New(t, bulkies)
	w.Tolerant = true
	for _, sentence := range []string{"big row 5000 a", "big letter 3000 a"} {
		if _, err := w.Ask("p", bob, say(sentence)); rookeryv1.CodeOf(err) != rookeryv1.Code_CODE_INTERNAL {
			t.Fatalf("%s got %v", sentence, err)
		}
	}
	w.Must("p", ann, say("tell write before, big row 5000 a, write after"))
	wantWords(t, w, bob, "before after")
}
