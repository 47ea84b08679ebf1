package gateway

import (
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/internal/admission"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

func TestNewGamesAreShedBeforeMoves(t *testing.T) {
	d := newDoor(&admission.Gauge{}, newMetrics(nil).shed)
	greedy, modest := &address{}, &address{}
	for d.enter(classOf(&rookeryv1.CreateTable{}), greedy) {
		if greedy.sockets++; greedy.sockets > int(d.gates[other].Widest) {
			t.Fatal("the door never closes")
		}
	}
	for request, want := range map[proto.Message]bool{
		&rookeryv1.Seek{}: false,
		&rookeryv1.MakeOffer{Kind: rookeryv1.OfferKind_OFFER_KIND_REMATCH}: false,
		&rookeryv1.MakeOffer{Kind: rookeryv1.OfferKind_OFFER_KIND_DRAW}:    true,
		&rookeryv1.Move{}:  true,
		&rookeryv1.TopUp{}: true,
	} {
		if d.enter(classOf(request), greedy) != want {
			t.Errorf("%T{%v} admitted: %v", request, request, !want)
		}
	}
	if !d.enter(other, modest) {
		t.Error("one address left no room for another")
	}
}

func TestDebtorsAreRememberedUpToALimit(t *testing.T) {
	spent := per(time.Hour, 1)
	spent.Allow()
	as, key := addresses{known: map[addressKey]*address{}}, admission.Network(parseHop("10.0.0.0"))
	for range debtorLimit + 10 {
		key = admission.Network(key.Addr().Next())
		as.known[key] = &address{creates: spent}
	}
	as.known[key].sockets = 1
	if as.forget(); len(as.known) != debtorLimit+1 || as.known[key] == nil {
		t.Errorf("%d addresses are known, and the one with a socket is %v", len(as.known), as.known[key])
	}
}
