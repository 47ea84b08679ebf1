package lichess

import (
	"context"
	"net/http"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/lichess/shape"
	"example.com/rookery/gateway/internal/routes"
	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/policy"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// outageLimit is how long a stream waits for the cluster. After that this may
	// be the node that is cut off, and the client should try another.
	outageLimit = 30 * time.Second
	retryPause  = 100 * time.Millisecond
)

// request is one HTTP request.
type request struct {
	*env
	in     *http.Request
	out    *response
	client routes.Client
	ctx    context.Context
	cancel context.CancelCauseFunc

	body   []byte
	params parameters
}

func (r *request) player() string { return r.client.Session.Player }

// site is where the client finds this cluster's pages.
func (r *request) site() string {
	if r.in.TLS != nil || r.in.Header.Get("X-Forwarded-Proto") == "https" {
		return "https://" + r.in.Host
	}
	return "http://" + r.in.Host
}

// ended is why the request's context has ended, or nil.
func (r *request) ended() error {
	if r.ctx.Err() == nil {
		return nil
	}
	return pb.Code_CODE_UNAVAILABLE.Errorf("%v", context.Cause(r.ctx))
}

// ask makes a request that does no harm if it is repeated. Once a stream has
// begun the client cannot be told to retry, so ask does that itself.
func ask[T proto.Message](r *request, query proto.Message) (result T, err error) {
	try := func() error {
		result, err = rpc.As[T](r.Router.Call(r.client, 0, query))
		return err
	}
	if r.out.begun {
		err = r.persist(try)
	} else {
		err = try()
	}
	return result, err
}

// command makes a request under a session of its own, so that it takes effect
// once although the gateway may resend it through a failover.
func (r *request) command(command proto.Message) (proto.Message, error) {
	client, session := r.client, *r.client.Session
	var err error
	if session.ID, err = address.NewName(r.Auth.Entropy); err != nil {
		return nil, err
	}
	client.Session = &session
	return r.Router.Call(client, 1, command)
}

// do is command for an endpoint that has only to say "ok".
func (r *request) do(command proto.Message) error {
	if _, err := r.command(command); err != nil {
		return err
	}
	return r.out.ok()
}

// persist tries something for as long as its outcome is open, up to outageLimit.
func (r *request) persist(try func() error) error {
	for end := time.Now().Add(outageLimit); ; {
		if err := try(); !retryable(err) || time.Now().After(end) || !clock.Sleep(r.ctx, retryPause) {
			return err
		}
	}
}

// describe looks up a player's name, and their rating at a speed.
func (r *request) describe(player string, speed pb.Speed) (shape.Player, error) {
	found, err := ask[*pb.Profiles](r, &pb.GetProfiles{Players: []string{player}})
	if err != nil {
		return shape.Player{}, err
	}
	ratings, err := ask[*pb.Ratings](r, &pb.GetRatings{Player: player})
	return shape.PlayerOf(found.Profiles[0], policy.RatingAt(ratings, speed)), err
}

// describeSeat is describe for a seat, which may be the computer's.
func (r *request) describeSeat(t *pb.Table, seat int) (shape.Player, error) {
	s := t.Seats[seat]
	if s.Player == "" {
		return shape.ComputerAt(s), nil
	}
	player, err := r.describe(s.Player, t.Speed)
	if s.Rating != nil {
		player.Rating, player.Provisional = s.Rating.Value, s.Rating.Provisional
	}
	return player, err
}

func (r *request) find(nickname string) (*pb.PlayerPage, error) {
	return ask[*pb.PlayerPage](r, &pb.FindPlayer{By: &pb.FindPlayer_Nickname{Nickname: nickname}})
}
