package host_test

import (
	"testing"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/cluster"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// laterDiary is a diary from the next release, whose commands must wait for it.
type laterDiary struct{ diary }

func (d *laterDiary) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	if t.Version() <= cluster.Version {
		return nil, rookeryv1.Code_CODE_NOT_STARTED.Errorf("not until every node is upgraded")
	}
	return d.diary.Decide(t, command)
}

func TestANewEventWaitsForTheClustersVersion(t *testing.T) {
	kind := diaries
	kind.Open = func(string, []byte) (machine.Machine, error) { return &laterDiary{}, nil }
	w := hosttest.New(t, kind)
	if _, err := w.AskAs(request("s", 1), ann, say("write x")); rookeryv1.CodeOf(err) != rookeryv1.Code_CODE_NOT_STARTED {
		t.Errorf("before the version rose: %v", err)
	}
	w.Version = cluster.Version + 1
	if _, err := w.AskAs(request("s", 2), ann, say("write x")); err != nil {
		t.Errorf("after it: %v", err)
	}
}
