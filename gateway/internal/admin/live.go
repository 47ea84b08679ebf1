package admin

import (
	"context"
	"errors"
	"slices"
	"strings"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// Live games are read from their tables when somebody looks, so that no index is kept up as they are played.
const (
	tablesPerPage = 50
	// A search looks at so many players, and so many of their tables.
	playersSearched, tablesSearched = 20, 200
)

func (g games) ListLiveGames(ctx context.Context, r *adminv1.ListLiveGamesRequest) (*adminv1.ListLiveGamesResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*rpc.Timeout)
	defer cancel()
	var tables []string
	list, query := &adminv1.ListLiveGamesResponse{}, strings.TrimSpace(r.Query)
	named, err := g.tableNamed(ctx, query)
	switch {
	case err != nil:
	case query == "":
		tables, list.Next, err = g.tablesInMemory(ctx, r.After)
	case !strings.Contains(query, "/"):
		tables, list.More, err = g.tablesOfPlayers(ctx, query)
	case named == "":
		err = connect.NewError(connect.CodeInvalidArgument, errors.New("that link has no table's id in it"))
	}
	if err != nil {
		return nil, err
	}
	if named != "" && !slices.Contains(tables, named) {
		tables = slices.Insert(tables, 0, named)
	}
	found, err := askEach(tables, func(table string) (*adminv1.LiveGame, error) { return g.look(ctx, table) })
	if err != nil {
		return nil, err
	}
	var seated []string
	for _, game := range found {
		if game != nil && (game.Phase <= pb.Phase_PHASE_PLAYING || game.Table == named) {
			list.Games, seated = append(list.Games, game), append(seated, idsOf(game.Seats)...)
		}
	}
	list.Profiles = profilesOf(ctx, g.actors, seated)
	return list, nil
}

// tableNamed is the table whose link, id or code a query is, if it is any.
func (g games) tableNamed(ctx context.Context, query string) (string, error) {
	if code, err := address.ParseCode(query); err == nil {
		seated, err := command[*pb.Seated](ctx, g.actors, address.Code(code), &pb.FindTable{})
		if connect.CodeOf(err) == connect.CodeUnavailable {
			return "", err
		}
		return seated.GetTable(), nil
	}
	return tableOf(query), nil
}

// tablesInMemory reads on past the shards that have none.
func (g games) tablesInMemory(ctx context.Context, after string) (tables []string, next string, _ error) {
	for next = after; ; {
		page, err := g.cluster.ListActors(ctx, &adminv1.ListActorsRequest{Kind: address.TableKind, After: next, Limit: uint32(tablesPerPage - len(tables))})
		if err != nil {
			return nil, "", connectError(err)
		}
		for _, listed := range page.Actors {
			tables = append(tables, strings.TrimPrefix(listed.Actor, address.TableKind+"/"))
		}
		if next = page.Next; next == "" || len(tables) >= tablesPerPage {
			return tables, next, nil
		}
	}
}

func (g games) tablesOfPlayers(ctx context.Context, query string) (tables []string, more bool, _ error) {
	found, err := findPlayers(ctx, g.actors, query, playersSearched)
	if err != nil {
		return nil, false, err
	}
	players, err := askEach(idsOf(found.Players), func(player string) (*adminv1.GetPlayerResponse, error) {
		return command[*adminv1.GetPlayerResponse](ctx, g.actors, address.Player(player), &adminv1.GetPlayerRequest{})
	})
	add := func(table string) {
		if !slices.Contains(tables, table) {
			tables = append(tables, table)
		}
	}
	for _, player := range players {
		for _, game := range player.GetMe().GetRunning() {
			add(game.Table)
		}
		for _, e := range player.GetMe().GetEngagements() {
			if e.GetWaiting() != nil {
				add(strings.TrimPrefix(e.Stream, address.TableKind+"/"))
			}
		}
	}
	return tables[:min(len(tables), tablesSearched)], found.More || len(tables) > tablesSearched, err
}

// look describes a table from the snapshot that a watcher would get, or returns nil if it has gone.
func (g games) look(ctx context.Context, table string) (*adminv1.LiveGame, error) {
	answer, err := g.actors.CatchUp(ctx, address.Table(table), nil, 0)
	switch {
	case pb.CodeOf(err) == pb.Code_CODE_NOT_FOUND:
		return nil, nil
	case err != nil:
		return nil, connectError(err)
	}
	var frame pb.Frame
	if err := proto.Unmarshal(answer.Items[0].Frame, &frame); err != nil {
		return nil, err
	}
	t := frame.GetUpdate().GetTable()
	return &adminv1.LiveGame{
		Table: table, Setup: t.Setup, Seats: t.Seats, Phase: t.State.GetPhase(), Plies: t.State.GetPly(), Rated: t.Rated, Public: t.Public,
	}, nil
}
