package pgn

import (
	"strings"
	"unicode"

	"example.com/rookery/games"
)

// A dialect is what to make of one value of the Variant tag.
type dialect struct {
	variant games.Variant
	// foreign marks a variant that we do not play, but whose pieces move as in chess. As long as
	// its moves are legal in chess too, they lead to the same positions.
	foreign bool
	start   string
}

// dialects is keyed by a tag's letters and digits, in lower case and without the word "chess".
var dialects = map[string]dialect{
	"": {}, "standard": {}, "normal": {}, "classical": {}, "orthodox": {}, "regular": {},
	// Some programs put the kind of start here, or the speed.
	"fromposition": {}, "customposition": {}, "odds": {}, "handicap": {},
	"bullet": {}, "lightning": {}, "blitz": {}, "rapid": {}, "correspondence": {}, "untimed": {},

	"960":           {variant: games.Chess960},
	"fischerandom":  {variant: games.Chess960},
	"fischerrandom": {variant: games.Chess960},
	"frc":           {variant: games.Chess960},
	"freestyle":     {variant: games.Chess960},
	"wildfr":        {variant: games.Chess960},

	"kingofthehill": {foreign: true},
	"threecheck":    {foreign: true},
	"3check":        {foreign: true},
	"anti":          {foreign: true, start: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1"},
}

func dialectOf(variant string) (dialect, bool) {
	key := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, variant)
	how, ok := dialects[strings.ReplaceAll(key, "chess", "")]
	return how, ok
}
