package host_test

import (
	"testing"

	"example.com/rookery/actors/internal/hosttest"
)

func TestDescription(t *testing.T) {
	w := hosttest.New(t, diaries)
	if got := w.Describe(ann); got != nil {
		t.Fatalf("an actor that does not exist is %v", got)
	}
	w.Must("p", ann, say("write one"))
	w.Unload()
	w.Must("p", ann, say("write two"))
	commits := w.Commits()
	got := w.Describe(ann)
	if got.StateJson != `{"moves":["one","two"]}` || got.ViewJson != got.StateJson || got.Commits != 2 || got.EarlierEvents || len(got.Events) != 2 {
		t.Fatalf("the description is %v", got)
	}
	if last := got.Events[0]; last.Name != "RoundClosed" || last.Json != `{"move":"two"}` || last.Term <= got.Events[1].Term {
		t.Errorf("the events are %v", got.Events)
	}
	if w.Commits() != commits {
		t.Error("looking made a commit")
	}

	w.Must("p", ann, say("compact"))
	if folded := w.Describe(ann); folded.StateJson != got.StateJson || len(folded.Events) != 0 || !folded.EarlierEvents {
		t.Errorf("after a snapshot the description is %v", folded)
	}
}
