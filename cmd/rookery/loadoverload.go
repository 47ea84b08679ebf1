package main

import (
	"github.com/spf13/cobra"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/overload"
)

func overloadCommand() *cobra.Command {
	var config overload.SurgeConfig
	cmd := scenarioCommand("overload", "Ask more than the cluster can do, while people play", func() (loadtest.Scenario, error) { return overload.Surge(config) })
	cmd.Flags().IntVar(&config.Clients, "clients", 1000, "clients that each keep 15 requests in flight")
	cmd.Flags().IntVar(&config.Tables, "tables", 50, "tables at which people play meanwhile")
	return onOwnNodes(cmd)
}

func reconnectCommand() *cobra.Command {
	var clients int
	cmd := scenarioCommand("reconnect", "Break every player's connection at once", func() (loadtest.Scenario, error) { return overload.Reconnect(clients) })
	cmd.Flags().IntVar(&clients, "clients", 10_000, "players, two to a table")
	return onOwnNodes(cmd)
}

// onOwnNodes hides the flags of a scenario that takes no running cluster and no kill.
func onOwnNodes(cmd *cobra.Command) *cobra.Command {
	for _, name := range []string{"url", "admin", "admin-token", "kill"} {
		cmd.Flags().Lookup(name).Hidden = true
	}
	return cmd
}
