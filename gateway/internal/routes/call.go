package routes

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// parallelQueries is how many actors one request asks at once. So many queries
// count as one request against the client's rate.
const parallelQueries = 16

// ErrDiskFull refuses what would start something new on a disk that is nearly full.
var ErrDiskFull = pb.Code_CODE_DISK_FULL.Errorf("the server's disk is nearly full, so nothing new can start; running games go on")

// call is one request on its way to actors.
type call struct {
	*env
	ctx    context.Context
	client Client
	caller *nodev1.Caller
	route  *route

	attempt   sync.Once
	overQuota error
	// refusal is the answer, unless this request has taken effect already. Only its
	// actor knows that, so the next ask takes the refusal there in place of a command.
	refusal *pb.Error
}

func (c *call) serve(request proto.Message) (proto.Message, error) {
	if c.route.disk == needsDisk && c.Disk.ShortOfSpace() {
		c.refusal = ErrDiskFull
	}
	result, err := c.route.serve(c, request)
	// A node of cluster version 1 finds a resend too, but has its own words for the rest.
	if why := final(err); c.refusal != nil && why != nil && why.Code != pb.Code_CODE_REQUEST_TOO_OLD {
		return nil, c.refusal
	}
	return result, err
}

// refuseUnlessDone is for a check that may fail now although it passed when the
// request first came. It keeps a final refusal for the next ask, and returns any other error.
func (c *call) refuseUnlessDone(err error) error {
	why := final(err)
	if why == nil {
		return err
	}
	c.refusal = cmp.Or(c.refusal, why)
	return nil
}

func (c *call) player() string { return c.caller.Player }

// ask gives an actor a command from this caller. Each actor takes a request
// once, so a route may ask several in turn.
func (c *call) ask(to actor.ID, command proto.Message) (proto.Message, error) {
	if c.refusal != nil {
		result, err := c.send(to, c.caller, c.refusal)
		if err == nil {
			c.refusal = nil // It is a resend, so its later steps go ahead.
		}
		return result, err
	}
	result, err := c.send(to, c.caller, command)
	if err == nil {
		c.client.Address.Accepted(c.route.quota)
	}
	return result, err
}

// query is ask without the request's id, so that the answer is never the one
// that the actor remembers for another step of the same request.
func (c *call) query(to actor.ID, query proto.Message) (proto.Message, error) {
	caller := proto.CloneOf(c.caller)
	caller.Request = 0
	return c.send(to, caller, query)
}

// send charges the route's quota at the first call to an actor, so that a
// request which is refused for its form costs the address nothing.
func (c *call) send(to actor.ID, caller *nodev1.Caller, command proto.Message) (proto.Message, error) {
	c.attempt.Do(func() { c.overQuota = c.client.Address.Attempt(c.route.quota) })
	if c.overQuota != nil {
		return nil, c.overQuota
	}
	return c.Actors.Command(c.ctx, to, caller, command)
}

// vouch adds to a request the facts that decide whom its caller may play.
func (c *call) vouch(request proto.Message) (who *nodev1.Vouched, err error) {
	who = &nodev1.Vouched{Barred: c.client.Barred}
	if who.Request, err = anypb.New(request); err == nil {
		who.Standing, err = c.standingOf(c.player())
	}
	return who, err
}

// askVouched is ask for a request that could bring people together.
func (c *call) askVouched(to actor.ID, request proto.Message) (proto.Message, error) {
	who, err := c.vouch(request)
	if err != nil {
		return nil, err
	}
	return c.ask(to, who)
}

func (c *call) standingOf(player string) (*nodev1.Standing, error) {
	return rpc.As[*nodev1.Standing](c.query(address.Player(player), &nodev1.GetStanding{}))
}

func (c *call) ratingsOf(player string) (*pb.Ratings, error) {
	return rpc.As[*pb.Ratings](c.query(address.Rating(player), &pb.GetRatings{}))
}

func (c *call) me() (*pb.Me, error) {
	return rpc.As[*pb.Me](c.query(address.Player(c.player()), &pb.GetMe{}))
}

// chargeQueries counts a request's many queries against the client's rate.
func (c *call) chargeQueries(n int) {
	if limit := c.client.Rate; limit != nil {
		limit.ReserveN(time.Now(), n/parallelQueries)
	}
}

// digest stands for this request. It is the same at each resend, on any node.
func (c *call) digest() [sha256.Size]byte {
	return sha256.Sum256(fmt.Append(nil, c.caller.Player, " ", c.caller.Session, " ", c.caller.Request))
}

// newName names what this request makes.
func (c *call) newName() string {
	sum := c.digest()
	return address.Base32.EncodeToString(sum[:])[:address.NameLength]
}
