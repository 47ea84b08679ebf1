package excerpt_test

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"example.com/rookery/actors/internal/host/internal/excerpt"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestValues(t *testing.T) {
	for want, m := range map[string]proto.Message{
		`{"player":"a\"b","reason":"REPORT_REASON_ABUSE"}`: &pb.Report{Player: `a"b`, Reason: pb.ReportReason_REPORT_REASON_ABUSE},
		`{"reason":99}`:                                  &pb.Report{Reason: 99},
		`{"held":{"a":1,"b":2}}`:                         &adminv1.AuditResponse{Held: map[string]int64{"b": 2, "a": 1}},
		`{"value":"18446744073709551615"}`:               wrapperspb.UInt64(math.MaxUint64),
		`{"value":"+Inf"}`:                               wrapperspb.Double(math.Inf(1)),
		`{"value":"(6 bytes withheld)"}`:                 wrapperspb.Bytes([]byte("secret")),
		`{"type_url":"/x","value":"(6 bytes withheld)"}`: &anypb.Any{TypeUrl: "/x", Value: []byte("secret")},
		`{"value":"` + strings.Repeat("é", 256) + `…"}`:  wrapperspb.String(strings.Repeat("é", 300)),
	} {
		if got := excerpt.JSON(m, 1000); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnyLimitGivesValidJSON(t *testing.T) {
	shard := &adminv1.Shard{Leader: "ann", Voters: slices.Repeat([]string{"bob"}, 1000), Settled: true}
	large := &adminv1.StatusResponse{Shards: slices.Repeat([]*adminv1.Shard{shard}, 1000), Unready: "no"}
	for limit := 0; limit < 3000; limit += 7 {
		got := excerpt.JSON(large, limit)
		if !json.Valid([]byte(got)) || len(got) > limit+100 || !strings.Contains(got, " more)") {
			t.Fatalf("within %d: %s", limit, got)
		}
	}
}
