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
	"example.com/rookery/internal/actor"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// purse is a kind that holds tokens, well or badly as it is told.
type purse struct {
	tokens int64
	closed bool
}

var purses = machine.Kind{Name: "purse", Event: &rookeryv1.Reply{}, Open: func(_ string, snapshot []byte) (machine.Machine, error) {
	var state wrapperspb.Int64Value
	err := proto.Unmarshal(snapshot, &state)
	return &purse{tokens: state.Value}, err
}}

var mine, yours = actor.ID{Kind: "purse", Name: "mine"}, actor.ID{Kind: "purse", Name: "yours"}

func (p *purse) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	change := func(by int64) { t.Emit(&rookeryv1.Pong{TimeMs: by}) }
	if _, bounced := command.(*nodev1.Bounce); bounced {
		change(t.Tokens)
		return nil, nil
	}
	var (
		verb, letter string
		tokens       int64
	)
	_, _ = fmt.Sscan(command.(*wrapperspb.StringValue).Value, &verb, &tokens, &letter)
	switch verb {
	case "issue":
		t.Issue(tokens)
		change(tokens)
	case "pay":
		t.Pay(yours, tokens, say(letter))
		change(-tokens)
	case "close":
		t.Spend(p.tokens)
		change(-p.tokens)
		t.Emit(&rookeryv1.Welcome{})
	case "take":
		change(t.Tokens)
	case "refuse":
		return nil, rookeryv1.Code_CODE_FORBIDDEN.Errorf("no")
	case "forge":
		change(tokens)
	case "compact":
		t.Compact()
	}
	return nil, nil
}

func (p *purse) Apply(event proto.Message, _ machine.Moment) proto.Message {
	change, _ := event.(*rookeryv1.Pong)
	p.tokens, p.closed = p.tokens+change.GetTimeMs(), change == nil
	return nil
}

// Snapshot has a planted fault: it keeps no more than 1000.
func (p *purse) Snapshot() proto.Message   { return wrapperspb.Int64(min(p.tokens, 1000)) }
func (p *purse) Holds() int64              { return p.tokens }
func (p *purse) Audit(*machine.Turn) error { return nil }
func (p *purse) Dead() bool                { return p.closed }

func wantBooks(t *testing.T, w *hosttest.World, want string) {
	t.Helper()
	r := w.Audit()
	got := fmt.Sprintf("issued %d, held %d, in flight %d, parked %d, spent %d", r.Issued, r.Held["purse"], r.InFlight, r.Parked, r.Spent)
	if got != want {
		t.Fatalf("got  %s\nwant %s", got, want)
	}
}

func TestTokensAreConservedThroughACrashAtAnyCommit(t *testing.T) {
	script := func(w *hosttest.World) {
		for _, sentence := range []string{"issue 100", "pay 30 take", "pay 20 refuse"} {
			w.Must("p", mine, say(sentence))
		}
		wantBooks(t, w, "issued 100, held 100, in flight 0, parked 0, spent 0")
		w.Must("", mine, say("close"))
		w.Advance(time.Minute)
		wantBooks(t, w, "issued 100, held 30, in flight 0, parked 0, spent 70")
		if w.Stored(mine).Exists {
			t.Error("the closed purse is still stored")
		}
	}
	clean := hosttest.New(t, purses)
	script(clean)
	for commit := range clean.Commits() {
		for _, landing := range []bool{false, true} {
			w := hosttest.New(t, purses)
			w.CrashAt(commit+1, landing)
			w.AfterCommit = func() { w.Audit() }
			script(w)
		}
	}
}

func TestTokensOnTheirWayAreCounted(t *testing.T) {
	w := hosttest.New(t, purses)
	w.HoldMail = true
	w.Must("p", mine, say("issue 100"))
	w.Must("p", mine, say("pay 30 take"))
	wantBooks(t, w, "issued 100, held 70, in flight 30, parked 0, spent 0")
}

func TestTurnThatBreaksTheBooksIsDiscarded(t *testing.T) {
	w := hosttest.New(t, purses)
	w.Tolerant = true
	w.Must("p", mine, say("issue 100"))
	for _, sentence := range []string{"forge 5", "pay 101 take", "issue -1"} {
		if _, err := w.Ask("p", mine, say(sentence)); rookeryv1.CodeOf(err) != rookeryv1.Code_CODE_INTERNAL {
			t.Errorf("%q got %v", sentence, err)
		}
	}
	w.Must("p", mine, say("pay 10 ignore"))
	wantBooks(t, w, "issued 100, held 90, in flight 0, parked 10, spent 0")
}

func TestAuditNamesADamagedAccount(t *testing.T) {
	w := hosttest.New(t, purses)
	w.Tolerant = true
	w.Must("p", mine, say("issue 1500"))
	w.Must("p", mine, say("compact"))
	if r := w.Audit(); r.Drift != 500 || r.Faulty != 1 || r.Faults[0].Actor != mine.String() || !strings.Contains(r.Faults[0].Fault, "1500") {
		t.Fatalf("got %v", r)
	}
}

func TestPayeeRemembersItsLettersThroughANewLeadersFirstMinute(t *testing.T) {
	w := hosttest.New(t, purses)
	w.Must("p", mine, say("issue 100"))
	w.Must("p", mine, say("pay 30 take"))
	w.Outage(time.Hour)
	w.Must("", yours, say("close"))
	w.Advance(59 * time.Second)
	before := w.Stored(yours).Exists
	w.Advance(time.Second)
	if after := w.Stored(yours).Exists; !before || after {
		t.Fatalf("it existed before the minute was up: %v, and after: %v", before, after)
	}
}
