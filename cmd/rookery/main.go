// Rookery is a real-time chess game cluster. This package holds its commands'
// flags and wiring, and nothing else.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	if err := rootCommand().ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "rookery:", err)
		os.Exit(1)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "rookery",
		Short:         "A real-time chess game cluster that loses nothing with a node",
		Version:       versionText(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	root.AddCommand(serveCommand(), devCommand(), statusCommand(), drainCommand(), removeCommand(), auditCommand(), verifyCommand(), backupCommand(), restoreCommand(), versionCommand(), adminCommand(), loadtestCommand(), pgnCommand(), puzzlesCommand(), botCommand(), replayCommand(), perftCommand())
	return root
}
