package routes

import (
	"cmp"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// rulesActors is how many actors share the Replay requests.
const rulesActors = 32

var errTableIDOrCode = pb.Code_CODE_INVALID.Errorf("name the table by either its id or its code")

func isRematch(r *pb.MakeOffer) bool    { return r.Kind == pb.OfferKind_OFFER_KIND_REMATCH }
func hasTableCode(r *pb.JoinTable) bool { return r.Code != "" }

func createTable(c *call, r *pb.CreateTable) (proto.Message, error) {
	return c.askVouched(address.Table(c.newName()), r)
}

func findTable(c *call, r *pb.FindTable) (*pb.Seated, error) {
	return rpc.As[*pb.Seated](lookUpCode(c, r.Code, &pb.FindTable{}))
}

// lookUpCode asks a code where it leads.
func lookUpCode(c *call, typed string, query proto.Message) (proto.Message, error) {
	code, err := address.ParseCode(typed)
	if err != nil {
		return nil, err
	}
	return c.query(address.Code(code), query)
}

func joinTable(c *call, r *pb.JoinTable) (proto.Message, error) {
	if r.Table == "" {
		return nil, errTableIDOrCode
	}
	return c.askVouched(address.Table(r.Table), r)
}

func joinTableByCode(c *call, r *pb.JoinTable) (proto.Message, error) {
	if r.Table != "" {
		return nil, errTableIDOrCode
	}
	found, err := findTable(c, &pb.FindTable{Code: r.Code})
	if err != nil {
		return nil, err
	}
	return c.askVouched(address.Table(found.Table), r)
}

// quickTable answers only once the table has seated the caller, so that they
// can watch it at once.
func quickTable(c *call, r *pb.QuickTable) (proto.Message, error) {
	queue := address.Quick(cmp.Or(r.Setup.GetVariant(), policy.DefaultVariant))
	placement, err := rpc.As[*nodev1.Placement](c.askVouched(queue, r))
	if err != nil {
		return nil, err
	}
	for pause := 2 * time.Millisecond; ; pause *= 2 {
		seated, err := c.ask(address.Table(placement.Table), placement)
		if pb.CodeOf(err) != pb.Code_CODE_BUSY || !clock.Sleep(c.ctx, pause) {
			return seated, err
		}
	}
}

func listTables(c *call, r *pb.ListTables) (proto.Message, error) {
	var shares [address.ListingShards][]*pb.Listing
	var group errgroup.Group
	for i := range shares {
		group.Go(func() error {
			list, err := rpc.As[*pb.TableList](c.query(address.Listing(i), r))
			shares[i] = list.GetTables()
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return policy.MergeListings(r, shares[:]...), nil
}

func getPgn(c *call, r *pb.GetPgn) (proto.Message, error) {
	pgn, err := rpc.As[*pb.Pgn](c.query(address.Table(r.Table), r))
	if err != nil {
		return nil, err
	}
	return pgn, fillNames(c, &pgn.Text)
}

// getTable takes the snapshot that a new watcher would be sent.
func getTable(c *call, r *pb.GetTable) (proto.Message, error) {
	answer, err := c.Actors.CatchUp(c.ctx, address.Table(r.Table), c.caller, 0)
	if err != nil {
		return nil, err
	}
	for _, item := range answer.Items {
		if frame := new(pb.Frame); item.Snapshot {
			err := proto.Unmarshal(item.Frame, frame)
			return frame.GetUpdate().GetTable(), err
		}
	}
	return nil, errors.New("a table sent no snapshot")
}

func replay(c *call, r *pb.Replay) (proto.Message, error) {
	return c.query(address.Rules(c.nextOf(rulesActors)), r)
}
