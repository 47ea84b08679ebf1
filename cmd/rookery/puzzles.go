package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/rookery/games/puzzle"
	"example.com/rookery/games/puzzle/mine"
	"example.com/rookery/games/uci"
)

func puzzlesCommand() *cobra.Command {
	group := &cobra.Command{
		Use:   "puzzles",
		Short: "Check the shipped puzzles, import or remove others, or mine more",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	group.AddCommand(checkPuzzlesCommand(), importPuzzlesCommand(), removePuzzlesCommand(), minePuzzlesCommand())
	return group
}

// findStockfish fills in a path that was not given.
func findStockfish(path *string) (err error) {
	if *path == "" {
		*path, err = uci.Find()
	}
	return err
}

func minePuzzlesCommand() *cobra.Command {
	var config mine.Config
	cmd := &cobra.Command{
		Use:     "mine FILE",
		Short:   "Add puzzles from Stockfish's own games to a file; run it again to go on",
		Example: "  rookery puzzles mine --seed 7 --count 100 finds.csv",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if config.Seed < 0 || config.Count < 1 {
				return errors.New("--seed cannot be negative, and --count must be positive")
			}
			if err := findStockfish(&config.Engine); err != nil {
				return err
			}
			config.File = args[0]
			config.Progress = func(game, puzzles int) {
				if game%20 == 0 || puzzles >= config.Count {
					cmd.PrintErrf("%d puzzles after game %d\n", puzzles, game)
				}
			}
			return mine.Run(cmd.Context(), config)
		},
	}
	f := cmd.Flags()
	f.IntVar(&config.Seed, "seed", 1, "`number` that picks the games")
	f.IntVar(&config.Count, "count", 100, "stop when the file has this many `puzzles`")
	f.BoolVar(&config.Promotions, "promotions", false, "look only for promotions, which are otherwise rare")
	f.StringVar(&config.Engine, "stockfish", "", "Stockfish's `program` (default: look for it)")
	return cmd
}

// puzzleReport is what `puzzles check` prints.
type puzzleReport struct {
	Puzzles      int                       `json:"puzzles"`
	Invalid      int                       `json:"invalid"`
	Difficulties map[puzzle.Difficulty]int `json:"difficulties"`
	Themes       map[puzzle.Theme]int      `json:"themes"`
	// Searched is the size of the sample, and Kept how many of it the engine still agrees with.
	Searched int `json:"searched"`
	Kept     int `json:"kept"`
}

func newPuzzleReport(puzzles []puzzle.Puzzle, invalid int) *puzzleReport {
	r := &puzzleReport{Puzzles: len(puzzles) + invalid, Invalid: invalid, Difficulties: map[puzzle.Difficulty]int{}, Themes: map[puzzle.Theme]int{}}
	for _, p := range puzzles {
		r.Difficulties[p.Difficulty()]++
		for _, theme := range p.Themes {
			r.Themes[theme]++
		}
	}
	return r
}

func (r *puzzleReport) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d puzzles, %d invalid\n", r.Puzzles, r.Invalid)
	for _, band := range puzzle.Difficulties() {
		fmt.Fprintf(&text, "%6d %s\n", r.Difficulties[band], band)
	}
	for _, theme := range puzzle.Themes() {
		fmt.Fprintf(&text, "%6d %s\n", r.Themes[theme], theme)
	}
	if r.Searched > 0 {
		fmt.Fprintf(&text, "%d of %d keep their solution when searched again\n", r.Kept, r.Searched)
	}
	return text.String()
}

func checkPuzzlesCommand() *cobra.Command {
	var (
		asJSON bool
		sample mine.Sample
	)
	cmd := &cobra.Command{
		Use:     "check [FILE]",
		Short:   "Replay the shipped puzzles, or a file of mined ones, and count them",
		Example: "  rookery puzzles check --json --sample 200",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if sample.Size < 0 || sample.Nodes < 1 {
				return errors.New("--sample cannot be negative, and --nodes must be positive")
			}
			read := puzzle.Shipped
			if len(args) == 1 {
				text, err := os.ReadFile(args[0])
				if err != nil {
					return err
				}
				read = func() ([]puzzle.Puzzle, []error) { return puzzle.ReadFinds(string(text)) }
			}
			puzzles, faults := read()
			report := newPuzzleReport(puzzles, len(faults))
			if sample.Size > 0 {
				if err := findStockfish(&sample.Engine); err != nil {
					return err
				}
				searched, changed, err := mine.Recheck(cmd.Context(), puzzles, sample)
				if err != nil {
					return err
				}
				report.Searched, report.Kept, faults = searched, searched-len(changed), append(faults, changed...)
			}
			for _, fault := range faults {
				cmd.PrintErrln(fault)
			}
			var err error
			if asJSON {
				err = json.NewEncoder(cmd.OutOrStdout()).Encode(report)
			} else {
				_, err = fmt.Fprint(cmd.OutOrStdout(), report)
			}
			if err == nil && report.Invalid > 0 {
				return fmt.Errorf("%d of the puzzles are invalid", report.Invalid)
			}
			return err
		},
	}
	f := cmd.Flags()
	f.BoolVar(&asJSON, "json", false, "print one JSON object")
	f.IntVar(&sample.Size, "sample", 0, "search this many `puzzles` again with Stockfish")
	f.IntVar(&sample.Seed, "seed", 1, "`number` that picks the sample")
	f.IntVar(&sample.Nodes, "nodes", 500_000, "`positions` to search for each move of the sample")
	f.StringVar(&sample.Engine, "stockfish", "", "Stockfish's `program` (default: look for it)")
	return cmd
}
