package gateway

import (
	"context"
	"crypto/rand"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// gamesExported is how many games one piece of a PGN export has at most.
const gamesExported = 100

func (c *call) createTournament(request *rookeryv1.CreateTournament) (proto.Message, error) {
	who, err := c.vouch(request)
	if err == nil && !request.Private {
		_, err = c.read(nodev1.AgendaKind, nodev1.Sole, &nodev1.MayHost{Tournament: c.newName()})
	}
	if err != nil {
		return nil, err
	}
	return c.create(nodev1.TournamentKind, who)
}

// routeTournament takes a request that names an event.
func (c *call) routeTournament(id string, request proto.Message) (proto.Message, error) {
	switch r := request.(type) {
	case *rookeryv1.GetTournament:
		return c.getTournament(r)
	case *rookeryv1.JoinTournament:
		ratings, err := c.ratingsOf(c.caller.Player)
		if err != nil {
			return nil, err
		}
		return c.enter(nodev1.TournamentKind, id, &nodev1.Vouched{Barred: c.socket.barred, Ratings: ratings})
	case *rookeryv1.ExportTournament:
		switch r.Format {
		case "pgn":
			return c.exportGames(r)
		case "trf":
			return c.exportReport(id)
		}
		return nil, rookeryv1.Code_CODE_INVALID.Errorf(`the formats are "pgn" and "trf", not %.20q`, r.Format)
	}
	return c.ask(nodev1.TournamentKind, id, request)
}

func (c *call) getTournament(request *rookeryv1.GetTournament) (proto.Message, error) {
	if (request.Tournament == "") == (request.Code == "") {
		return nil, rookeryv1.Code_CODE_INVALID.Errorf("name the tournament by either its id or its code")
	}
	if request.Code == "" {
		return c.read(nodev1.TournamentKind, request.Tournament, request)
	}
	found, err := as[*rookeryv1.Tournament](c.lookUpCode(request.Code, request))
	if err != nil {
		return nil, err
	}
	return c.read(nodev1.TournamentKind, found.Id, request)
}

func (c *call) exportGames(request *rookeryv1.ExportTournament) (proto.Message, error) {
	page, err := as[*rookeryv1.TournamentGames](c.read(nodev1.TournamentKind, request.Tournament,
		&rookeryv1.ListTournamentGames{After: request.After, Limit: gamesExported}))
	if err != nil {
		return nil, err
	}
	c.socket.rate.ReserveN(time.Now(), 3*len(page.Games)/profilesAtOnce)
	texts := make([]string, len(page.Games))
	var group errgroup.Group
	group.SetLimit(profilesAtOnce)
	for i, game := range page.Games {
		if game.Result != rookeryv1.TournamentResult_TOURNAMENT_RESULT_UNSPECIFIED && game.Result != rookeryv1.TournamentResult_TOURNAMENT_RESULT_BOTH_NO_SHOW {
			group.Go(func() error {
				record, err := as[*rookeryv1.Pgn](c.read(tableKind, game.Table, &rookeryv1.GetPgn{}))
				texts[i] = strings.TrimRight(record.GetText(), "\n") + "\n\n"
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	export := &rookeryv1.TournamentExport{Text: strings.Join(texts, "")}
	if page.More {
		export.Next = page.Games[len(page.Games)-1].Number
	}
	return export, c.fillNames(&export.Text)
}

func (c *call) exportReport(id string) (proto.Message, error) {
	field, err := as[*nodev1.Field](c.read(nodev1.TournamentKind, id, &nodev1.GetField{}))
	if err != nil {
		return nil, err
	}
	c.socket.rate.ReserveN(time.Now(), len(field.Players)/profilesAtOnce)
	profiles, err := c.profiles(field.Players)
	if err != nil {
		return nil, err
	}
	named := map[string]string{}
	for i, id := range field.Players {
		named[id] = pgnName(profiles[i])
	}
	return c.read(nodev1.TournamentKind, id, &nodev1.WriteTrf{Names: named})
}

var tournamentSchedule = cluster.ID{Kind: nodev1.TimetableKind, Name: nodev1.Sole}

func (a admin) GetTournamentSchedule(ctx context.Context, r *adminv1.GetTournamentScheduleRequest) (*adminv1.GetTournamentScheduleResponse, error) {
	return order[*adminv1.GetTournamentScheduleResponse](ctx, a, tournamentSchedule, r)
}

func (a admin) SetTournamentSchedule(ctx context.Context, r *adminv1.SetTournamentScheduleRequest) (*adminv1.SetTournamentScheduleResponse, error) {
	return order[*adminv1.SetTournamentScheduleResponse](ctx, a, tournamentSchedule, r)
}

func (a admin) OpenTournament(ctx context.Context, r *adminv1.OpenTournamentRequest) (*adminv1.OpenTournamentResponse, error) {
	if err := a.needSpace(); err != nil {
		return nil, connectError(err)
	}
	id := cluster.ID{Kind: nodev1.TournamentKind, Name: strings.ToLower(rand.Text()[:nameLength])}
	return order[*adminv1.OpenTournamentResponse](ctx, a, id, r)
}

func (a admin) CancelTournament(ctx context.Context, r *adminv1.CancelTournamentRequest) (*adminv1.CancelTournamentResponse, error) {
	return order[*adminv1.CancelTournamentResponse](ctx, a, cluster.ID{Kind: nodev1.TournamentKind, Name: r.Tournament}, r)
}
