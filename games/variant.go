package games

import (
	"fmt"
	"slices"
	"strings"

	"example.com/rookery/games/internal/board"
)

//go:generate go run ./internal/variantgen variants.gen.go

// A Variant is one of the games. Store or send its String, not its number.
type Variant uint8

// A Family is a group of variants that share their table rules.
type Family string

// The families.
const (
	Chess        Family = "chess"
	FourStressed Family = "four-stressed"
	WildStressed Family = "wild-stressed"
	Chesstalt    Family = "chesstalt"
)

// A League is one of Chesstalt's two ways to play. Other families have none: "".
type League string

// The leagues.
const (
	Classic League = "classic"
	Chaos   League = "chaos"
)

// A Shape is the outline of a board: Files by Ranks squares from the file numbered
// FirstFile (0 is the a-file), less Corner by Corner squares at each corner.
type Shape struct {
	FirstFile, Files, Ranks, Corner int
}

// Variants lists every variant.
func Variants() []Variant {
	all := make([]Variant, len(board.Variants))
	for i := range all {
		all[i] = Variant(i)
	}
	return all
}

// ParseVariant finds a variant by its id, such as "standard" or "duel-chaos".
func ParseVariant(id string) (Variant, error) {
	var ids []string
	for i, r := range board.Variants {
		if r.ID == id {
			return Variant(i), nil
		}
		ids = append(ids, r.ID)
	}
	return 0, fmt.Errorf("unknown variant %.40q: choose from %s", id, strings.Join(ids, ", "))
}

func (v Variant) rules() *board.Rules { return board.Variants[v] }

func (v Variant) known() bool { return int(v) < len(board.Variants) }

// String returns the variant's id.
func (v Variant) String() string {
	if !v.known() {
		return fmt.Sprintf("Variant(%d)", uint8(v))
	}
	return v.rules().ID
}

// Family returns the variant's family.
func (v Variant) Family() Family {
	switch r := v.rules(); {
	case r.Chesstalt():
		return Chesstalt
	case r.Wild:
		return WildStressed
	case r.Contest == board.Mate:
		return Chess
	}
	return FourStressed
}

// League returns the league of a Chesstalt variant.
func (v Variant) League() League {
	switch r := v.rules(); {
	case r.Chaos:
		return Chaos
	case r.Chesstalt():
		return Classic
	}
	return ""
}

// HasPoints reports whether the variant is played all against all, for points.
func (v Variant) HasPoints() bool { return v.rules().Contest == board.Points }

// Shape returns the outline of the board.
func (v Variant) Shape() Shape {
	r := v.rules()
	return Shape{r.FirstFile, r.Files, r.Ranks, r.Corner}
}

// Seats counts the seats.
func (v Variant) Seats() int { return len(v.rules().Armies) }

// SeatName returns a name such as "White", "Hearts" or "Team 1".
func (v Variant) SeatName(s Seat) string { return v.rules().Armies[s].Name }

// Side lists the seats that win or lose with s, s included, in ascending order.
func (v Variant) Side(s Seat) []Seat { return v.rules().Armies[s].Allies().List() }

// Allied reports whether two seats are on one side. A seat is allied with itself.
func (v Variant) Allied(a, b Seat) bool { return v.rules().Armies[a].Allies().Has(b) }

// Home lists the squares of a seat's home zone. Only Chesstalt has them.
func (v Variant) Home(s Seat) []Square {
	if v.Family() != Chesstalt {
		return nil
	}
	return slices.Collect(v.rules().Armies[s].Home.All)
}
