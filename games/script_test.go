package games_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/rookery/games"
)

// TestRules runs the cases in testdata/*.txt. A case opens with "== VARIANT: name".
// It may then set up a position, with any of
//
//	fen FEN
//	4 K1 . R0     a rank of a diagram, as Game.String draws it; any ranks will do
//	  a  b c      the files of the ranks above
//	put K0@h1     pieces that are far from the diagram
//	phase 2       the place in the turn cycle
//	no-crown
//
// and goes on with
//
//	play ACTIONS             each is legal
//	repeat N ACTIONS
//	refuse ACTION: WORDS     it is refused with those words, and changes nothing
//	moves SQUARE: SQUARES    the piece can go exactly there
//	FACT: VALUE              a fact of facts() is so
func TestRules(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range strings.Split(string(text), "== ")[1:] {
			title, body, _ := strings.Cut(c, "\n")
			t.Run(title, func(t *testing.T) {
				id, _, _ := strings.Cut(title, ":")
				s := script{T: t, pieces: map[games.Square]string{}}
				s.setup.Variant = must(games.ParseVariant(id))
				for line := range strings.Lines(body) {
					if words := strings.Fields(line); len(words) > 0 && !s.setUp(words) {
						s.step(strings.TrimSpace(line))
					}
				}
				if s.game == nil {
					t.Error("the case checks nothing")
				}
			})
		}
	}
}

type script struct {
	*testing.T
	setup  games.Setup
	ranks  [][]string
	pieces map[games.Square]string
	phase  int
	game   *games.Game
}

func (s *script) setUp(words []string) bool {
	switch first := words[0]; {
	case first == "fen":
		s.setup.FEN = strings.Join(words[1:], " ")
	case first == "no-crown":
		s.setup.NoCrown = true
	case first == "phase":
		s.phase = must(strconv.Atoi(words[1]))
	case first == "put":
		for _, word := range words[1:] {
			symbol, square, _ := strings.Cut(word, "@")
			s.pieces[must(games.ParseSquare(square))] = symbol
		}
	case first[0] >= '1' && first[0] <= '9':
		s.ranks = append(s.ranks, words)
	case len(first) == 1:
		for _, rank := range s.ranks {
			for i, symbol := range rank[1:] {
				if symbol != "." {
					s.pieces[must(games.ParseSquare(words[i]+rank[0]))] = symbol
				}
			}
		}
		s.ranks = nil
	default:
		return false
	}
	return true
}

func (s *script) step(line string) {
	if s.game == nil && len(s.pieces) > 0 {
		s.game = games.Arrange(s.setup, s.pieces, s.phase)
	} else if s.game == nil {
		s.game = must(games.New(s.setup))
	}
	head, want, _ := strings.Cut(line, ": ")
	var got string
	switch verb, rest, _ := strings.Cut(head, " "); verb {
	case "play":
		play(s, s.game, rest)
	case "repeat":
		times, actions, _ := strings.Cut(rest, " ")
		play(s, s.game, strings.Repeat(actions+" ", must(strconv.Atoi(times))))
	case "refuse":
		before := describe(s.game)
		got = fmt.Sprint(s.game.Play(must(games.ParseAction(rest))))
		if strings.Contains(got, want) && describe(s.game) == before {
			got = want
		}
	case "moves":
		got, want = s.targets(rest), sorted(strings.Fields(want))
	default:
		got = facts(s.game)[head]
	}
	if got != want {
		s.Fatalf("%s\nbut got %s\n%v", line, got, s.game)
	}
}

func (s *script) targets(from string) string {
	var squares []string
	for _, a := range s.game.Legal() {
		if a.Type() == games.MoveAction && a.From().String() == from {
			squares = append(squares, strings.TrimPrefix(a.String(), from))
		}
	}
	return sorted(squares)
}

func sorted(words []string) string { return strings.Join(slices.Sorted(slices.Values(words)), " ") }

// facts returns all that can be seen of a game, by name.
func facts(g *games.Game) map[string]string {
	all := map[string]any{
		"turn": g.Turn(), "round": g.Round(), "hand": g.MovesInHand(), "mid-turn": g.MidTurn(), "frozen": g.Frozen(),
		"out": g.Out(), "checked": g.InCheck(), "thirds": g.Thirds(), "banks": g.Banks(), "position": g.FEN(),
		"claimable": g.Claimable(), "redemption": g.Redemption(), "can-trade": g.CanTrade(), "can-sacrifice": g.CanSacrifice(),
		"why-out": g.WhyOut(), "crown": "nobody", "result": "none",
	}
	if seat, worn := g.Crown(); worn {
		all["crown"] = seat
	}
	if r, over := g.Result(); over {
		all["result"] = fmt.Sprintf("%v %d", r.Reason, r.Winners)
	}
	for _, pc := range g.Pieces() {
		all["on "+pc.Square.String()] = fmt.Sprintf("%c%d", pc.Kind.Letter(), pc.Seat)
	}
	var material []int
	for seat := range g.Variant().Seats() {
		material = append(material, g.Material(games.Seat(seat)))
	}
	all["material"] = material
	texts := map[string]string{}
	for name, value := range all {
		texts[name] = fmt.Sprint(value)
	}
	return texts
}

func describe(g *games.Game) string { return fmt.Sprint(facts(g), g.Pieces(), g.Legal(), g.Actions()) }

// play plays actions that are written with spaces between.
func play(t testing.TB, g *games.Game, actions string) {
	t.Helper()
	for text := range strings.FieldsSeq(actions) {
		if err := g.Play(must(games.ParseAction(text))); err != nil {
			t.Fatalf("%s: %v\n%v", text, err, g)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
