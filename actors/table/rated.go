package table

import (
	"math"
	"slices"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/table/internal/stored"
	"example.com/rookery/games"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// A table asks for its players' ratings as the game starts, so whoever opens
// one need not know them. Each player is then rated against the other's.

var scores = map[pb.GameOutcome]float64{win: 1, drawn: 0.5, loss: 0}

// MatchSetup checks the setup of a game of chess from its usual start, and that
// it can be rated for these players if it is to be. It fills in the defaults.
func MatchSetup(asked *pb.Setup, rated bool, players ...*nodev1.Standing) (*pb.Setup, error) {
	setup, v, err := readSetup(asked)
	switch {
	case err != nil:
		return nil, err
	case !familyOf(v).chess || setup.Fen != "":
		return nil, invalid.Errorf("this is for standard or chess960, with no fen")
	case rated && (v != games.Standard || SpeedOf(setup.Time) == pb.Speed_SPEED_UNSPECIFIED):
		return nil, invalid.Errorf("only standard chess with a clock is rated")
	case rated && slices.ContainsFunc(players, (*nodev1.Standing).GetBot):
		return nil, policy.ErrRatedBot
	case rated && slices.ContainsFunc(players, func(s *nodev1.Standing) bool { return !s.GetAccount() }):
		return nil, pb.Code_CODE_ACCOUNT_NEEDED.Errorf("a rated game is between two accounts")
	}
	return setup, nil
}

func ratingID(player string) actor.ID { return address.Rating(player) }

func (tb *table) timed() bool { return SpeedOf(tb.Setup.Time) != pb.Speed_SPEED_UNSPECIFIED }

func (tb *table) askStrengths(t *machine.Turn) {
	for _, s := range tb.players {
		if s.Manner.GetAccount() && tb.timed() && tb.headcount() > 1 {
			t.Send(ratingID(s.Player), &mail.GetStrength{Speed: SpeedOf(tb.Setup.Time)})
		}
	}
}

// rate sends off a rated result. It is called at the end and as each strength
// comes, and acts at the last of the three.
func (tb *table) rate(t *machine.Turn) {
	if !tb.rated() || tb.Phase != finished || tb.Seats[0].Strength == nil || tb.Seats[1].Strength == nil {
		return
	}
	for seat, s := range tb.players {
		opponent := tb.Seats[1-seat]
		t.Send(ratingID(s.Player), &mail.RateGame{
			Speed: SpeedOf(tb.Setup.Time), Opponent: opponent.Player, Strength: opponent.Strength, Score: scores[tb.outcome(seat)],
		})
	}
}

func showRating(s *stored.Seat) *pb.SeatRating {
	if s.Strength == nil {
		return nil
	}
	return &pb.SeatRating{
		Value: int32(math.Round(s.Strength.Value)), Change: s.RatingChange,
		Provisional: s.Strength.Provisional,
	}
}
