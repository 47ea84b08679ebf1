package main

import (
	"github.com/spf13/cobra"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/strain"
)

func sickCommand() *cobra.Command {
	config := strain.SickConfig{Tagged: tagged}
	cmd := scenarioCommand("sick", "Time games while one node is slow, and as it recovers", func() (loadtest.Scenario, error) { return strain.Sick(config) })
	cmd.Flags().DurationVar(&config.SyncTime, "sync-time", 0, "time added to each of the node's syncs (default: starve it of processor time instead)")
	return onOwnNodes(cmd)
}

func computersCommand() *cobra.Command {
	var games int
	cmd := scenarioCommand("computers", "Play many games against the computer, beside games between people", func() (loadtest.Scenario, error) { return strain.Computers(games) })
	cmd.Flags().IntVar(&games, "games", 500, "games in the Café room at once")
	cmd.Flags().Lookup("kill").Hidden = true
	return cmd
}
