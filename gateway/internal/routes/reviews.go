package routes

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// pgnReaders is how many actors share the reading of files, and so how many processors it can take.
const pgnReaders = 4

func readPgn(c *call, r *pb.ReadPgn) (proto.Message, error) {
	return c.query(address.PgnReader(c.nextOf(pgnReaders)), r)
}

// ReadPgn reads a file for a client with no session. The transport has charged
// it to limits.Uploads, and admitted it as limits.Uploading, before taking in the file.
func (r *Router) ReadPgn(ctx context.Context, request *pb.ReadPgn) (*pb.PgnGames, error) {
	ctx, cancel := context.WithTimeout(ctx, rpc.Timeout)
	defer cancel()
	return rpc.As[*pb.PgnGames](r.env.Actors.Command(ctx, address.PgnReader(r.env.nextOf(pgnReaders)), nil, request))
}

// getGame prefers the caller's own copy, which outlasts the table.
func getGame(c *call, r *pb.GetGame) (*pb.SavedGame, error) {
	game, err := rpc.As[*pb.SavedGame](c.query(address.Player(c.player()), &pb.GetSavedGame{Id: r.Id}))
	if pb.CodeOf(err) == pb.Code_CODE_NOT_FOUND {
		game, err = rpc.As[*pb.SavedGame](c.query(address.Table(r.Id), &pb.GetGame{}))
	}
	if err != nil {
		return nil, err
	}
	game.Pgn = ""
	return game, nil
}

func startReview(c *call, r *pb.StartReview) (proto.Message, error) {
	game, err := gameToReview(c, r)
	if err := c.refuseUnlessDone(err); err != nil {
		return nil, err
	}
	return c.ask(address.Review(c.player()), game)
}

func gameToReview(c *call, r *pb.StartReview) (proto.Message, error) {
	if err := confirmIdle(c); err != nil {
		return nil, err
	}
	switch source := r.Source.(type) {
	case *pb.StartReview_Played:
		return getGame(c, &pb.GetGame{Id: source.Played})
	case *pb.StartReview_Imported:
		return source.Imported, nil
	}
	return nil, pb.Code_CODE_INVALID.Errorf("give either a game that was played or an imported one")
}

func getReview(c *call, r *pb.GetReview) (proto.Message, error) {
	if err := confirmNotPlaying(c); err != nil {
		return nil, err
	}
	return c.query(address.Review(c.player()), r)
}

func evaluate(c *call, r *pb.Evaluate) (proto.Message, error) {
	if err := confirmIdle(c); err != nil {
		return nil, err
	}
	if _, err := c.ask(address.Review(c.player()), r); err != nil {
		return nil, err
	}
	return c.query(address.Review(c.player()), &nodev1.AwaitEvaluation{Question: r})
}

// confirmIdle refuses a caller who could use a new analysis against somebody.
func confirmIdle(c *call) error {
	if err := confirmNotPlaying(c); err != nil {
		return err
	}
	return confirmNotVoting(c)
}

// confirmNotPlaying asks the tables themselves, because the letter that ends a
// game could reach the player's actor after the player has seen the end.
func confirmNotPlaying(c *call) error {
	me, err := c.me()
	if err != nil {
		return err
	}
	for _, table := range policy.LiveTables(c.player(), me.Running) {
		_, err := c.query(address.Table(table), &nodev1.ConfirmInPlay{})
		if code := pb.CodeOf(err); code != pb.Code_CODE_FINISHED && code != pb.Code_CODE_NOT_FOUND {
			return cmp.Or[error](err, pb.Code_CODE_PLAYING_LIVE.Errorf("finish your game at table %s first", table))
		}
	}
	return nil
}

// confirmNotVoting asks every event in play, since only a room knows who has joined it.
func confirmNotVoting(c *call) error {
	list, err := rpc.As[*pb.TurboEvents](c.query(address.TurboSchedule(), &pb.ListTurboEvents{}))
	if err != nil {
		return err
	}
	var group errgroup.Group
	for _, room := range policy.LiveRooms(list, c.Clock.Wall()) {
		group.Go(func() error {
			if _, err := c.query(address.Room(room), &nodev1.ConfirmNotVoting{}); pb.CodeOf(err) != pb.Code_CODE_NOT_FOUND {
				return err
			}
			return nil
		})
	}
	return group.Wait()
}
