package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"connectrpc.com/connect"
	"golang.org/x/time/rate"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// enforcer applies the table of calls to every request, so that no handler has to.
type enforcer struct {
	log     *Log
	actors  rpc.Client
	entropy io.Reader
	denials *sync.Map // a token's name → *rate.Limiter
}

// A token's denials are logged so many at once, and then one in each denialEvery.
// A job that retries without end would otherwise fill the log.
const (
	denialBurst = 100
	denialEvery = time.Minute
)

func (e enforcer) logsDenial(who identity) bool {
	limiter, _ := e.denials.LoadOrStore(who.name, rate.NewLimiter(rate.Every(denialEvery), denialBurst))
	return limiter.(*rate.Limiter).Allow()
}

func (e enforcer) WrapUnary(next connect.UnaryFunc) connect.UnaryFunc {
	return func(ctx context.Context, r connect.AnyRequest) (response connect.AnyResponse, _ error) {
		err := e.run(ctx, r.Spec().Procedure, r.Header(), r.Any().(proto.Message), func() (_ proto.Message, err error) {
			if response, err = next(ctx, r); err != nil {
				return nil, err
			}
			return response.Any().(proto.Message), nil
		})
		return response, err
	}
}

func (e enforcer) WrapStreamingHandler(next connect.StreamingHandlerFunc) connect.StreamingHandlerFunc {
	return func(ctx context.Context, conn connect.StreamingHandlerConn) error {
		return e.run(ctx, conn.Spec().Procedure, conn.RequestHeader(), nil, func() (proto.Message, error) { return nil, next(ctx, conn) })
	}
}

func (enforcer) WrapStreamingClient(next connect.StreamingClientFunc) connect.StreamingClientFunc {
	return next
}

// run logs an action before it is done, so that no crash can hide it, and again with its outcome.
// A stream has no request or response here.
func (e enforcer) run(ctx context.Context, procedure string, header http.Header, request proto.Message, do func() (proto.Message, error)) error {
	who, c := identityOf(ctx), calls[procedure]
	var refusal error
	if !who.may(procedure) {
		refusal = denial(who, procedure)
	}
	if c.logging != logged && c.logging != urgent || refusal != nil && !e.logsDenial(who) {
		if refusal == nil {
			_, refusal = do()
		}
		return refusal
	}
	id, err := address.NewName(e.entropy)
	if err != nil {
		return err
	}
	// The log names a player by id, since a nickname must not outlive its account.
	unknown := e.resolveSubject(ctx, c, request)
	action := &adminv1.AdminAction{
		TimeMs: e.log.clock.Wall().UnixMilli(), Who: who.name, Action: path.Base(procedure),
		Subject: subjectOf(c, request), Reason: reasonOf(request, header), Details: detailsOf(c, request),
	}
	var response proto.Message
	if err = cmp.Or(refusal, unknown); err == nil {
		err = e.log.begin(ctx, &nodev1.RecordAction{Id: id, Action: action}, c.logging == urgent)
	}
	action.Outcome = adminv1.ActionOutcome_ACTION_OUTCOME_REFUSED
	if err == nil {
		response, err = do()
		action.Outcome = outcomeOf(err)
	}
	if refusal != nil {
		action.Outcome = adminv1.ActionOutcome_ACTION_OUTCOME_DENIED
	}
	if err != nil {
		action.Error = cut(err.Error(), textLimit)
	}
	action.Subject = cmp.Or(subjectOf(c, response), action.Subject)
	e.log.end(ctx, &nodev1.RecordAction{Id: id, Action: action, Ended: true})
	return err
}

// afterUpgrade refuses a service's calls while some nodes may not understand them.
func afterUpgrade(log *Log) connect.UnaryInterceptorFunc {
	return func(next connect.UnaryFunc) connect.UnaryFunc {
		return func(ctx context.Context, r connect.AnyRequest) (connect.AnyResponse, error) {
			if err := log.available(); err != nil {
				return nil, err
			}
			return next(ctx, r)
		}
	}
}

func denial(who identity, procedure string) error {
	var names []string
	for role := adminv1.Role_ROLE_READ; role <= adminv1.Role_ROLE_OPERATOR; role++ {
		if calls[procedure].roles.has(role) {
			names = append(names, strings.ToLower(strings.TrimPrefix(role.String(), "ROLE_")))
		}
	}
	needs := "the node's --admin-token"
	if len(names) > 0 {
		needs = "the role " + strings.Join(names, " or ")
	}
	return connect.NewError(connect.CodePermissionDenied, fmt.Errorf("the token %s may not call %s, which needs %s", who.name, path.Base(procedure), needs))
}

func outcomeOf(err error) adminv1.ActionOutcome {
	if err == nil {
		return adminv1.ActionOutcome_ACTION_OUTCOME_DONE
	}
	if why, ok := errors.AsType[*connect.Error](err); ok {
		switch why.Code() {
		case connect.CodeInvalidArgument, connect.CodeNotFound, connect.CodeFailedPrecondition, connect.CodeAlreadyExists, connect.CodeResourceExhausted:
			return adminv1.ActionOutcome_ACTION_OUTCOME_REFUSED
		}
	}
	return adminv1.ActionOutcome_ACTION_OUTCOME_UNSPECIFIED
}
