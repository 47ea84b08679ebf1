package routes

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/nickname"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func findPlayer(c *call, r *pb.FindPlayer) (proto.Message, error) {
	player, err := idOf(c, r)
	if err != nil {
		return nil, err
	}
	page, err := rpc.As[*pb.PlayerPage](c.query(address.Player(player), r))
	if err != nil {
		return nil, err
	}
	page.Ratings, err = c.ratingsOf(player)
	return page, err
}

func idOf(c *call, r *pb.FindPlayer) (string, error) {
	switch by := r.By.(type) {
	case *pb.FindPlayer_Player:
		return by.Player, checkPlayer(by.Player)
	case *pb.FindPlayer_Nickname:
		name, err := nickname.Parse(by.Nickname)
		if err != nil {
			return "", pb.Code_CODE_NOT_FOUND.Errorf("nobody has that nickname: %s", final(err).GetMessage())
		}
		found, err := rpc.As[*pb.Profile](c.query(address.Names(name.Key), &nodev1.FindName{Key: name.Key}))
		return found.GetPlayer(), err
	}
	return "", pb.Code_CODE_INVALID.Errorf("give a nickname or a player's id")
}

func listGames(c *call, r *pb.ListGames) (proto.Message, error) {
	player := cmp.Or(r.Player, c.player())
	if err := checkPlayer(player); err != nil {
		return nil, err
	}
	page, err := rpc.As[*pb.GamePage](c.query(address.Player(player), r))
	if err != nil {
		return nil, err
	}
	var players []string
	var texts []*string
	for _, saved := range page.Games {
		texts = append(texts, &saved.Pgn)
		for _, seat := range saved.Game.Seats {
			if seat.Player != "" && !slices.Contains(players, seat.Player) {
				players = append(players, seat.Player)
			}
		}
	}
	c.chargeQueries(len(players))
	if page.Profiles, err = profilesOf(c, players); err != nil {
		return nil, err
	}
	putNames(page.Profiles, texts)
	return page, nil
}

// exportGame falls back on the caller's own copy, since a table of guests expires.
func exportGame(c *call, r *pb.ExportGame) (proto.Message, error) {
	saved, err := rpc.As[*pb.SavedGame](c.query(address.Table(r.Id), r))
	if pb.CodeOf(err) == pb.Code_CODE_NOT_FOUND && c.player() != "" {
		if own, ownErr := getSavedGame(c, &pb.GetSavedGame{Id: r.Id}); final(ownErr) == nil {
			return own, ownErr
		}
	}
	if err != nil {
		return nil, err
	}
	return saved, fillNames(c, &saved.Pgn)
}
