package table

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"example.com/rookery/games/pgn"
	pb "example.com/rookery/protos/rookery/v1"
)

func (tb *table) pgn() (*pb.Pgn, error) {
	if !tb.family.chess {
		return nil, notOffered.Errorf("only chess has PGN, and this is %s", tb.Setup.Variant)
	}
	if tb.StartedMs == 0 {
		return nil, tb.require(playing)
	}
	result, termination := tb.score()
	event := "Casual game"
	if tb.Terms.Rated {
		event = "Rated game"
	}
	game := &pgn.Game{Setup: tb.game.Setup(), Actions: tb.game.Actions(), Result: result, Tags: pgn.Tags{
		{Name: "Event", Value: cmp.Or(tb.Terms.Fixture.GetName(), event)},
		{Name: "Site", Value: tb.config.Site},
		{Name: "Date", Value: time.UnixMilli(tb.StartedMs).UTC().Format("2006.01.02")},
		{Name: "Round", Value: tb.roundTag()},
		{Name: "White", Value: cmp.Or(tb.Seats[0].Player, tb.Seats[0].Engine)},
		{Name: "Black", Value: cmp.Or(tb.Seats[1].Player, tb.Seats[1].Engine)},
		{Name: "TimeControl", Value: timeControlTag(tb.Setup.Time)},
		{Name: "Termination", Value: termination},
	}}
	game.Tags = append(game.Tags, tb.ratingTags()...)
	for _, left := range tb.ClocksMs {
		game.Clocks = append(game.Clocks, duration(left))
	}
	var text strings.Builder
	if err := pgn.Write(&text, game); err != nil {
		return nil, err
	}
	return &pb.Pgn{Text: text.String()}, nil
}

// ratingTags has each side's CSR at the start, and what the game did to it.
func (tb *table) ratingTags() (tags pgn.Tags) {
	if tb.inRoom() { // A seat there has the practice rating.
		return nil
	}
	for seat, side := range []string{"White", "Black"} {
		rating := showRating(tb.Seats[seat])
		if rating == nil {
			continue
		}
		tags = append(tags, pgn.Tag{Name: side + "Elo", Value: fmt.Sprint(rating.Value)})
		if rating.Change != nil {
			tags = append(tags, pgn.Tag{Name: side + "RatingDiff", Value: fmt.Sprintf("%+d", *rating.Change)})
		}
	}
	return tags
}

// score is the game's result and how it came about, in PGN's words.
func (tb *table) score() (result, termination string) {
	r := tb.Ended.GetResult()
	if r == nil {
		return "*", "unterminated"
	}
	result = "1/2-1/2"
	if len(r.Winners) > 0 {
		result = [...]string{"1-0", "0-1"}[r.Winners[0]]
	}
	switch r.Reason {
	case timeout:
		return result, "time forfeit"
	case abandoned, noShow:
		return result, "abandoned"
	}
	return result, "normal"
}

func timeControlTag(control *pb.TimeControl) string {
	switch {
	case control.Days != 0:
		return fmt.Sprintf("1/%d", time.Duration(control.Days)*day/time.Second)
	case control.BaseMs == 0:
		return "-"
	}
	return fmt.Sprintf("%d+%d", control.BaseMs/1000, control.IncrementMs/1000)
}
