package strain

import (
	"testing"
	"time"
)

func TestOneSlowTableIsNotHiddenByTheOthers(t *testing.T) {
	began := time.Unix(1000, 0)
	var moves []move
	add := func(pair int, after, took time.Duration) {
		moves = append(moves, move{pair, began.Add(after), began.Add(after + took)})
	}
	for i := range 1000 {
		add(i%10, time.Duration(i)*time.Millisecond, 4*time.Millisecond)
	}
	add(3, 0, 80*time.Millisecond)
	add(3, 0, 90*time.Millisecond)
	add(5, -time.Second, time.Minute)
	add(5, time.Second, time.Minute)

	want := felt{p99: 4 * time.Millisecond, worstTableP99: 80 * time.Millisecond, longest: 90 * time.Millisecond}
	if got, err := feel(moves, began, began.Add(time.Second)); got != want || err != nil {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
	if _, err := feel(moves, began.Add(time.Hour), began.Add(2*time.Hour)); err == nil {
		t.Error("a span with no moves passed for a quick one")
	}
}
