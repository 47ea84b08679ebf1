package tournament

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/tournament/internal/knockout"
	"example.com/rookery/actors/tournament/internal/stored"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

// Every game has a row, and each of its players a row that points to it.

const gameRows = "g/"

func playerRows(player string) string         { return "p/" + player + "/" }
func row(prefix string, number uint32) string { return fmt.Sprintf("%s%08x", prefix, number) }

// tableOf names a game's table after its number, so no game can start twice.
func (ev *event) tableOf(number uint32) string {
	if number == 0 {
		return ""
	}
	return fmt.Sprintf("%s-%d", ev.name, number)
}

func tableID(name string) actor.ID { return address.Table(name) }

func (ev *event) game(number uint32) *pb.TournamentGame {
	b := ev.Boards[number]
	return &pb.TournamentGame{
		Number: number, Table: ev.tableOf(number), White: ev.Entrants[b.White].Player, Black: ev.Entrants[b.Black].Player,
		Round: b.Round, Decider: knockout.Leg(b.Leg) == knockout.Decider, Result: b.Result, Unscored: b.Settled && b.Result == noResult,
	}
}

func (ev *event) pairNow(t *machine.Turn) {
	switch ev.format() {
	case arenaFormat:
		ev.pairWave(t)
	case swissFormat:
		t.Emit(&stored.PairingDue{})
	default:
		ev.advanceBracket(t)
	}
}

// pair commits a whole round at once. Its tables follow, a stride at a time.
func (ev *event) pair(t *machine.Turn, paired *stored.Paired) {
	t.Emit(paired)
	ev.openTables(t)
}

func (ev *event) openTables(t *machine.Turn) {
	terms, through := ev.terms(), min(ev.Opened+stride, ev.Games)
	for number := ev.Opened + 1; number <= through; number++ {
		game := ev.game(number)
		order := &mail.OpenTable{
			Setup: terms.Setup, Public: !ev.Charter.Private, Online: true, Rated: rated(terms),
			Fixture: &pb.Fixture{Tournament: ev.name, Name: terms.Name, Round: game.Round},
		}
		if ev.format() == arenaFormat {
			order.Fixture.ShortDrawMoves = ev.rules().ShortDrawMoves
		}
		if game.Decider {
			order.Fixture.BlackBaseMs = millis(knockout.Decider.BlackTime(duration(terms.Setup.Time.BaseMs), ev.rules().DeciderPercent))
		}
		for _, who := range []string{game.White, game.Black} {
			order.Seats, order.Standings = append(order.Seats, &pb.Seat{Player: who}), append(order.Standings, standingOf(t, who))
			t.Put(row(playerRows(who), number), &pb.TournamentGame{Number: number})
			ev.tell(t, who)
		}
		t.Put(row(gameRows, number), game)
		t.Send(tableID(game.Table), order)
	}
	if through > ev.Opened {
		t.Emit(&stored.TablesOpened{Through: through})
	}
}

// takeResult hears from a table. With no result, its game has run out of time.
func (ev *event) takeResult(t *machine.Turn, news *mail.GameResult) error {
	parsed, err := strconv.ParseUint(strings.TrimPrefix(t.From.Name, ev.name+"-"), 10, 32)
	number, game := uint32(parsed), &pb.TournamentGame{}
	if err != nil || !t.Get(row(gameRows, number), game) {
		return fmt.Errorf("%s is not one of this tournament's tables", t.From)
	}
	b := ev.Boards[number]
	awaited := b != nil && !b.Settled && !ev.over()
	late := ev.format() == arenaFormat && news.EndedMs >= ev.deadlineMs()
	game.Result, game.Unscored = news.Result, !awaited || late || news.Result == noResult || news.ShortDraw
	t.Put(row(gameRows, number), game)
	if !awaited {
		// Those who are looking at the list of games still have it in play.
		t.Emit(&stored.Shown{Later: true})
		return nil
	}
	settled := &stored.Settled{Game: number, Met: news.ShortDraw}
	if !game.Unscored {
		settled.Result = news.Result
	}
	t.Emit(settled)
	ev.dropAbsent(t, b, news)
	switch {
	case ev.format() == sitAndGo:
		ev.advanceBracket(t)
	case ev.inPlay == 0 && (ev.Closed || ev.format() == swissFormat && len(ev.Rounds) == int(ev.terms().Rounds)):
		ev.finish(t, &stored.Ended{})
	}
	ev.tell(t, game.White)
	ev.tell(t, game.Black)
	return nil
}

// absent says whether White and Black failed to show up.
func absent(result pb.TournamentResult) [2]bool {
	both := result == pb.TournamentResult_TOURNAMENT_RESULT_BOTH_NO_SHOW
	return [2]bool{both || result == pb.TournamentResult_TOURNAMENT_RESULT_WHITE_NO_SHOW, both || result == pb.TournamentResult_TOURNAMENT_RESULT_BLACK_NO_SHOW}
}

// dropAbsent stops pairing those who have gone, or they would be a free win for
// everyone in turn.
func (ev *event) dropAbsent(t *machine.Turn, b *stored.Board, news *mail.GameResult) {
	for i, e := range ev.sides(b) {
		switch number, limit := ev.numbers[e.Player], ev.rules().NoShowLimit; {
		case ev.format() == arenaFormat && (e.Player == news.Leaver || absent(news.Result)[i]):
			t.Emit(&stored.Paused{Player: number, Paused: true})
		case ev.format() == swissFormat && limit > 0 && e.NoShows >= limit && !e.Withdrawn:
			ev.withdraw(t, &stored.Withdrew{Player: number})
		}
	}
}

func (ev *event) gamesPage(t *machine.Turn, request *pb.ListTournamentGames) (proto.Message, error) {
	span, page := machine.Span{Prefix: gameRows, Reverse: request.NewestFirst}, &pb.TournamentGames{}
	if request.Player != "" {
		span.Prefix = playerRows(request.Player)
	}
	if request.After != 0 {
		span.After = row(span.Prefix, request.After)
	}
	for _, game := range machine.Scan[pb.TournamentGame](t, span) {
		if page.More = len(page.Games) == pageSize(request.Limit, 200); page.More {
			break
		}
		if request.Player != "" {
			t.Get(row(gameRows, game.Number), game)
		}
		page.Games = append(page.Games, game)
	}
	return page, nil
}

func pageSize(asked, most uint32) int { return int(min(cmp.Or(asked, 50), most)) }
