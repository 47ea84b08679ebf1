package admin

import (
	"context"
	"time"

	"connectrpc.com/connect"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/clock"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// parkedEvery paces the gauge of parked letters.
const parkedEvery = 15 * time.Second

// letters has the calls about parked letters.
type letters struct{ actors rpc.Client }

func (l letters) ListParkedLetters(ctx context.Context, r *adminv1.ListParkedLettersRequest) (*adminv1.ListParkedLettersResponse, error) {
	return command[*adminv1.ListParkedLettersResponse](ctx, l.actors, address.Parking(), r)
}

func (l letters) RetryParkedLetter(ctx context.Context, r *adminv1.RetryParkedLetterRequest) (*adminv1.RetryParkedLetterResponse, error) {
	return commandReceiver[*adminv1.RetryParkedLetterResponse](ctx, l.actors, r.Id, r)
}

func (l letters) DiscardParkedLetter(ctx context.Context, r *adminv1.DiscardParkedLetterRequest) (*adminv1.DiscardParkedLetterResponse, error) {
	return commandReceiver[*adminv1.DiscardParkedLetterResponse](ctx, l.actors, r.Id, r)
}

// commandReceiver is command for the actor that has a letter.
func commandReceiver[T proto.Message](ctx context.Context, actors rpc.Client, letter string, r proto.Message) (none T, _ error) {
	id, err := address.ParseLetterID(letter)
	if err != nil {
		return none, connect.NewError(connect.CodeInvalidArgument, err)
	}
	receiver, err := actor.ParseID(id.To)
	if err != nil {
		return none, connect.NewError(connect.CodeInvalidArgument, err)
	}
	return command[T](ctx, actors, receiver, r)
}

// CountParked keeps a gauge at the whole cluster's count until ctx ends, so that
// an alert outlasts the node that parked a letter.
func CountParked(ctx context.Context, actors rpc.Client, metrics prometheus.Registerer) {
	gauge := promauto.With(metrics).NewGauge(prometheus.GaugeOpts{
		Name: "rookery_letters_parked",
		Help: "Messages between actors that are parked now, in the whole cluster.",
	})
	for clock.Sleep(ctx, parkedEvery) {
		if page, err := (letters{actors}).ListParkedLetters(ctx, &adminv1.ListParkedLettersRequest{Limit: 1}); err == nil {
			gauge.Set(float64(page.Parked))
		}
	}
}
