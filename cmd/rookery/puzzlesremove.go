package main

import (
	"fmt"
	"path"
	"slices"

	"github.com/spf13/cobra"

	"example.com/rookery/actors/puzzles"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func removePuzzlesCommand() *cobra.Command {
	var node operator
	cmd := &cobra.Command{
		Use:     "remove ID...",
		Short:   "Remove imported puzzles from a running cluster, by their ids or links",
		Example: "  rookery puzzles import --dry-run wrong.csv | jq -r .id | xargs rookery puzzles remove",
		Args:    cobra.MinimumNArgs(1),
		PreRunE: fromEnvironment,
		RunE: func(cmd *cobra.Command, args []string) error {
			ids := make([]string, len(args))
			for i, link := range args {
				ids[i] = path.Base(link)
			}
			total := &adminv1.RemovePuzzlesResponse{}
			for batch := range slices.Chunk(ids, puzzles.BatchLimit) {
				answer, err := node.puzzles().RemovePuzzles(cmd.Context(), &adminv1.RemovePuzzlesRequest{Ids: batch})
				if err != nil {
					return node.explain(err)
				}
				total.Removed, total.Unknown = total.Removed+answer.Removed, append(total.Unknown, answer.Unknown...)
			}
			if err := printJSON(cmd.OutOrStdout(), total); err != nil || len(total.Unknown) == 0 {
				return err
			}
			return fmt.Errorf("ids of no imported puzzle: %d; an id is the end of a puzzle's link, not a file's PuzzleId", len(total.Unknown))
		},
	}
	node.bind(cmd.Flags())
	return cmd
}
