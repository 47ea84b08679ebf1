// Package admin serves the operator's API.
package admin

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"sync"

	"connectrpc.com/connect"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/routes"
	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/actor"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// requestLimit is the size of the largest request, in bytes.
const requestLimit = 1 << 20

// parallelCalls bounds the calls to actors that one request has under way.
const parallelCalls = 16

// Config is what the API needs.
type Config struct {
	Cluster Cluster
	Keys    Keys
	Disk    routes.Disk
	Actors  rpc.Client
	Entropy io.Reader
	Log     *Log
}

// service implements the API's services, in parts by subject.
type service struct {
	operations
	signingKeys
	players
	events
	letters
	puzzles
}

type deskService struct {
	desk
	games
}

// Handle serves the API to those who have the node's token or a named one, each as the table of calls allows.
func Handle(mux *http.ServeMux, c Config, token string) {
	s := service{
		operations{c.Cluster}, signingKeys{c.Keys}, players{c.Actors}, events{c.Actors, c.Disk, c.Entropy}, letters{c.Actors}, puzzles{c.Actors},
	}
	people := staff{c.Actors, c.Log, c.Entropy}
	options := connect.WithHandlerOptions(connect.WithReadMaxBytes(requestLimit), connect.WithInterceptors(enforcer{c.Log, c.Actors, c.Entropy, new(sync.Map)}))
	serve := func(path string, api http.Handler) { mux.Handle(path, guardStaff(api, token, people)) }
	serve(adminv1.NewAdminServiceHandler(s, options))
	serve(adminv1.NewInspectionServiceHandler(s, options))
	serve(adminv1.NewFeedServiceHandler(eventFeed{c.Actors, c.Log}, options))
	serve(adminv1.NewPuzzleServiceHandler(s, options))
	serve(adminv1.NewBackupServiceHandler(s, options))
	serve(adminv1.NewStaffServiceHandler(people, options))
	front, upgraded := desk{c.Actors, c.Entropy}, connect.WithInterceptors(afterUpgrade(c.Log))
	serve(adminv1.NewPaymentServiceHandler(front, options, upgraded))
	serve(adminv1.NewDeskServiceHandler(deskService{front, games{c.Actors, c.Cluster}}, options, upgraded))
}

// askEach asks about each of several things, some at a time. It returns every answer, and the first error.
func askEach[Thing, Answer any](things []Thing, ask func(Thing) (Answer, error)) ([]Answer, error) {
	var group errgroup.Group
	group.SetLimit(parallelCalls)
	answers := make([]Answer, len(things))
	for i, thing := range things {
		group.Go(func() (err error) {
			answers[i], err = ask(thing)
			return err
		})
	}
	return answers, group.Wait()
}

// command gives an actor the operator's command, which has no caller.
func command[T proto.Message](ctx context.Context, actors rpc.Client, to actor.ID, r proto.Message) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, rpc.Timeout)
	defer cancel()
	answer, err := rpc.As[T](actors.Command(ctx, to, nil, r))
	return answer, connectError(err)
}

var connectCodes = map[pb.Code]connect.Code{
	pb.Code_CODE_INVALID:        connect.CodeInvalidArgument,
	pb.Code_CODE_NOT_FOUND:      connect.CodeNotFound,
	pb.Code_CODE_FORBIDDEN:      connect.CodeFailedPrecondition,
	pb.Code_CODE_LIMIT_REACHED:  connect.CodeFailedPrecondition,
	pb.Code_CODE_NICKNAME_TAKEN: connect.CodeAlreadyExists,
	pb.Code_CODE_DISK_FULL:      connect.CodeResourceExhausted,
	pb.Code_CODE_BUSY:           connect.CodeUnavailable,
	pb.Code_CODE_UNAVAILABLE:    connect.CodeUnavailable,
}

func connectError(err error) error {
	if why, refused := errors.AsType[*pb.Error](err); refused {
		return connect.NewError(cmp.Or(connectCodes[why.Code], connect.CodeInternal), errors.New(why.Message))
	}
	return err
}
