package gateway

import (
	"google.golang.org/protobuf/proto"

	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// startsFreePlay reports whether a request leads to a new game, tournament or
// room with nothing paid. Those with a price are stopped in enter, where a
// resend of one that has paid still gets its answer.
func startsFreePlay(request proto.Message) bool {
	switch r := request.(type) {
	case *rookeryv1.CreateTable, *rookeryv1.QuickTable, *rookeryv1.Seek, *rookeryv1.Challenge,
		*rookeryv1.CreateRoom, *rookeryv1.PracticeTurbo, *rookeryv1.CreateTournament:
		return true
	case *rookeryv1.MakeOffer:
		return r.Kind == rookeryv1.OfferKind_OFFER_KIND_REMATCH
	}
	return false
}

// needSpace keeps what is left of a disk for the games that are running.
func (g *Gateway) needSpace() error {
	if g.node.ShortOfSpace() {
		return rookeryv1.Code_CODE_DISK_FULL.Errorf("the server's disk is nearly full, so nothing new can start; running games go on")
	}
	return nil
}
