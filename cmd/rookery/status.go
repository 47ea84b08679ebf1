package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func statusCommand() *cobra.Command {
	var (
		node   operator
		asJSON bool
		ready  bool
	)
	cmd := &cobra.Command{
		Use:     "status",
		Short:   "Show a cluster's nodes and shards",
		Args:    cobra.NoArgs,
		PreRunE: fromEnvironment,
		RunE: func(cmd *cobra.Command, _ []string) error {
			status, err := node.client().Status(cmd.Context(), &adminv1.StatusRequest{})
			if err != nil {
				return node.explain(err)
			}
			if ready && status.Unready != "" {
				return fmt.Errorf("the node is not ready: %s", status.Unready)
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), status)
			}
			return printStatus(cmd.OutOrStdout(), status)
		},
	}
	node.bind(cmd.Flags())
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	cmd.Flags().BoolVar(&ready, "ready", false, "fail unless the node is ready, as /readyz does")
	return cmd
}

func printStatus(out io.Writer, status *adminv1.StatusResponse) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	state := "ready"
	if status.Unready != "" {
		state = "not ready: " + status.Unready
	}
	if status.Cluster == "" {
		_, err := fmt.Fprintf(out, "Node %s is %s\n", status.Node, state)
		return err
	}
	fmt.Fprintf(w, "Cluster %s, at version %d, as seen by node %s, which is %s\n\n", status.Cluster, status.ClusterVersion, status.Node, state)

	addresses := map[string]string{"": "none"}
	fmt.Fprintln(w, "NODE\tSTATE\tZONE\tADDRESS\tURL\tLEADS\tREPLICAS\tACTORS\tRELEASE")
	for _, node := range status.Nodes {
		var actors uint32
		for _, shard := range status.Shards {
			if shard.Leader == node.Id {
				actors += shard.Actors
			}
		}
		addresses[node.Id] = node.Address
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\t%d\t%d\t%d\t%s\n", node.Id, stateOf(node), cmp.Or(node.Zone, "-"), node.Address, node.Url, node.Leaders, node.Replicas, actors, describeBuild(node.Build))
	}
	list := func(ids ...string) string {
		var all []string
		for _, id := range ids {
			if id != "" {
				all = append(all, cmp.Or(addresses[id], id))
			}
		}
		return cmp.Or(strings.Join(all, ","), "-")
	}

	fmt.Fprintln(w, "\nSHARD\tLEADER\tTERM\tIN SYNC\tAPPLIED\tACTORS")
	for _, shard := range status.Shards {
		fmt.Fprintf(w, "%s\t%s\t%d\t%d of %d\t%d\t%d\n", shardName(shard.Number), addresses[shard.Leader], shard.Term, len(shard.InSync), len(shard.Voters), shard.Applied, shard.Actors)
	}

	if len(status.Moves) > 0 {
		fmt.Fprintln(w, "\nMOVING\tREPLICA FROM\tREPLICA TO\tLEAD TO")
	}
	for _, move := range status.Moves {
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", shardName(move.Shard), list(move.From...), list(move.To...), list(move.Leader))
	}
	return w.Flush()
}

func shardName(number uint32) string {
	if number == 0 {
		return "directory"
	}
	return fmt.Sprint(number)
}

func stateOf(node *adminv1.Node) string {
	state := map[bool]string{true: "up", false: "down"}[node.Alive]
	if node.State > adminv1.NodeState_NODE_STATE_ACTIVE {
		state += ", " + strings.ToLower(strings.TrimPrefix(node.State.String(), "NODE_STATE_"))
	}
	if node.Sickness != adminv1.Sickness_SICKNESS_UNSPECIFIED {
		state += ", " + strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(node.Sickness.String(), "SICKNESS_"), "_", " "))
	}
	return state
}
