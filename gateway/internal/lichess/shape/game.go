package shape

import (
	"cmp"
	"math"
	"slices"
	"strings"

	pb "example.com/rookery/protos/rookery/v1"
)

// Over reports whether a table's game has ended, with or without a result.
func Over(t *pb.Table) bool {
	return t.State.Phase == pb.Phase_PHASE_FINISHED || t.State.Phase == pb.Phase_PHASE_CANCELLED
}

// DrawOffer is the offer of a draw that stands, or nil.
func DrawOffer(t *pb.Table) *pb.Offer {
	for _, offer := range t.State.Offers {
		if offer.Kind == pb.OfferKind_OFFER_KIND_DRAW {
			return offer
		}
	}
	return nil
}

// timeLeft is in milliseconds. With no clock it is the number that Lichess sends.
func timeLeft(t *pb.Table, seat int) uint32 {
	if left := t.State.Clock.GetLeftMs(); len(left) > seat {
		return left[seat]
	}
	return math.MaxInt32
}

// GameState is each line of a game's stream after the first.
type GameState struct {
	Type           string `json:"type"`
	Moves          string `json:"moves"`
	WhiteTime      uint32 `json:"wtime"`
	BlackTime      uint32 `json:"btime"`
	WhiteIncrement uint32 `json:"winc"`
	BlackIncrement uint32 `json:"binc"`
	Status         string `json:"status"`
	Winner         string `json:"winner,omitempty"`
	WhiteDraw      bool   `json:"wdraw,omitempty"`
	BlackDraw      bool   `json:"bdraw,omitempty"`
}

// StateOf describes a game as it stands.
func StateOf(t *pb.Table) GameState {
	moves := make([]string, len(t.Plies))
	for i, ply := range t.Plies {
		moves[i] = ply.Action
	}
	increment := t.Setup.Time.GetIncrementMs()
	state := GameState{
		Type: "gameState", Moves: strings.Join(moves, " "),
		WhiteTime: timeLeft(t, 0), BlackTime: timeLeft(t, 1), WhiteIncrement: increment, BlackIncrement: increment,
		Status: statusOf(Over(t), t.State.Result).Name, Winner: winnerOf(t.State.Result),
	}
	if offer := DrawOffer(t); offer != nil {
		state.WhiteDraw, state.BlackDraw = offer.Seat == 0, offer.Seat == 1
	}
	return state
}

// SameButForTime reports whether only the clocks tell two states apart.
func (s GameState) SameButForTime(other GameState) bool {
	s.WhiteTime, s.BlackTime = other.WhiteTime, other.BlackTime
	return s == other
}

// GameFull is the first line of a game's stream.
type GameFull struct {
	Type        string     `json:"type"`
	ID          string     `json:"id"`
	Variant     Variant    `json:"variant"`
	Speed       string     `json:"speed"`
	Perf        PerfName   `json:"perf"`
	Rated       bool       `json:"rated"`
	CreatedAt   int64      `json:"createdAt"`
	White       Player     `json:"white"`
	Black       Player     `json:"black"`
	InitialFEN  string     `json:"initialFen"`
	Clock       *GameClock `json:"clock,omitempty"`
	DaysPerTurn uint32     `json:"daysPerTurn,omitempty"`
	Tournament  string     `json:"tournamentId,omitempty"`
	State       GameState  `json:"state"`
}

// GameClock is a time control in milliseconds.
type GameClock struct {
	Initial   uint32 `json:"initial"`
	Increment uint32 `json:"increment"`
}

// FullOf describes a game and its players.
func FullOf(t *pb.Table, startedMs int64, white, black Player) GameFull {
	control := t.Setup.Time
	full := GameFull{
		Type: "gameFull", ID: t.Id, Variant: variantOf(t.Setup), Speed: speedKey(t.Speed), Perf: perfName(t.Setup, t.Speed),
		Rated: t.Rated, CreatedAt: startedMs, White: white, Black: black, InitialFEN: cmp.Or(t.Setup.Fen, "startpos"),
		DaysPerTurn: control.GetDays(), Tournament: t.Fixture.GetTournament(), State: StateOf(t),
	}
	if control.GetBaseMs() != 0 {
		full.Clock = &GameClock{control.BaseMs, control.IncrementMs}
	}
	return full
}

// OpponentGone is a line of a game's stream.
type OpponentGone struct {
	Type string `json:"type"`
	Gone bool   `json:"gone"`
}

// Summary is one of a player's own games.
type Summary struct {
	GameID      string   `json:"gameId"`
	FullID      string   `json:"fullId"`
	Color       string   `json:"color"`
	FEN         string   `json:"fen"`
	LastMove    string   `json:"lastMove"`
	HasMoved    bool     `json:"hasMoved"`
	IsMyTurn    bool     `json:"isMyTurn"`
	SecondsLeft uint32   `json:"secondsLeft"`
	Opponent    Opponent `json:"opponent"`
	Variant     Variant  `json:"variant"`
	Speed       string   `json:"speed"`
	Perf        string   `json:"perf"`
	Rated       bool     `json:"rated"`
	Source      string   `json:"source"`
	Winner      string   `json:"winner,omitempty"`
	Tournament  string   `json:"tournamentId,omitempty"`
}

// Opponent is the other side of a Summary. The computer has no id.
type Opponent struct {
	ID       *string `json:"id"`
	Username string  `json:"username"`
	Rating   int32   `json:"rating,omitempty"`
	AILevel  int     `json:"ai,omitempty"`
}

// SummaryOf describes a game for the player in a seat.
func SummaryOf(t *pb.Table, seat int, other Player) Summary {
	s := Summary{
		GameID: t.Id, FullID: t.Id, Color: Colors[seat], FEN: t.State.Position.GetFen(),
		IsMyTurn: !Over(t) && int(t.State.Position.GetTurn()) == seat, SecondsLeft: timeLeft(t, seat) / 1000,
		Opponent: Opponent{ID: &other.ID, Username: strings.TrimSpace(other.Title + " " + other.Name), Rating: other.Rating, AILevel: other.AILevel},
		Variant:  variantOf(t.Setup), Speed: speedKey(t.Speed), Perf: PerfKey(t.Setup, t.Speed), Rated: t.Rated,
		Source: "friend", Winner: winnerOf(t.State.Result), Tournament: t.Fixture.GetTournament(),
	}
	for _, ply := range t.Plies {
		s.LastMove, s.HasMoved = ply.Action, s.HasMoved || int(ply.Seat) == seat
	}
	switch {
	case other.AILevel != 0:
		s.Source, s.Opponent.ID = "ai", nil
	case t.Fixture != nil:
		s.Source = "tournament"
	case t.Public:
		s.Source = "lobby"
	}
	return s
}

// Playing is the answer of /api/account/playing.
type Playing struct {
	MyTurn int       `json:"nbMyTurn"`
	Games  []Summary `json:"nowPlaying"`
}

// PlayingOf lists up to so many of the games that are not nil, the most urgent first.
func PlayingOf(games []*Summary, most int64) Playing {
	var mine, theirs []Summary
	for _, game := range games {
		switch {
		case game == nil:
		case game.IsMyTurn:
			mine = append(mine, *game)
		default:
			theirs = append(theirs, *game)
		}
	}
	slices.SortStableFunc(mine, func(a, b Summary) int { return cmp.Compare(a.SecondsLeft, b.SecondsLeft) })
	all := append(append([]Summary{}, mine...), theirs...)
	return Playing{MyTurn: len(mine), Games: all[:min(int64(len(all)), most)]}
}

// Compat says which of the two APIs can play a game.
type Compat struct {
	Bot   bool `json:"bot"`
	Board bool `json:"board"`
}

// GameEvent is the start or the end of a game, on the stream of events.
type GameEvent struct {
	Type string `json:"type"`
	Game struct {
		Summary
		ID     string `json:"id"`
		Status Status `json:"status"`
		Compat Compat `json:"compat"`
	} `json:"game"`
}

// EventOf makes a "gameStart" or a "gameFinish".
func EventOf(kind string, t *pb.Table, s Summary) (e GameEvent) {
	e.Type, e.Game.Summary, e.Game.Status, e.Game.Compat = kind, s, statusOf(Over(t), t.State.Result), Compat{true, true}
	e.Game.ID = t.Id
	return e
}
