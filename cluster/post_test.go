package cluster

import (
	"sync"
	"testing"
	"time"

	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/grain"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// postal is a kind of actor that posts to addressee after its first call.
type postal struct {
	noActors

	mu        sync.Mutex
	patient   bool
	refusals  int // that the addressee has yet to make
	posted    time.Time
	done      []time.Duration // after posted
	doneAmong int             // the calls in that turn
}

var addressee = actor.ID{Kind: one.Kind, Name: "two"}

func (*postal) Kinds() []string                               { return []string{one.Kind} }
func (p *postal) Activate(env grain.Env) (grain.Grain, error) { return postalGrain{p, env}, nil }

type postalGrain struct {
	*postal
	env grain.Env
}

func (g postalGrain) Turn(calls []*nodev1.Call) (outcome grain.Outcome, _ error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, call := range calls {
		answer := &nodev1.Answer{}
		if call.GetMail() != nil && g.refusals > 0 {
			g.refusals--
			answer.Error = rookeryv1.Code_CODE_BUSY.Errorf("not now")
		} else if call.GetDelivered() != nil {
			g.done, g.doneAmong = append(g.done, time.Since(g.posted)), len(calls)
		}
		outcome.Answers = append(outcome.Answers, answer)
	}
	return outcome, nil
}

func (g postalGrain) Finish() grain.Next {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.posted.IsZero() {
		g.posted = time.Now()
		g.env.Post(addressee,
			&nodev1.Call{Body: &nodev1.Call_Mail{Mail: &nodev1.Mail{}}}, &nodev1.Call{Body: &nodev1.Call_Delivered{Delivered: &nodev1.Delivered{}}})
	}
	return grain.Next{Patient: g.patient}
}

func TestWhenAnActorHearsThatItsPostWasAccepted(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		patient  bool
		refusals int
		called   bool // again, after 100 ms
		after    time.Duration
		among    int
	}{
		"at once":                      {after: 0, among: 1},
		"after each refusal's pause":   {refusals: 2, after: 500 * ms, among: 1},
		"when its patience has passed": {patient: true, after: 250 * ms, among: 1},
		"in its next turn":             {patient: true, called: true, after: 100 * ms, among: 2},
	} {
		t.Run(name, func(t *testing.T) {
			withMembers(t, 3, func(t *testing.T, all []*member) {
				kind := &postal{patient: c.patient, refusals: c.refusals}
				for _, m := range all {
					m.Actors = kind
				}
				restart(all...)
				time.Sleep(10 * time.Second) // past the turn that every actor has early in a term
				must(t, all[0].call(one))
				if time.Sleep(100 * ms); c.called {
					must(t, all[0].call(one))
				}
				time.Sleep(time.Second)
				kind.mu.Lock()
				defer kind.mu.Unlock()
				if len(kind.done) != 1 || kind.done[0].Round(50*ms) != c.after || kind.doneAmong != c.among {
					t.Errorf("it heard after %v, among %d calls; want once, after %v and among %d", kind.done, kind.doneAmong, c.after, c.among)
				}
			})
		})
	}
}
