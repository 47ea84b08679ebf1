package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"example.com/rookery/actors/puzzles"
	"example.com/rookery/games/puzzle"
	"example.com/rookery/games/puzzle/lichess"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// badRowsNamed keeps a file of the wrong kind from filling the screen.
const badRowsNamed = 100

// importTally is what `puzzles import` prints.
type importTally struct {
	Added uint32 `json:"added"`
	Known uint32 `json:"known"`
	// Corrected is left out at 0, so that a plain import prints no such key.
	Corrected uint32 `json:"corrected,omitempty"`
	Bad       int    `json:"bad"`
}

func importPuzzlesCommand() *cobra.Command {
	var (
		node            operator
		dryRun, correct bool
	)
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Add the puzzles of a Lichess CSV to a running cluster",
		Long: "Add the puzzles of a Lichess CSV, or with - of standard input, to a running cluster. A bad row is named and\n" +
			"skipped. A position that the cluster has is not added again, so it is safe to repeat.",
		Example: "  zstdcat lichess_db_puzzle.csv.zst | rookery puzzles import -",
		Args:    cobra.ExactArgs(1),
		PreRunE: fromEnvironment,
		RunE: func(cmd *cobra.Command, args []string) error {
			interruptible(cmd, args)
			in := cmd.InOrStdin()
			if args[0] != "-" {
				file, err := os.Open(args[0])
				if err != nil {
					return err
				}
				defer file.Close()
				in = file
			}
			var tally importTally
			out := json.NewEncoder(cmd.OutOrStdout())
			take := func(batch []puzzle.Puzzle) error { return tally.send(cmd.Context(), &node, batch) }
			if correct {
				take = func(batch []puzzle.Puzzle) error { return tally.correct(cmd.Context(), &node, batch) }
			}
			if dryRun {
				take = func(batch []puzzle.Puzzle) error { return printPuzzles(out, batch) }
			}
			err := tally.read(in, cmd.ErrOrStderr(), take)
			if !dryRun && (err == nil || tally != importTally{}) {
				err = errors.Join(err, out.Encode(tally))
			}
			if err == nil && tally.Bad > 0 {
				err = fmt.Errorf("bad rows skipped: %d", tally.Bad)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			return nil
		},
	}
	node.bind(cmd.Flags())
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "print the puzzles as JSON Lines instead; it needs no cluster")
	cmd.Flags().BoolVar(&correct, "correct", false, "let a row replace the moves, rating and themes of the imported puzzle of its position")
	return cmd
}

// read hands over a file's puzzles in batches, and names its bad rows.
func (t *importTally) read(in io.Reader, complaints io.Writer, take func([]puzzle.Puzzle) error) error {
	var batch []puzzle.Puzzle
	for p, err := range lichess.Read(in) {
		if _, bad := errors.AsType[*lichess.RowError](err); bad {
			if t.Bad++; t.Bad <= badRowsNamed {
				fmt.Fprintln(complaints, err)
			}
			continue
		} else if err != nil {
			return err
		}
		if batch = append(batch, p); len(batch) == puzzles.BatchLimit {
			if err := take(batch); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	return take(batch)
}

func rowsOf(batch []puzzle.Puzzle) (rows []*adminv1.ImportedPuzzle) {
	for _, p := range batch {
		rows = append(rows, puzzles.Row(p))
	}
	return rows
}

func (t *importTally) correct(ctx context.Context, node *operator, batch []puzzle.Puzzle) error {
	answer, err := node.puzzles().CorrectPuzzles(ctx, &adminv1.CorrectPuzzlesRequest{Puzzles: rowsOf(batch)})
	if err != nil {
		return node.explain(err)
	}
	t.Added, t.Known, t.Corrected = t.Added+answer.Added, t.Known+answer.Known, t.Corrected+answer.Corrected
	return nil
}

func (t *importTally) send(ctx context.Context, node *operator, batch []puzzle.Puzzle) error {
	answer, err := node.client().ImportPuzzles(ctx, &adminv1.ImportPuzzlesRequest{Puzzles: rowsOf(batch)})
	if err != nil {
		return node.explain(err)
	}
	t.Added, t.Known = t.Added+answer.Added, t.Known+answer.Known
	return nil
}

func printPuzzles(out *json.Encoder, batch []puzzle.Puzzle) error {
	for _, p := range batch {
		if err := out.Encode(map[string]any{"id": p.ID, "fen": p.FEN, "moves": p.Moves, "rating": p.Rating, "themes": p.Themes}); err != nil {
			return err
		}
	}
	return nil
}
