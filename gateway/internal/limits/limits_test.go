package limits

import (
	"errors"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/time/rate"

	"example.com/rookery/internal/admission"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestOneAddressLeavesRoomForMovesAndForOthers(t *testing.T) {
	s := NewShedder(&admission.Gauge{}, nil)
	greedy, modest := &Address{}, &Address{}
	for n := int32(0); s.Enter(Other, greedy); n++ {
		if n > s.gates[Other].Widest {
			t.Fatal("nothing is shed")
		}
	}
	if !s.Enter(Playing, greedy) {
		t.Error("new games left no room for a move")
	}
	if !s.Enter(Other, modest) {
		t.Error("one address left no room for another")
	}
}

func TestAClientThatHasLongBeenRefusedGetsOneTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, from := NewShedder(&admission.Gauge{}, nil), &Address{}
		for s.Enter(Other, from) {
			continue
		}
		var patient, newcomer Refusals
		expect := func(who string, refused *Refusals, want bool) {
			if _, admitted := s.EnterFairly(Other, from, refused); admitted != want {
				t.Errorf("%s: admitted is %v", who, admitted)
			}
		}
		expect("a first try", &patient, false)
		time.Sleep(overdueAfter - time.Millisecond)
		expect("an early try", &patient, false)
		time.Sleep(time.Millisecond)
		expect("a newcomer", &newcomer, false)
		expect("an overdue try", &patient, true)
		expect("its next request", &patient, false)
	})
}

func TestIdleAddressesAreRememberedUpToALimit(t *testing.T) {
	spent := per(time.Hour, 1)
	spent.Allow()
	as, key := NewAddresses(Config{}), netip.MustParsePrefix("10.0.0.0/32")
	for range maxIdle + 10 {
		key = admission.Network(key.Addr().Next())
		as.known[key] = &Address{allowances: [quotas]*rate.Limiter{Creates: spent}}
	}
	as.known[key].sockets = 1
	if as.Prune(); len(as.known) != maxIdle+1 || as.known[key] == nil {
		t.Errorf("%d addresses are known, and the one with a socket is %v", len(as.known), as.known[key])
	}
}

func TestAReviewIsCountedOnlyOnceItIsAccepted(t *testing.T) {
	a := &Address{allowances: Config{ReviewRate: 1}.allowances()}
	if err := errors.Join(a.Attempt(Reviews), a.Attempt(Reviews)); err != nil {
		t.Fatal(err)
	}
	a.Accepted(Reviews)
	if err := a.Attempt(Reviews); pb.CodeOf(err) != pb.Code_CODE_RATE_LIMITED {
		t.Errorf("a second review got %v", err)
	}
}
