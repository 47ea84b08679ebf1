package routes

import (
	"context"
	"fmt"
	"net/netip"
	"reflect"
	"slices"
	"sync"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/gateway/internal/auth"
	"example.com/rookery/gateway/internal/limits"
	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/admission"
	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/sched"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func everyRequest() (all []proto.Message) {
	envelope := (&pb.Request{}).ProtoReflect()
	calls := envelope.Descriptor().Oneofs().ByName("call").Fields()
	for i := range calls.Len() {
		all = append(all, envelope.NewField(calls.Get(i)).Message().Interface())
	}
	return all
}

func TestEveryRequestInTheSchemaHasARoute(t *testing.T) {
	requests := everyRequest()
	for _, request := range requests {
		lines := byType[reflect.TypeOf(request)]
		if at := slices.IndexFunc(lines, func(line *route) bool { return line.matches == nil }); at < 0 {
			t.Errorf("%T needs a line in the table, with no condition", request)
		} else if at != len(lines)-1 {
			t.Errorf("%T has a line that is never reached", request)
		}
	}
	if len(byType) > len(requests) {
		t.Error("the table has a line for something that is no request")
	}
}

func TestARematchIsShedLikeANewGameAndADrawLikeAMove(t *testing.T) {
	for request, want := range map[proto.Message]limits.Class{
		&pb.CreateTable{}: other, &pb.Seek{}: other, &pb.MakeOffer{Kind: pb.OfferKind_OFFER_KIND_REMATCH}: other,
		&pb.Move{}: playing, &pb.TopUp{}: playing, &pb.MakeOffer{Kind: pb.OfferKind_OFFER_KIND_DRAW}: playing,
	} {
		if got := ClassOf(request); got != want {
			t.Errorf("%T{%v} is of class %d, want %d", request, request, got, want)
		}
	}
}

// fakeCluster answers by a function, and lists the calls that it has had.
type fakeCluster struct {
	answer   func(to actor.ID, command proto.Message) (proto.Message, *pb.Error)
	diskFull bool

	mu    sync.Mutex
	calls []string
}

func (f *fakeCluster) ShortOfSpace() bool { return f.diskFull }

func (f *fakeCluster) AskAsync(ctx context.Context, to actor.ID, call *nodev1.Call, done func(*nodev1.Answer, error)) {
	go func() { done(f.Ask(ctx, to, call)) }()
}

func (f *fakeCluster) Ask(_ context.Context, to actor.ID, call *nodev1.Call) (*nodev1.Answer, error) {
	command, err := call.GetCommand().UnmarshalNew()
	if err != nil {
		return nil, err
	}
	f.mu.Lock()
	f.calls = append(f.calls, fmt.Sprint(to.Kind, " ", proto.MessageName(command).Name()))
	f.mu.Unlock()
	result, refusal := f.answer(to, command)
	answer := &nodev1.Answer{Error: refusal}
	if result != nil {
		answer.Result, err = anypb.New(result)
	}
	return answer, err
}

// connect returns a router over a cluster, and a client that may create one table.
func connect(t *testing.T, f *fakeCluster) (*Router, Client) {
	scheduler := sched.New()
	t.Cleanup(scheduler.Close)
	from, _, err := limits.NewAddresses(limits.Config{MaxSockets: 1, SocketsPerAddress: 1, CreateRate: 1, ReviewRate: 1}).Enter(netip.IPv6Loopback())
	if err != nil {
		t.Fatal(err)
	}
	router := NewRouter(t.Context(), Config{
		Actors: rpc.NewClient(f), Disk: f, Shedder: limits.NewShedder(&admission.Gauge{}, nil), Clock: clock.New(), Scheduler: scheduler,
	})
	return router, Client{Session: &auth.Session{Player: "ann", ID: "tab"}, Address: from}
}

func TestRoutesNeedNoSocket(t *testing.T) {
	f := &fakeCluster{answer: func(to actor.ID, _ proto.Message) (proto.Message, *pb.Error) {
		if to == address.Player("ann") {
			return &pb.BlockList{Players: []string{"bob"}}, nil
		}
		return nil, nil
	}}
	router, client := connect(t, f)
	if list, err := rpc.As[*pb.BlockList](router.Call(client, 1, &pb.ListBlocks{})); err != nil || len(list.GetPlayers()) != 1 {
		t.Errorf("got %v, %v", list, err)
	}
	for i, request := range []proto.Message{&pb.Move{Table: "t"}, &pb.Vote{Room: "r"}} {
		if _, err := router.Call(client, uint64(i+2), request); err != nil {
			t.Errorf("%T: %v", request, err)
		}
	}
	if want := []string{"player ListBlocks", "table Move", "room Ballots"}; !slices.Equal(f.calls, want) {
		t.Errorf("the actors had %q, want %q", f.calls, want)
	}
	if _, err := router.Call(client, 4, &pb.Watch{}); pb.CodeOf(err) != pb.Code_CODE_INVALID {
		t.Errorf("a Watch got %v", err)
	}
}

func TestAQuotaIsChargedOnceAndNotForAMalformedRequest(t *testing.T) {
	router, client := connect(t, &fakeCluster{answer: func(actor.ID, proto.Message) (proto.Message, *pb.Error) { return &pb.Seated{Table: "t"}, nil }})
	for i, step := range []struct {
		request proto.Message
		want    pb.Code
	}{
		{&pb.JoinTable{Code: "no"}, pb.Code_CODE_INVALID},
		{&pb.JoinTable{Code: "KNGHT"}, 0},
		{&pb.JoinTable{Code: "KNGHT"}, pb.Code_CODE_RATE_LIMITED},
		{&pb.CreateTable{}, pb.Code_CODE_RATE_LIMITED},
		{&pb.JoinTable{Table: "t"}, 0},
	} {
		if _, err := router.Call(client, uint64(i+1), step.request); pb.CodeOf(err) != step.want {
			t.Errorf("step %d got %v, want %v", i, err, step.want)
		}
	}
}

func TestABlockIsForwardedOnlyIfItsActorDidNotMailIt(t *testing.T) {
	for _, c := range []struct {
		result proto.Message
		want   []string
	}{
		{&nodev1.AwaitDelivery{}, []string{"player AwaitDelivery", "player Unblock"}},
		{nil, []string{"player GetMe", "player GetStanding", "player Unblock", "seeker Standing", "table Standing", "tournament Standing"}},
	} {
		f := &fakeCluster{answer: func(_ actor.ID, command proto.Message) (proto.Message, *pb.Error) {
			switch command.(type) {
			case *pb.Unblock:
				return c.result, nil
			case *nodev1.GetStanding:
				return &nodev1.Standing{}, nil
			case *pb.GetMe:
				return &pb.Me{Running: []*pb.PlayedGame{{Table: "t"}}, Prompts: []*pb.Prompt{{Tournament: &pb.TournamentPrompt{Tournament: "e"}}}}, nil
			}
			return nil, nil
		}}
		router, client := connect(t, f)
		result, err := router.Call(client, 1, &pb.Unblock{})
		if slices.Sort(f.calls); result != nil || err != nil || !slices.Equal(f.calls, c.want) {
			t.Errorf("got %v, %v by the calls %q, want %q", result, err, f.calls, c.want)
		}
	}
}

func TestARefusalGivesWayToTheAnswerThatARequestHasHad(t *testing.T) {
	for name, c := range map[string]struct {
		request proto.Message
		// remembered is the actor's receipt. With none it answers as a node of cluster version 1.
		remembered proto.Message
		want       pb.Code
	}{
		"a new table":     {&pb.CreateTable{}, nil, pb.Code_CODE_DISK_FULL},
		"a resent table":  {&pb.CreateTable{}, &pb.Seated{}, 0},
		"a new review":    {&pb.StartReview{}, nil, pb.Code_CODE_PLAYING_LIVE},
		"a resent review": {&pb.StartReview{}, &pb.ReviewSummary{}, 0},
	} {
		router, client := connect(t, &fakeCluster{diskFull: true, answer: func(_ actor.ID, command proto.Message) (proto.Message, *pb.Error) {
			switch command.(type) {
			case *pb.GetMe:
				return &pb.Me{Running: []*pb.PlayedGame{{Table: "t", Seats: []*pb.Seat{{Player: "bob"}}}}}, nil
			case *nodev1.GetStanding, *nodev1.ConfirmInPlay:
				return nil, nil
			case *pb.Error:
				if c.remembered != nil {
					return c.remembered, nil
				}
			default:
				t.Errorf("%s: an actor was given a %T", name, command)
			}
			return nil, pb.Code_CODE_INTERNAL.Errorf("no such command")
		}})
		if result, err := router.Call(client, 1, c.request); pb.CodeOf(err) != c.want || !proto.Equal(result, c.remembered) {
			t.Errorf("%s: got %v, %v", name, result, err)
		}
	}
}
