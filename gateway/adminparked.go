package gateway

import (
	"context"
	"time"

	"connectrpc.com/connect"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// parkedEvery paces the gauge of parked letters.
const parkedEvery = 15 * time.Second

var parkingIndex = cluster.ID{Kind: nodev1.ParkingKind, Name: nodev1.Sole}

func (a admin) ListParkedLetters(ctx context.Context, r *adminv1.ListParkedLettersRequest) (*adminv1.ListParkedLettersResponse, error) {
	return order[*adminv1.ListParkedLettersResponse](ctx, a, parkingIndex, r)
}

func (a admin) RetryParkedLetter(ctx context.Context, r *adminv1.RetryParkedLetterRequest) (*adminv1.RetryParkedLetterResponse, error) {
	return orderReceiver[*adminv1.RetryParkedLetterResponse](ctx, a, r.Id, r)
}

func (a admin) DiscardParkedLetter(ctx context.Context, r *adminv1.DiscardParkedLetterRequest) (*adminv1.DiscardParkedLetterResponse, error) {
	return orderReceiver[*adminv1.DiscardParkedLetterResponse](ctx, a, r.Id, r)
}

// orderReceiver is order for the actor that has a letter.
func orderReceiver[T proto.Message](ctx context.Context, a admin, letter string, command proto.Message) (none T, _ error) {
	id, err := nodev1.ParseLetterID(letter)
	if err != nil {
		return none, connect.NewError(connect.CodeInvalidArgument, err)
	}
	receiver, err := cluster.ParseID(id.To)
	if err != nil {
		return none, connect.NewError(connect.CodeInvalidArgument, err)
	}
	return order[T](ctx, a, receiver, command)
}

// countParked keeps a gauge at the whole cluster's count, so that an alert
// outlasts the node that parked a letter.
func (g *Gateway) countParked() {
	gauge := promauto.With(g.config.Metrics).NewGauge(prometheus.GaugeOpts{
		Name: "rookery_letters_parked",
		Help: "Messages between actors that are parked now, in the whole cluster.",
	})
	for tick := time.Tick(parkedEvery); ; {
		select {
		case <-g.ctx.Done():
			return
		case <-tick:
		}
		if page, err := (admin{g}).ListParkedLetters(g.ctx, &adminv1.ListParkedLettersRequest{Limit: 1}); err == nil {
			gauge.Set(float64(page.Parked))
		}
	}
}
