package loadtest

import (
	"context"
	"fmt"
	"sync"
)

// Part is one of several scenarios in a run.
type Part struct {
	// Name goes before each of its figures, as in "tables_games".
	Name string
	Scenario
}

// Together plays several scenarios at once. They are prepared and verified in
// the order given, so those whose events start by the clock belong last.
func Together(parts ...Part) Scenario { return together(parts) }

type together []Part

func (t together) Prepare(ctx context.Context, run *Run) error {
	for _, part := range t {
		if err := part.Prepare(ctx, run); err != nil {
			return fmt.Errorf("preparing %s: %w", part.Name, err)
		}
	}
	return nil
}

func (t together) Play(ctx context.Context) {
	var playing sync.WaitGroup
	for _, part := range t {
		playing.Go(func() { part.Play(ctx) })
	}
	playing.Wait()
}

func (together) Target() string { return "" }

func (t together) MidPlay() bool {
	for _, part := range t {
		if !part.MidPlay() {
			return false
		}
	}
	return true
}

func (t together) Verify(ctx context.Context) (all Findings) {
	for _, part := range t {
		found := part.Verify(ctx)
		all.Lost, all.Doubled = all.Lost+found.Lost, all.Doubled+found.Doubled
		for _, figure := range found.Figures {
			all.Figures = append(all.Figures, Figure{part.Name + "_" + figure.Name, figure.Value})
		}
	}
	return all
}
