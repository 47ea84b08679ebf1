package lichess

import (
	"cmp"
	"encoding/json"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"example.com/rookery/gateway/internal/lichess/shape"
	"example.com/rookery/internal/clock"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// gamesPage is small, because moves on the same shard may wait behind a page.
	gamesPage = 25
	// After each page an export rests for restFactor times as long as the page took,
	// so that it slows down as the cluster gets busy.
	restFactor  = 9
	longestRest = time.Second
)

func (r *request) wantsJSON() bool { return strings.Contains(r.in.Header.Get("Accept"), "json") }

func (p *parameters) parts() shape.Parts {
	return shape.Parts{Tags: p.flag("tags", true), Moves: p.flag("moves", true), Clocks: p.flag("clocks", true), PGN: p.flag("pgnInJson", false)}
}

func exportGame(r *request) error {
	parts := r.params.parts()
	if r.params.err != nil {
		return r.params.err
	}
	saved, err := ask[*pb.SavedGame](r, &pb.ExportGame{Id: strings.TrimSuffix(r.in.PathValue("id"), ".pgn")})
	switch {
	case err != nil:
		return err
	case !shape.IsChess(saved.Game.Setup):
		return errVariant
	case !r.wantsJSON():
		setType(r.out.w, typePGN)
		_, _ = io.WriteString(r.out.w, shape.PGNOf(saved, parts))
		return nil
	}
	wanted := &pb.GetProfiles{}
	for _, seat := range saved.Game.Seats {
		if seat.Player != "" {
			wanted.Players = append(wanted.Players, seat.Player)
		}
	}
	found, err := ask[*pb.Profiles](r, wanted)
	if err != nil {
		return err
	}
	return r.out.json(shape.GameOf(saved, found.Profiles, parts))
}

// export is a run through a player's games.
type export struct {
	query *pb.ListGames
	// perfs, if there are any, narrow the query further.
	perfs  []string
	left   int64
	parts  shape.Parts
	asJSON bool
}

func readExport(r *request) (*export, error) {
	p := &r.params
	order := cmp.Or(p.text("sort"), "dateDesc")
	e := &export{perfs: p.list("perfType"), left: p.number("max", math.MaxInt64), parts: p.parts(), asJSON: r.wantsJSON(), query: &pb.ListGames{
		WithMoves: true, Variants: []string{shape.Standard, shape.Chess960}, OldestFirst: order == "dateAsc",
		SinceMs: p.number("since", 0), UntilMs: p.number("until", 0), Seat: p.seat(),
	}}
	if p.has("rated") {
		e.query.Rated = new(p.flag("rated", false))
	}
	if order != "dateAsc" && order != "dateDesc" {
		p.fail(invalid.Errorf("sort is dateAsc or dateDesc, not %.20q", order))
	}
	p.refuseIf(p.flag("analysed", false), "a list of analysed games")
	p.refuseIf(p.flag("ongoing", false) || !p.flag("finished", true), "a list of games in play")
	if p.err != nil {
		return nil, p.err
	}
	owner, err := r.find(r.in.PathValue("name"))
	if e.query.Player = owner.GetProfile().GetPlayer(); err == nil && p.has("vs") {
		var opponent *pb.PlayerPage
		opponent, err = r.find(p.text("vs"))
		e.query.Opponent = opponent.GetProfile().GetPlayer()
	}
	return e, err
}

// exportGames holds one page at a time, and asks for them no faster than a socket could.
func exportGames(r *request) error {
	e, err := readExport(r)
	if err != nil {
		return err
	}
	contentType := typePGN
	if e.asJSON {
		contentType = typeNDJSON
	}
	for e.query.Limit = uint32(min(max(e.left, 1), gamesPage)); ; {
		began := time.Now()
		page, err := ask[*pb.GamePage](r, e.query)
		rest := min(restFactor*time.Since(began), longestRest)
		if err == nil && !r.out.begun {
			err = r.beginStream(contentType)
		}
		if err != nil {
			return err
		}
		text, err := e.render(page)
		if err == nil {
			err = r.out.write(text)
		}
		if err != nil || page.Next == "" || e.left == 0 {
			return err
		}
		if !clock.Sleep(r.ctx, rest) || r.client.Rate.Wait(r.ctx) != nil {
			return r.ended()
		}
		e.query.After, e.query.Limit = page.Next, gamesPage
	}
}

func (e *export) render(page *pb.GamePage) (string, error) {
	var text strings.Builder
	lines := json.NewEncoder(&text)
	for _, saved := range page.Games {
		if e.left == 0 || len(e.perfs) > 0 && !slices.Contains(e.perfs, shape.PerfKey(saved.Game.Setup, saved.Game.Speed)) {
			continue
		}
		e.left--
		if !e.asJSON {
			text.WriteString(shape.PGNOf(saved, e.parts))
		} else if err := lines.Encode(shape.GameOf(saved, page.Profiles, e.parts)); err != nil {
			return "", err
		}
	}
	return text.String(), nil
}
