package rolling

import (
	"strings"
	"testing"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func TestUnevenSpreadIsCaught(t *testing.T) {
	// A word is a shard's voters, the leader first.
	for shards, even := range map[string]bool{"abc bcd cda dab": true, "abc bcd": true, "abc bca cab": false, "abc acd abd bcd": false} {
		status := &adminv1.StatusResponse{Nodes: []*adminv1.Node{{Id: "a"}, {Id: "b"}, {Id: "c"}, {Id: "d"}}}
		for voters := range strings.FieldsSeq(shards) {
			status.Shards = append(status.Shards, &adminv1.Shard{Leader: voters[:1], Voters: strings.Split(voters, "")})
		}
		if err := spreadOf(status).check(); (err == nil) != even {
			t.Errorf("%s gave %v", shards, err)
		}
	}
}
