package admin

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/nickname"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// findPlayers searches by id, or by part of a nickname.
func findPlayers(ctx context.Context, actors rpc.Client, query string, limit uint32) (*adminv1.SearchPlayersResponse, error) {
	query = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(query), "@"), address.PlayerKind+"/")
	// A nickname can have the form of an id, so only a player who is stored counts.
	if address.IsName(query) {
		if found, err := command[*adminv1.GetPlayerResponse](ctx, actors, address.Player(query), &adminv1.GetPlayerRequest{}); !isNotFound(err) {
			return &adminv1.SearchPlayersResponse{Players: []*pb.Profile{found.GetMe().GetProfile()}}, err
		}
	}
	found, err := command[*adminv1.SearchPlayersResponse](ctx, actors, address.Lookalikes(), &adminv1.SearchPlayersRequest{Query: query, Limit: limit})
	if err != nil {
		return nil, err
	}
	candidates := idsOf(found.Players)
	// The very name must not be crowded out by those that contain it.
	if found.More || found.Indexing {
		if exact, err := resolvePlayer(ctx, actors, "@"+query); err == nil && !slices.Contains(candidates, exact) {
			candidates = append(candidates, exact)
		}
	}
	profiles, err := askEach(candidates, func(player string) (*pb.Profile, error) {
		return command[*pb.Profile](ctx, actors, address.Player(player), &nodev1.GetProfile{})
	})
	if err != nil {
		return nil, err
	}
	found.Players = matches(profiles, query)
	return found, nil
}

// matches keeps the candidates that really have the part, since the index knows only hashes, and puts the closest first.
func matches(candidates []*pb.Profile, part string) []*pb.Profile {
	at := func(p *pb.Profile) int { return strings.Index(nickname.Fold(p.Nickname), nickname.Fold(part)) }
	found := slices.DeleteFunc(candidates, func(p *pb.Profile) bool { return at(p) < 0 })
	slices.SortFunc(found, func(a, b *pb.Profile) int {
		return cmp.Or(cmp.Compare(at(a), at(b)), cmp.Compare(len(a.Nickname), len(b.Nickname)), cmp.Compare(a.Nickname, b.Nickname))
	})
	return found
}
