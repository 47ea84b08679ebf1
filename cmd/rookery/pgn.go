package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/rookery/games/pgn"
)

// pgnOptions are the flags of `rookery pgn`.
type pgnOptions struct {
	encoding, letters string
	json              bool
}

// pgnHints name the flag that answers a kind of complaint.
var pgnHints = map[error]string{
	pgn.ErrEncoding: "if names look wrong, give --encoding",
	pgn.ErrLetters:  "name the language with --letters",
}

func pgnCommand() *cobra.Command {
	var o pgnOptions
	cmd := &cobra.Command{
		Use:   "pgn FILE",
		Short: "Print the plies and final FEN of each game in a PGN file",
		Long: `Print one line for each game in FILE ("-" for standard input): its plies, a tab, and its final FEN.

A game that cannot be read is reported on standard error, with its number and line. The other
games are still printed, and the command then fails.`,
		Example:      "  rookery pgn games.pgn\n  zstdcat games.pgn.zst | rookery pgn -\n  rookery pgn --encoding windows-1250 --letters pl --json liga.pgn",
		Args:         cobra.ExactArgs(1),
		SilenceUsage: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "-" {
				return o.printGames(cmd, "standard input", cmd.InOrStdin())
			}
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			return o.printGames(cmd, args[0], file)
		},
	}
	f := cmd.Flags()
	f.StringVar(&o.encoding, "encoding", "", "`name` of the file's encoding, such as windows-1251 or gbk (default Unicode, or else Windows-1252)")
	f.StringVar(&o.letters, "letters", "", "`language` of the piece letters, beside English: "+strings.Join(pgn.Languages()[1:], ", "))
	f.BoolVar(&o.json, "json", false, "print each game as a line of JSON, with its tags and moves")
	return cmd
}

func hinted(err error) error {
	for kind, hint := range pgnHints {
		if errors.Is(err, kind) {
			return fmt.Errorf("%w; %s", err, hint)
		}
	}
	return err
}

func (o pgnOptions) print(out io.Writer, game *pgn.Game) error {
	if !o.json {
		_, err := fmt.Fprintf(out, "%d\t%s\n", len(game.Actions), game.FinalFEN)
		return err
	}
	tags := map[string]string{}
	for _, tag := range slices.Backward(game.Tags) { // the first of a name counts
		tags[tag.Name] = tag.Value
	}
	actions := make([]string, len(game.Actions))
	for i, action := range game.Actions {
		actions[i] = action.String()
	}
	line := map[string]any{"tags": tags, "variant": game.Setup.Variant.String(), "actions": actions, "result": game.Result, "final_fen": game.FinalFEN}
	if game.Setup.FEN != "" {
		line["fen"] = game.Setup.FEN
	}
	return json.NewEncoder(out).Encode(line)
}

func (o pgnOptions) printGames(cmd *cobra.Command, name string, in io.Reader) error {
	reader := pgn.NewReader(in)
	reader.Encoding, reader.Letters = o.encoding, o.letters
	reader.Warn = func(e *pgn.Error) { cmd.PrintErrf("%s: warning: %v\n", name, hinted(e)) }
	var read, bad int
	for game, err := range reader.All() {
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		if _, oneGame := errors.AsType[*pgn.Error](err); oneGame {
			bad++
			cmd.PrintErrf("%s: %v\n", name, hinted(err))
			continue
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		read++
		if err := o.print(cmd.OutOrStdout(), game); err != nil {
			return err
		}
	}
	switch {
	case bad > 0:
		return fmt.Errorf("%s: could not read %d of %d games", name, bad, read+bad)
	case read == 0:
		return fmt.Errorf("%s: found no PGN game", name)
	}
	return nil
}
