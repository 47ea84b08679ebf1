// Package check judges what clients saw during a chaos run. It is pure: each
// checker takes a record, and returns the violations that it proves.
package check

import (
	"bytes"
	"fmt"
	"math"
	"time"

	"github.com/anishathalye/porcupine"
)

// Checker names a promise that a run can break.
type Checker string

// The checkers.
const (
	Tables   Checker = "tables"
	Wallets  Checker = "wallets"
	Streams  Checker = "streams"
	Tokens   Checker = "tokens"
	Clocks   Checker = "clocks"
	Replicas Checker = "replicas"
	// Progress is broken by anything that does not finish.
	Progress Checker = "progress"
	// Scenarios are the checkers that the other load tests bring with them.
	Scenarios Checker = "scenarios"
	// Crashes are nodes that ended by themselves.
	Crashes Checker = "crashes"
	// Evidence is wanting in a run that proves too little.
	Evidence Checker = "evidence"
)

// Violation is one thing that a checker found.
type Violation struct {
	Checker Checker
	Text    string
	// Page, if there is one, draws the history in HTML.
	Page []byte
}

func (v Violation) Error() string { return fmt.Sprintf("%s: %s", v.Checker, v.Text) }

// Violation returns one of this checker's.
func (c Checker) Violation(format string, args ...any) Violation {
	return Violation{Checker: c, Text: fmt.Sprintf(format, args...)}
}

// Outcome is what a client learned of a request.
type Outcome int

// The outcomes.
const (
	// Unknown is a time-out: the request may take effect at any later time, or never.
	Unknown Outcome = iota
	Done
	Refused
)

func (o Outcome) String() string { return [...]string{"unknown", "done", "refused"}[o] }

// Call is a request's place in a history. Its times count from the start of play.
type Call struct {
	Client       int
	Began, Ended time.Duration
	Outcome      Outcome
}

func (c Call) call() Call { return c }

type operation interface {
	fmt.Stringer
	call() Call
}

// linearize looks for an order of the operations, within their times, in which
// step accepts each. It gives up after the limit, which proves nothing.
func linearize[S comparable, O operation](checker Checker, name string, first S, step func(S, O) (bool, S), history []O, limit time.Duration) []Violation {
	model := porcupine.Model{
		Init:              func() any { return first },
		Step:              func(state, op, _ any) (bool, any) { return step(state.(S), op.(O)) },
		DescribeOperation: func(op, _ any) string { return op.(O).String() },
	}
	ops := make([]porcupine.Operation, len(history))
	for i, op := range history {
		c := op.call()
		ops[i] = porcupine.Operation{ClientId: c.Client, Input: op, Call: int64(c.Began), Return: int64(c.Ended)}
		if c.Outcome == Unknown {
			ops[i].Return = math.MaxInt64
		}
	}
	switch result, info := porcupine.CheckOperationsVerbose(model, ops, limit); result {
	case porcupine.Ok:
		return nil
	case porcupine.Illegal:
		v := checker.Violation("no order of the %d requests to %s explains their answers", len(ops), name)
		var page bytes.Buffer
		if porcupine.Visualize(model, info, &page) == nil {
			v.Page = page.Bytes()
		}
		return []Violation{v}
	}
	return []Violation{Evidence.Violation("the %d requests to %s could not be checked in %v", len(ops), name, limit)}
}
