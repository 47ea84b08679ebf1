package admin

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"connectrpc.com/connect"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// recentGames is how many of a suspect's games come with a report.
const recentGames = 10

// games has the support desk's calls that read games.
type games struct {
	actors  rpc.Client
	cluster Cluster
}

// tableInLink finds an id by itself, or as a whole part of a path.
var tableInLink = regexp.MustCompile(`(?:^|/)([a-z2-7]{16})(?:$|[/?#.])`)

// tableOf reads a table's id from whatever was pasted, or returns nothing.
func tableOf(pasted string) string {
	if _, path, ok := strings.Cut(pasted, "://"); ok {
		_, pasted, _ = strings.Cut(path, "/") // A host's name is no id.
	}
	if found := tableInLink.FindStringSubmatch(strings.Trim(pasted, " \t\r\n<>()\"'")); found != nil {
		return found[1]
	}
	return ""
}

func isNotFound(err error) bool { return connect.CodeOf(err) == connect.CodeNotFound }

// read asks a game's table, and failing that a player who has kept it.
func (g games) read(ctx context.Context, table, player string) (*pb.SavedGame, error) {
	game, err := command[*pb.SavedGame](ctx, g.actors, address.Table(table), &pb.ExportGame{Id: table})
	if isNotFound(err) && player != "" {
		return commandPlayer[*pb.SavedGame](ctx, g.actors, &player, &pb.GetSavedGame{Id: table})
	}
	return game, err
}

func (g games) GetGame(ctx context.Context, r *adminv1.GetGameRequest) (*adminv1.GetGameResponse, error) {
	table := tableOf(r.Game)
	if table == "" {
		return nil, connect.NewError(connect.CodeInvalidArgument, errors.New("name a game by its table's id, or by a link to it"))
	}
	game, err := g.read(ctx, table, r.Player)
	if err != nil {
		return nil, err
	}
	return &adminv1.GetGameResponse{Game: game, Profiles: profilesOf(ctx, g.actors, idsOf(game.Game.Seats))}, nil
}

func (g games) ReplayGame(ctx context.Context, r *adminv1.ReplayGameRequest) (*adminv1.ReplayGameResponse, error) {
	if r.Replay == nil {
		r.Replay = &pb.Replay{}
	}
	replayed, err := command[*pb.Replayed](ctx, g.actors, address.Rules(0), r.Replay)
	return &adminv1.ReplayGameResponse{Replayed: replayed}, err
}

func (g games) ListPlayerGames(ctx context.Context, r *adminv1.ListPlayerGamesRequest) (*adminv1.ListPlayerGamesResponse, error) {
	if r.Query == nil {
		r.Query = &pb.ListGames{}
	}
	page, err := commandPlayer[*pb.GamePage](ctx, g.actors, &r.Query.Player, r.Query)
	if err != nil {
		return nil, err
	}
	var seated []string
	for _, saved := range page.Games {
		seated = append(seated, idsOf(saved.Game.Seats)...)
	}
	profiles := profilesOf(ctx, g.actors, seated)
	for _, player := range slices.Sorted(maps.Keys(profiles)) {
		page.Profiles = append(page.Profiles, profiles[player])
	}
	return &adminv1.ListPlayerGamesResponse{Page: page}, nil
}

func (g games) GetReport(ctx context.Context, r *adminv1.GetReportRequest) (*adminv1.GetReportResponse, error) {
	queued, err := command[*adminv1.QueuedReport](ctx, g.actors, address.Reports(), r)
	if err != nil {
		return nil, err
	}
	suspect := queued.Report.Player
	found, named := &adminv1.GetReportResponse{Report: queued}, []string{suspect, queued.Reporter}
	// The place is the reporter's word, and may name a table that never had a game.
	if table, ok := strings.CutPrefix(queued.Report.Place, address.TableKind+"/"); ok && address.IsName(table) {
		if found.Game, err = g.read(ctx, table, suspect); connect.CodeOf(err) == connect.CodeUnavailable {
			return nil, err
		}
		named = append(named, idsOf(found.Game.GetGame().GetSeats())...)
	}
	page, err := command[*pb.GamePage](ctx, g.actors, address.Player(suspect), &pb.ListGames{Player: suspect, Limit: recentGames})
	if err != nil && !isNotFound(err) {
		return nil, err
	}
	for _, saved := range page.GetGames() {
		found.Recent, named = append(found.Recent, saved.Game), append(named, idsOf(saved.Game.Seats)...)
	}
	found.Profiles = profilesOf(ctx, g.actors, named)
	return found, nil
}
