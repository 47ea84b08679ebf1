package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"time"

	"github.com/spf13/cobra"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/chaos"
	"example.com/rookery/loadtest/chaos/schedule"
)

// tagged is set in a build with the faults tag.
var tagged bool

type chaosFlags struct {
	chaos.Config
	sizes          []int
	runs           int
	asJSON, dryRun bool
	page           string
}

func chaosCommand() *cobra.Command {
	var c chaosFlags
	cmd := &cobra.Command{
		Use:   "chaos",
		Short: "Play every scenario at once under a seeded schedule of faults",
		Long: `Start a cluster, play every scenario on it at once under a schedule of faults, and check its promises.

Faults of the disk and the clock need a build with ` + "`-tags faults`" + `.`,
		Example: "  rookery loadtest chaos --nodes 5 --seed 7 --duration 1m\n" +
			"  rookery loadtest chaos --nodes 3,5 --runs 20\n" +
			"  rookery loadtest chaos --faults kill --duration 140s",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return c.run(cmd) },
	}
	f := cmd.Flags()
	f.IntSliceVar(&c.sizes, "nodes", []int{3}, "nodes at the start; several runs take several `sizes` in turn")
	f.DurationVar(&c.Duration, "duration", 40*time.Second, "time in play")
	f.Uint64Var(&c.Seed, "seed", 0, "seed of the schedule and the clients' choices (default random)")
	f.IntVar(&c.runs, "runs", 1, "make this many runs, with successive seeds, and sum them up")
	f.StringSliceVar(&c.Faults, "faults", nil, fmt.Sprintf("draw only these `kinds`, of %v; kill alone times each kill", schedule.Named))
	f.StringSliceVar(&c.With, "with", chaos.Scenarios, "`scenarios` that play beside the witnesses")
	f.BoolVar(&c.dryRun, "dry-run", false, "print the schedule, and start nothing")
	f.BoolVar(&c.asJSON, "json", false, "print the report as one JSON object")
	f.StringVar(&c.page, "report", "", "also write the report, with charts, to this HTML `file`")
	cmd.MarkFlagsMutuallyExclusive("runs", "report")
	cmd.MarkFlagsMutuallyExclusive("runs", "dry-run")
	return cmd
}

func (c *chaosFlags) run(cmd *cobra.Command) (err error) {
	if len(c.sizes) == 0 || c.runs < len(c.sizes) {
		return fmt.Errorf("--runs must be at least 1 for each size in --nodes, not %d for %v", c.runs, c.sizes)
	}
	if !cmd.Flags().Changed("seed") {
		c.Seed = uint64(rand.Uint32())
	}
	c.Nodes, c.Tagged, c.Progress = c.sizes[0], tagged, cmd.ErrOrStderr()
	if c.dryRun {
		plan, err := c.Schedule()
		fmt.Fprint(cmd.OutOrStdout(), plan)
		return err
	}
	if c.Binary, err = os.Executable(); err != nil {
		return err
	}
	if err := checkWritable(c.page); err != nil {
		return fmt.Errorf("--report: %w", err)
	}
	report, err := c.test(cmd)
	if err != nil {
		return err
	}
	write := report.WriteText
	if c.asJSON {
		write = report.WriteJSON
	}
	return errors.Join(write(cmd.OutOrStdout()), writePage(c.page, cmd, report), report.Err())
}

func (c *chaosFlags) test(cmd *cobra.Command) (*loadtest.Report, error) {
	if c.runs > 1 {
		return chaos.Sweep(cmd.Context(), c.Config, c.runs, c.sizes)
	}
	result, err := chaos.Test(cmd.Context(), c.Config)
	if err != nil {
		return nil, err
	}
	return result.Report, nil
}
