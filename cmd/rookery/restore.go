package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"example.com/rookery/cluster"
)

func restoreCommand() *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:   "restore FILE",
		Short: "Make the first node of a new cluster from an archive",
		Long: "Make the first node of a new cluster from an archive. Restore on one node only:\n" +
			"any number of others start empty, and join it.",
		Args:    cobra.ExactArgs(1),
		PreRunE: fromEnvironment,
		RunE: func(cmd *cobra.Command, args []string) error {
			if dir == "" {
				return errors.New("--data must name a folder")
			}
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			archive := struct {
				io.Reader
				io.Seeker
			}{cancellable{cmd.Context(), file}, file}
			backup, id, err := cluster.Restore(dir, archive, warnings(cmd))
			if err != nil {
				return fmt.Errorf("%s was not restored: %w", args[0], err)
			}
			if err := printBackup(cmd.OutOrStdout(), backup); err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "\nRestored as cluster %s. Run `rookery serve --data %s`, and start any other nodes empty, with --join.\n", id, dir)
			return err
		},
	}
	cmd.Flags().StringVar(&dir, "data", "rookery-data", "empty `folder` for the node's data")
	return cmd
}
