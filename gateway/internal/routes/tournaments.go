package routes

import (
	"strings"

	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// gamesExported is how many games one piece of a PGN export has at most.
const gamesExported = 100

var errTournamentIDOrCode = pb.Code_CODE_INVALID.Errorf("name the tournament by either its id or its code")

func hasTournamentCode(r *pb.GetTournament) bool { return r.Code != "" }

func createTournament(c *call, r *pb.CreateTournament) (proto.Message, error) {
	event := address.Tournament(c.newName())
	if !r.Private {
		_, err := c.query(address.Agenda(), &nodev1.MayHost{Tournament: event.Name})
		if err := c.refuseUnlessDone(err); err != nil {
			return nil, err
		}
	}
	return c.askVouched(event, r)
}

func getTournament(c *call, r *pb.GetTournament) (proto.Message, error) {
	if r.Tournament == "" {
		return nil, errTournamentIDOrCode
	}
	return c.query(address.Tournament(r.Tournament), r)
}

func getTournamentByCode(c *call, r *pb.GetTournament) (proto.Message, error) {
	if r.Tournament != "" {
		return nil, errTournamentIDOrCode
	}
	found, err := rpc.As[*pb.Tournament](lookUpCode(c, r.Code, r))
	if err != nil {
		return nil, err
	}
	return c.query(address.Tournament(found.Id), r)
}

func joinTournament(c *call, r *pb.JoinTournament) (proto.Message, error) {
	ratings, err := c.ratingsOf(c.player())
	if err != nil {
		return nil, err
	}
	return c.enter(address.Tournament(r.Tournament), &nodev1.Vouched{Barred: c.client.Barred, Ratings: ratings})
}

func exportTournament(c *call, r *pb.ExportTournament) (proto.Message, error) {
	switch r.Format {
	case "pgn":
		return exportGames(c, r)
	case "trf":
		return exportTrf(c, address.Tournament(r.Tournament))
	}
	return nil, pb.Code_CODE_INVALID.Errorf(`the formats are "pgn" and "trf", not %.20q`, r.Format)
}

func exportGames(c *call, r *pb.ExportTournament) (proto.Message, error) {
	page, err := rpc.As[*pb.TournamentGames](c.query(address.Tournament(r.Tournament), &pb.ListTournamentGames{After: r.After, Limit: gamesExported}))
	if err != nil {
		return nil, err
	}
	c.chargeQueries(3 * len(page.Games)) // a table and two players for each
	texts := make([]string, len(page.Games))
	var group errgroup.Group
	group.SetLimit(parallelQueries)
	for i, game := range page.Games {
		if policy.Exported(game.Result) {
			group.Go(func() error {
				record, err := rpc.As[*pb.Pgn](c.query(address.Table(game.Table), &pb.GetPgn{}))
				texts[i] = strings.TrimRight(record.GetText(), "\n") + "\n\n"
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	export := &pb.TournamentExport{Text: strings.Join(texts, "")}
	if page.More {
		export.Next = page.Games[len(page.Games)-1].Number
	}
	return export, fillNames(c, &export.Text)
}

func exportTrf(c *call, event actor.ID) (proto.Message, error) {
	field, err := rpc.As[*nodev1.Field](c.query(event, &nodev1.GetField{}))
	if err != nil {
		return nil, err
	}
	c.chargeQueries(len(field.Players))
	names, err := namesOf(c, field.Players)
	if err != nil {
		return nil, err
	}
	return c.query(event, &nodev1.WriteTrf{Names: names})
}
