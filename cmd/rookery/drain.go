package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func drainCommand() *cobra.Command {
	var (
		change  membershipChange
		request adminv1.DrainRequest
	)
	cmd := &cobra.Command{
		Use:   "drain NODE",
		Short: "Move a node's replicas, leaders and clients to the others",
		Long: `Move a node's replicas, leaders and clients to the others, and wait until they have moved.
It stays drained, through restarts too, until --undo.

NODE is an id, the start of one, or a cluster address, as ` + "`rookery status`" + ` lists them.`,
		Args:    cobra.ExactArgs(1),
		PreRunE: change.fromEnvironment,
		RunE: func(cmd *cobra.Command, args []string) error {
			request.Node = args[0]
			response, err := change.client().Drain(cmd.Context(), &request)
			if err != nil {
				return change.explain(err)
			}
			return change.follow(cmd, response.Node, func(node *adminv1.Node, status *adminv1.StatusResponse) string {
				drained := node.GetState() == adminv1.NodeState_NODE_STATE_DRAINED
				switch {
				case node == nil:
					return "has been removed"
				case request.Undo && !node.Alive:
					return "is down, and will take its share when it is back"
				case request.Undo && node.State == adminv1.NodeState_NODE_STATE_ACTIVE && atRest(status):
					return "is back in service"
				case request.Undo || !drained:
					return ""
				case node.Replicas > 0:
					return fmt.Sprintf("is drained, but keeps %d replicas that no other node can take: stop no other while it is down", node.Replicas)
				}
				return "is drained"
			})
		},
	}
	change.bind(cmd)
	cmd.Flags().BoolVar(&request.Undo, "undo", false, "put the node back in service")
	return cmd
}

// atRest reports whether every shard is where it should be. Of one with no
// leader that is not known, and no move is listed.
func atRest(status *adminv1.StatusResponse) bool {
	return len(status.Moves) == 0 && !slices.ContainsFunc(status.Shards, func(s *adminv1.Shard) bool { return s.Leader == "" })
}

// membershipChange is what drain and remove share.
type membershipChange struct {
	operator
	wait time.Duration
}

func (c *membershipChange) bind(cmd *cobra.Command) {
	c.operator.bind(cmd.Flags())
	cmd.Flags().DurationVar(&c.wait, "wait", 10*time.Minute, "longest wait for the moves, which go on without this command; 0 only starts them")
}

// fromEnvironment leaves out the flags that say what to do: a stray
// ROOKERY_FORCE must not decide that.
func (*membershipChange) fromEnvironment(cmd *cobra.Command, args []string) error {
	for _, name := range []string{"undo", "force"} {
		if flag := cmd.Flags().Lookup(name); flag != nil {
			flag.Changed = true
		}
	}
	return fromEnvironment(cmd, args)
}

// follow shows the moves that are left, until outcome has something to say of
// the node, which is nil once the cluster no longer lists it.
func (c *membershipChange) follow(cmd *cobra.Command, id string, outcome func(*adminv1.Node, *adminv1.StatusResponse) string) error {
	if c.wait <= 0 {
		_, err := fmt.Fprintf(cmd.OutOrStdout(), "Node %s has been told; `rookery status` shows the moves.\n", id)
		return err
	}
	ctx, cancel := context.WithTimeout(cmd.Context(), c.wait)
	defer cancel()
	for left := 0; ; {
		status, err := c.client().Status(ctx, &adminv1.StatusRequest{})
		if ctx.Err() != nil {
			return fmt.Errorf("stopped waiting with %d shards still to move; they go on, and `rookery status` shows them", left)
		} else if err != nil {
			return fmt.Errorf("the moves go on, but cannot be followed: %w", c.explain(err))
		}
		var node *adminv1.Node
		if at := slices.IndexFunc(status.Nodes, func(n *adminv1.Node) bool { return n.Id == id }); at >= 0 {
			node = status.Nodes[at]
		}
		if said := outcome(node, status); said != "" {
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "Node %s %s.\n", id, said)
			return err
		}
		if len(status.Moves) != left {
			left = len(status.Moves)
			fmt.Fprintf(cmd.ErrOrStderr(), "shards still to move: %d\n", left)
		}
		time.Sleep(250 * time.Millisecond)
	}
}
