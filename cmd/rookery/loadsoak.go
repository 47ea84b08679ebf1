package main

import (
	"time"

	"github.com/spf13/cobra"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/soak"
)

func soakCommand() *cobra.Command {
	var config soak.Config
	cmd := scenarioCommand("soak", "Finish games for half an hour, and check that nothing grows with them", func() (loadtest.Scenario, error) { return soak.New(config) })
	cmd.Flags().IntVar(&config.Tables, "tables", 90, "tables, each with one game after another")
	cmd.Flags().DurationVar(&config.Every, "every", 12*time.Second, "time between the starts of a table's games")
	duration := cmd.Flags().Lookup("duration")
	duration.DefValue = "30m"
	_ = duration.Value.Set(duration.DefValue) // It is a valid duration.
	for _, name := range []string{"url", "admin", "admin-token", "kill"} {
		cmd.Flags().Lookup(name).Hidden = true
	}
	return cmd
}
