package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"example.com/rookery/cluster"
)

func restoreCommand() *cobra.Command {
	var (
		dir    string
		shards int
	)
	cmd := &cobra.Command{
		Use:   "restore FILE",
		Short: "Make the first node of a new cluster from an archive",
		Long: "Make the first node of a new cluster from an archive. Restore on one node only:\n" +
			"any number of others start empty, and join it.",
		Args: cobra.ExactArgs(1),
		PreRunE: func(cmd *cobra.Command, args []string) error {
			// That variable is the node's, and a split cannot be undone.
			return errors.Join(os.Unsetenv("ROOKERY_SHARDS"), fromEnvironment(cmd, args))
		},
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
			backup, id, err := cluster.Restore(dir, archive, shards, warnings(cmd))
			if err != nil {
				return fmt.Errorf("%s was not restored: %w", args[0], err)
			}
			if err := printBackup(cmd.OutOrStdout(), backup); err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "\nRestored as cluster %s. It has %d shards. Run `rookery serve --data %s`, and start any other nodes empty, with --join.\n",
				id, cmp.Or(shards, backup.Shards), dir)
			return err
		},
	}
	cmd.Flags().StringVar(&dir, "data", "rookery-data", "empty `folder` for the node's data")
	cmd.Flags().IntVar(&shards, "shards", 0, "shards of the new cluster, a multiple of the archive's (default as many)")
	return cmd
}
