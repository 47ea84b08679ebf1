package main

import (
	"github.com/spf13/cobra"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/rolling"
)

func rollingCommand() *cobra.Command {
	var config rolling.Config
	cmd := scenarioCommand("rolling", "Restart every node, grow and shrink, under games and votes", func() (loadtest.Scenario, error) { return rolling.New(config) })
	cmd.Flags().IntVar(&config.Tables, "tables", 50, "tables in play at once")
	cmd.Flags().IntVar(&config.Voters, "voters", 200, "players in the room, each with a socket")
	cmd.Flags().StringVar(&config.From, "from", "", "start the cluster on this other build of the `program`, so that the restarts upgrade it")
	for _, name := range []string{"url", "admin", "admin-token", "kill"} {
		cmd.Flags().Lookup(name).Hidden = true
	}
	return cmd
}
