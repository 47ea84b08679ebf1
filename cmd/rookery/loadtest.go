package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"time"

	"github.com/spf13/cobra"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/players"
	"example.com/rookery/loadtest/tables"
	"example.com/rookery/loadtest/tournaments"
	"example.com/rookery/loadtest/turbo"
)

func loadtestCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "loadtest SCENARIO",
		Short: "Put a cluster under load, and check that it loses nothing",
		Long: `Play a scenario on a cluster, and compare what it holds at the end with what its clients were told.

The command fails if they differ, if a client met an error, or if a kill did not land in mid-play.`,
		Example: "  rookery loadtest tables --nodes 3 --variant all --kill 10s\n" +
			"  rookery loadtest turbo --url ws://127.0.0.1:8080/ws --voters 5000 --json",
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, args []string) error {
			var names []string
			for _, scenario := range cmd.Commands() {
				if !scenario.Hidden {
					names = append(names, scenario.Name())
				}
			}
			if len(args) == 0 {
				return fmt.Errorf("name a scenario: one of %v", names)
			}
			return fmt.Errorf("there is no scenario %q: name one of %v", args[0], names)
		},
		SilenceUsage: true,
	}
	cmd.AddCommand(chaosCommand(), playersCommand(), rollingCommand(), soakCommand(), tablesCommand(), tournamentsCommand(), turboCommand(), turboWorkerCommand())
	cmd.AddCommand(overloadCommand(), reconnectCommand(), sickCommand(), computersCommand())
	return cmd
}

func playersCommand() *cobra.Command {
	var config players.Config
	cmd := scenarioCommand("players", "Sign up, play rated games and spend tokens", func() (loadtest.Scenario, error) { return players.New(config) })
	cmd.Flags().IntVar(&config.Players, "players", 200, "accounts, each with a socket")
	cmd.Flags().DurationVar(&config.Pace, "pace", 500*time.Millisecond, "mean time that a player takes over a move")
	return cmd
}

func tablesCommand() *cobra.Command {
	var config tables.Config
	cmd := scenarioCommand("tables", "Play games at many tables", func() (loadtest.Scenario, error) { return tables.New(config) })
	cmd.Flags().IntVar(&config.Tables, "tables", 0, "tables in play at once (default 100, or with --pgn one a game up to 1000)")
	cmd.Flags().StringVar(&config.Variant, "variant", "standard", `variant to play at random, or "all"`)
	cmd.Flags().DurationVar(&config.Pace, "pace", 500*time.Millisecond, "mean time that a player takes over a random move")
	cmd.Flags().StringVar(&config.PGN, "pgn", "", "play the games of this `file`, paced to fill --duration")
	cmd.MarkFlagsMutuallyExclusive("pgn", "variant")
	cmd.MarkFlagsMutuallyExclusive("pgn", "pace")
	return cmd
}

func tournamentsCommand() *cobra.Command {
	var config tournaments.Config
	cmd := scenarioCommand("tournaments", "Play Sit & Gos, an Arena and a Swiss at once, for tokens", func() (loadtest.Scenario, error) { return tournaments.New(config) })
	cmd.Flags().IntVar(&config.Players, "players", 200, "accounts, each with a socket")
	cmd.Flags().DurationVar(&config.Pace, "pace", 400*time.Millisecond, "mean time that a player takes over a move")
	return cmd
}

func turboCommand() *cobra.Command {
	var config turbo.Config
	cmd := scenarioCommand("turbo", "Play one Turbo Live event with a crowd", func() (loadtest.Scenario, error) { return turbo.New(config) })
	cmd.Flags().IntVar(&config.Voters, "voters", 1000, "players in the room, each with a socket")
	cmd.Flags().DurationVar(&config.Window, "window", 5*time.Second, "time to vote on each move")
	cmd.Flags().IntVar(&config.Spectators, "spectators", 0, "people who only watch, each with a socket")
	cmd.Flags().BoolVar(&config.Paid, "paid", false, "make the voters accounts, who pay to enter and to top up")
	return cmd
}

func turboWorkerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    turbo.WorkerCommand,
		Short:  "Hold a part of the crowd for the load test that started this process",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return turbo.Work(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
}

// scenarioCommand has the flags that all scenarios share.
func scenarioCommand(name, short string, build func() (loadtest.Scenario, error)) *cobra.Command {
	var config loadtest.Config
	var admin operator
	var asJSON bool
	var page string
	cmd := &cobra.Command{
		Use:          name,
		Short:        short,
		Args:         cobra.NoArgs,
		SilenceUsage: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			scenario, err := build()
			if err != nil {
				return err
			}
			if config.Binary, err = os.Executable(); err != nil {
				return err
			}
			if !cmd.Flags().Changed("seed") {
				config.Seed = uint64(rand.Uint32())
			}
			if admin.address != "" {
				config.Admin = admin.client()
			}
			config.Progress = cmd.ErrOrStderr()
			if particular, ok := scenario.(interface{ Configure(*loadtest.Config) error }); ok {
				if err := particular.Configure(&config); err != nil {
					return err
				}
			}
			if err := checkWritable(page); err != nil {
				return fmt.Errorf("--report: %w", err)
			}
			report, err := loadtest.Test(cmd.Context(), config, scenario)
			if err != nil {
				return err
			}
			write := report.WriteText
			if asJSON {
				write = report.WriteJSON
			}
			return errors.Join(write(cmd.OutOrStdout()), writePage(page, cmd, report), report.Err())
		},
	}
	cmd.Flags().Var(texts{values: &config.URLs}, "url", "WebSocket addresses of a running cluster")
	cmd.Flags().StringVar(&admin.address, "admin", "", "admin `address` of a node of that cluster, for a scenario that audits tokens")
	cmd.Flags().StringVar(&admin.token, "admin-token", "", "that node's token, if it has one")
	cmd.Flags().IntVar(&config.Nodes, "nodes", 3, "start a cluster of this many nodes, if there is no --url")
	cmd.Flags().DurationVar(&config.Duration, "duration", 30*time.Second, "time in play")
	cmd.Flags().DurationVar(&config.Kill, "kill", 0, "kill the busiest node this long into play")
	cmd.Flags().Uint64Var(&config.Seed, "seed", 0, "seed of the clients' choices (default random)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the report as one JSON object")
	cmd.Flags().StringVar(&page, "report", "", "also write the report, with charts, to this HTML `file`")
	cmd.MarkFlagsMutuallyExclusive("url", "nodes")
	return cmd
}
