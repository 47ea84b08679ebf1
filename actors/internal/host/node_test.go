package host_test

import (
	"context"
	"log/slog"
	"strconv"
	"sync"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"example.com/rookery/actors/internal/host"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/cluster"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/freeport"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// cursed is a diary that panics at the step which its name says.
type cursed struct {
	*diary
	step    string
	reached func(step string)
}

func (c cursed) at(step string) {
	if step == c.step {
		c.reached(step)
		panic("in " + step)
	}
}

func (c cursed) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	c.at("decide")
	return c.diary.Decide(t, command)
}

func (c cursed) Apply(event proto.Message, now machine.Moment) proto.Message {
	c.at("apply")
	return c.diary.Apply(event, now)
}

func (c cursed) Alarm() machine.Alarm {
	c.at("alarm")
	return c.diary.Alarm()
}

func (c cursed) Prepare() func(context.Context) (proto.Message, error) {
	return func(context.Context) (proto.Message, error) {
		c.at("job")
		return say("write thought"), nil
	}
}

// startNode runs kinds on a real node with one shard, which they all share.
func startNode(t *testing.T, kinds ...machine.Kind) *cluster.Node {
	free, err := freeport.Address()
	if err != nil {
		t.Fatal(err)
	}
	log := slog.New(slog.DiscardHandler)
	node, err := cluster.Start(cluster.Config{
		Dir: t.TempDir(), Listen: free, Shards: 1, LogEntries: 4096, Log: log, Actors: host.New(log, nil, kinds...),
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { node.Close() })
	for end := time.Now().Add(time.Minute); node.Ready() != nil; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatal(node.Ready())
		}
	}
	return node
}

func TestAPanicHarmsNoOtherActorOfTheNode(t *testing.T) {
	t.Parallel()
	var panicked sync.Map
	reached := func(step string) { panicked.Store(step, true) }
	node := startNode(t, diaries, machine.Kind{Name: "cursed", Event: diaries.Event, Open: func(step string, snapshot []byte) (machine.Machine, error) {
		c := cursed{step: step, reached: reached}
		c.at("open")
		plain, err := diaries.Open(step, snapshot)
		c.diary = plain.(*diary)
		return c, err
	}})
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	var asking sync.WaitGroup
	defer asking.Wait()
	defer cancel()
	ask := func(to actor.ID, sentence string) (*nodev1.Answer, error) {
		command, _ := anypb.New(say(sentence))
		return node.Ask(ctx, to, &nodev1.Call{Body: &nodev1.Call_Command{Command: command}})
	}
	var written int32
	write := func(during string) {
		t.Helper()
		written++
		answer, err := ask(ann, "write "+strconv.Itoa(int(written)))
		var count wrapperspb.Int32Value
		if err != nil || answer.Result.UnmarshalTo(&count) != nil || count.Value != written {
			t.Fatalf("beside a panic in %s, word %d got %v, %v", during, written, answer, err)
		}
	}
	for _, step := range []string{"open", "decide", "apply", "alarm", "job"} {
		asking.Go(func() {
			answer, _ := ask(actor.ID{Kind: "cursed", Name: step}, "write ponder")
			if step != "job" && answer != nil && answer.Error.GetCode() == rookeryv1.Code_CODE_UNSPECIFIED {
				t.Errorf("a request succeeded through a panic in %s", step)
			}
		})
		for done := false; !done; {
			_, done = panicked.Load(step)
			write(step)
		}
	}
}
