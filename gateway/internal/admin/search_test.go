package admin

import (
	"fmt"
	"testing"

	pb "example.com/rookery/protos/rookery/v1"
)

func TestTheClosestMatchComesFirstAndAFalseOneNotAtAll(t *testing.T) {
	var candidates []*pb.Profile
	for _, name := range []string{"Joanna", "Annabel", "Ann_nna", "", "anna"} {
		candidates = append(candidates, &pb.Profile{Player: name, Nickname: name})
	}
	if got := fmt.Sprint(idsOf(matches(candidates, "ANNA"))); got != "[anna Annabel Joanna]" {
		t.Error(got)
	}
}
