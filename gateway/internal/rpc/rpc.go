// Package rpc is how a gateway calls actors. It packs commands, bounds their
// time, and turns every failure into an error that a client may see.
package rpc

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/internal/actor"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// Timeout is how long a request is tried before the client hears UNAVAILABLE.
const Timeout = 5 * time.Second

// Cluster takes a call to an actor, wherever it runs.
type Cluster interface {
	Ask(ctx context.Context, to actor.ID, call *nodev1.Call) (*nodev1.Answer, error)
	// AskAsync does not wait. It calls done once, and done must not block.
	AskAsync(ctx context.Context, to actor.ID, call *nodev1.Call, done func(*nodev1.Answer, error))
}

// Client calls the actors of a cluster.
type Client struct{ cluster Cluster }

// NewClient returns a client of a cluster.
func NewClient(c Cluster) Client { return Client{c} }

// Command gives an actor a command, and returns its result, which may be nil.
// The caller is nil when the gateway asks for itself or for an operator.
func (c Client) Command(ctx context.Context, to actor.ID, caller *nodev1.Caller, command proto.Message) (proto.Message, error) {
	call, err := callOf(to, caller, command)
	if err != nil {
		return nil, err
	}
	return resultOf(c.cluster.Ask(ctx, to, call))
}

// CommandAsync is Command that does not wait. It calls done once, and done must not block.
func (c Client) CommandAsync(ctx context.Context, to actor.ID, caller *nodev1.Caller, command proto.Message, done func(proto.Message, error)) {
	call, err := callOf(to, caller, command)
	if err != nil {
		done(nil, err)
		return
	}
	c.cluster.AskAsync(ctx, to, call, func(answer *nodev1.Answer, err error) { done(resultOf(answer, err)) })
}

// CatchUp asks for a stream's updates after a number, or with 0 for a snapshot.
func (c Client) CatchUp(ctx context.Context, stream actor.ID, caller *nodev1.Caller, after uint64) (*nodev1.Answer, error) {
	if err := check(stream); err != nil {
		return nil, err
	}
	return accepted(c.cluster.Ask(ctx, stream, &nodev1.Call{Caller: caller, Body: &nodev1.Call_CatchUp{CatchUp: &nodev1.CatchUp{After: after}}}))
}

func callOf(to actor.ID, caller *nodev1.Caller, command proto.Message) (*nodev1.Call, error) {
	packed, err := anypb.New(command)
	return &nodev1.Call{Caller: caller, Body: &nodev1.Call_Command{Command: packed}}, cmp.Or(err, check(to))
}

func check(to actor.ID) error {
	if to.Name == "" {
		return pb.Code_CODE_INVALID.Errorf("the request names no %s", to.Kind)
	} else if err := to.Check(); err != nil {
		return pb.Code_CODE_INVALID.Errorf("%v", err)
	}
	return nil
}

func resultOf(answer *nodev1.Answer, err error) (proto.Message, error) {
	if answer, err = accepted(answer, err); err != nil || answer.Result == nil {
		return nil, err
	}
	return answer.Result.UnmarshalNew()
}

// accepted turns a refusal, and a failure to get any answer, into an error.
func accepted(answer *nodev1.Answer, err error) (*nodev1.Answer, error) {
	switch {
	case err != nil:
		return nil, pb.Code_CODE_UNAVAILABLE.Errorf("%v", err)
	case answer.Error != nil:
		return nil, answer.Error
	}
	return answer, nil
}

// As gives an actor's result its type. A result of another type becomes nil.
func As[T proto.Message](result proto.Message, err error) (T, error) {
	typed, _ := result.(T)
	return typed, err
}

// Refusal is what a client is told of an error. One that is not meant for
// clients is logged, and becomes INTERNAL.
func Refusal(log *slog.Logger, err error) *pb.Error {
	if why, ok := errors.AsType[*pb.Error](err); ok {
		return why
	}
	log.Error("a request failed in the gateway", "err", err)
	return pb.Code_CODE_INTERNAL.Errorf("the gateway failed on this request")
}
