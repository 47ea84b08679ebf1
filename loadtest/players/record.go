package players

import (
	"slices"

	"example.com/rookery/loadtest/seat"
	pb "example.com/rookery/protos/rookery/v1"
)

// The published figures are stated here a second time. Figures taken from the
// server would agree with it whatever it did.
const (
	welcomeTokens, claimTokens = 500, 200
	// A game resigned before this many plies gives no XP.
	hastyPlies = 10
	savedGames = 50

	win  = pb.GameOutcome_GAME_OUTCOME_WIN
	draw = pb.GameOutcome_GAME_OUTCOME_DRAW
	loss = pb.GameOutcome_GAME_OUTCOME_LOSS
)

var (
	onlineXP    = map[pb.GameOutcome]uint32{win: 20, draw: 8, loss: 3}
	roomPercent = map[pb.GameOutcome]uint32{win: 100, draw: 40, loss: 15}

	rooms = map[pb.ComputerRoom]roomTerms{
		pb.ComputerRoom_COMPUTER_ROOM_SCHOOL:      {0, 20, 20},
		pb.ComputerRoom_COMPUTER_ROOM_CAFE:        {50, 100, 35},
		pb.ComputerRoom_COMPUTER_ROOM_CLUB:        {100, 200, 50},
		pb.ComputerRoom_COMPUTER_ROOM_TOURNAMENT:  {200, 400, 65},
		pb.ComputerRoom_COMPUTER_ROOM_GRANDMASTER: {400, 800, 80},
		pb.ComputerRoom_COMPUTER_ROOM_BEAST:       {1000, 2000, 95},
	}
	// reducedRoom is any that the node's engine is too weak for.
	reducedRoom = roomTerms{0, 0, 35}

	boards = []board{{"club", 300, 100}, {"park", 600, 250}, {"london", 1000, 500}}
)

type roomTerms struct {
	entry, prize int64
	xp           uint32
}

type board struct {
	name   string
	price  int64
	freeAt uint64 // in XP
}

// payment is a change to a wallet. It is negative for tokens that left.
type payment struct {
	Reason  pb.TokenReason
	Subject string
	Tokens  int64
}

// result is a finished game, for one player.
type result struct {
	Table   string
	Rated   bool
	Outcome pb.GameOutcome
	Plies   uint32
	XP      uint32
}

// record is what one player's account should hold, by what its client was told.
type record struct {
	nickname string
	payments []payment
	results  []result
	boards   []string
	rooms    map[string]roomTerms // by table
	xp       uint64
	// entries are those to rooms, and refusals were for want of tokens.
	entries, refusals int
}

func (r *record) pay(reason pb.TokenReason, subject string, tokens int64) {
	if tokens != 0 {
		r.payments = append(r.payments, payment{reason, subject, tokens})
	}
}

func (r *record) signedUp(nickname string) {
	r.nickname = nickname
	r.pay(pb.TokenReason_TOKEN_REASON_WELCOME, "", welcomeTokens)
}

func (r *record) claimed() { r.pay(pb.TokenReason_TOKEN_REASON_CLAIM, "", claimTokens) }

func (r *record) has(b board) bool { return r.xp >= b.freeAt || slices.Contains(r.boards, b.name) }

func (r *record) bought(b board) {
	r.boards = append(r.boards, b.name)
	r.pay(pb.TokenReason_TOKEN_REASON_BOARD, b.name, -b.price)
}

func (r *record) entered(room roomTerms, table string) {
	if r.rooms == nil {
		r.rooms = map[string]roomTerms{}
	}
	r.rooms[table] = room
	r.entries++
	r.pay(pb.TokenReason_TOKEN_REASON_ENTRY, "table/"+table, -room.entry)
}

func (r *record) played(game seat.Game) {
	outcome, reason := game.Outcome(), game.State.GetResult().GetReason()
	xp := onlineXP[outcome]
	if room, ok := r.rooms[game.Id]; ok {
		xp = room.xp * roomPercent[outcome] / 100
		if outcome == win && reason == "checkmate" {
			r.pay(pb.TokenReason_TOKEN_REASON_WINNINGS, "table/"+game.Id, room.prize)
		} else if outcome != loss {
			r.pay(pb.TokenReason_TOKEN_REASON_REFUND, "table/"+game.Id, room.entry)
		}
	}
	if reason == "resignation" && len(game.Plies) < hastyPlies {
		xp = 0
	}
	if game.State.GetResult() != nil {
		r.xp += uint64(xp)
		r.results = append(r.results, result{game.Id, game.Rated, outcome, uint32(len(game.Plies)), xp})
	}
}

// surely is the least that the wallet can hold: what tables pay may still be on its way.
func (r *record) surely() (tokens int64) {
	for _, p := range r.payments {
		if p.Reason != pb.TokenReason_TOKEN_REASON_REFUND && p.Reason != pb.TokenReason_TOKEN_REASON_WINNINGS {
			tokens += p.Tokens
		}
	}
	return tokens
}

// tables lists the finished games that were rated, or those in the computer's rooms.
func (r *record) tables(rated bool) (ids []string) {
	for _, game := range r.results {
		if game.Rated == rated {
			ids = append(ids, game.Table)
		}
	}
	return ids
}
