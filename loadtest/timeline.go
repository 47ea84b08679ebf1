package loadtest

import (
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"example.com/rookery/loadtest/internal/page"
)

const (
	// A run is sampled this often, or less if that would give over maxSamples.
	samplePause = 250 * time.Millisecond
	maxSamples  = 600
	maxMarks    = 100
)

// timeline is the course of play.
type timeline struct {
	mu      sync.Mutex
	began   time.Time // zero outside play
	samples []page.Sample
	marks   []page.Mark
}

// Mark notes a fault that the scenario caused or saw just now, in the progress
// and on the report's page.
func (r *Run) Mark(format string, args ...any) { r.mark(false, fmt.Sprintf(format, args...)) }

func (r *Run) mark(grave bool, text string) {
	t := &r.timeline
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.began.IsZero() && (grave || len(t.marks) < maxMarks) {
		at := time.Since(t.began)
		t.marks = append(t.marks, page.Mark{At: at, Text: text, Grave: grave})
		r.Logf("%.1fs: %s", at.Seconds(), text)
	}
}

// sample fills the timeline until ctx ends.
func (r *Run) sample(ctx context.Context, began time.Time) {
	t := &r.timeline
	t.mu.Lock()
	t.began = began
	t.mu.Unlock()
	r.meter.lap()
	for playing := true; playing; {
		playing = Sleep(ctx, time.Now().Add(max(samplePause, r.Duration/maxSamples)))
		lap := r.meter.lap()
		t.samples = append(t.samples, page.Sample{
			At: time.Since(began), Acked: lap.acked, Errors: lap.errors,
			P50: lap.p50, P99: lap.p99, Stall: lap.stall, Lag: lap.lag,
		})
	}
	t.mu.Lock()
	t.began = time.Time{}
	t.mu.Unlock()
}

// LongestStallIn is the longest wait that ended between two times into play,
// to the nearest sample after each.
func (r *Report) LongestStallIn(from, to time.Duration) (longest time.Duration) {
	var began time.Duration
	for _, s := range r.samples {
		if s.At > from && began < to {
			longest = max(longest, s.Stall)
		}
		began = s.At
	}
	return longest
}

// WriteHTML writes the report as a page that stands alone, with latency and
// throughput over time and the faults marked.
func (r *Report) WriteHTML(w io.Writer, title string) error {
	p := page.Page{Title: title, Failures: r.Failures, Samples: r.samples, Marks: r.marks}
	for _, line := range r.lines() {
		p.Figures = append(p.Figures, [2]string{line.Name, fmt.Sprintf("%+v", line.Value)})
	}
	return p.Write(w)
}
