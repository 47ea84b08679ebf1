package main

import (
	"github.com/spf13/cobra"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func removeCommand() *cobra.Command {
	var (
		change  membershipChange
		request adminv1.RemoveRequest
	)
	cmd := &cobra.Command{
		Use:   "remove NODE",
		Short: "Retire a node for good, dead or alive",
		Long: `Move a node's work to the others, and retire it for good. If it is running it then stops.
Its data directory can never rejoin the cluster.

NODE is an id, the start of one, or a cluster address, as ` + "`rookery status`" + ` lists them.`,
		Args:    cobra.ExactArgs(1),
		PreRunE: change.fromEnvironment,
		RunE: func(cmd *cobra.Command, args []string) error {
			request.Node = args[0]
			response, err := change.client().Remove(cmd.Context(), &request)
			if err != nil {
				return change.explain(err)
			}
			return change.follow(cmd, response.Node, removalOutcome)
		},
	}
	change.bind(cmd)
	cmd.Flags().BoolVar(&request.Force, "force", false, "allow fewer than three nodes to be left")
	return cmd
}

func removalOutcome(node *adminv1.Node, status *adminv1.StatusResponse) string {
	switch {
	case node == nil:
		return "has been removed"
	case node.Id == status.Node && node.State == adminv1.NodeState_NODE_STATE_REMOVING && atRest(status):
		// The node that answers will not be there to report its own end.
		return "has handed everything over, and is about to stop"
	}
	return ""
}
