package revocations_test

import (
	"fmt"
	"testing"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/revocations"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestFollowing(t *testing.T) {
	w, log := hosttest.New(t, revocations.Kind()), address.Revocations()
	follow := func(after uint64) *nodev1.Revocations {
		return w.Must("", log, &nodev1.FollowRevocations{After: after}).(*nodev1.Revocations)
	}
	start := follow(0).Last
	if _, err := w.Ask("", log, &nodev1.FollowRevocations{After: start}); pb.CodeOf(err) != pb.Code_CODE_BUSY {
		t.Fatalf("with no news, got %v", err)
	}
	for i := range 10_001 {
		w.Send(address.Player("p"), log, &nodev1.Revocation{Player: fmt.Sprint(i)})
	}
	if !follow(start).Gap || !follow(start+20_000).Gap {
		t.Error("a gateway that is too far behind, or ahead, hears of no gap")
	}
	for next, after := 1, start+1; next <= 10_000; {
		news := follow(after)
		for _, r := range news.Revocations {
			if r.Player != fmt.Sprint(next) {
				t.Fatalf("got %s, want %d", r.Player, next)
			}
			next++
		}
		after = news.Last
	}
}
