package main

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func verifyCommand() *cobra.Command {
	var (
		node   operator
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:     "verify",
		Short:   "Check that the replicas of each shard of a live cluster are equal",
		Args:    cobra.NoArgs,
		PreRunE: fromEnvironment,
		RunE: func(cmd *cobra.Command, _ []string) error {
			hashes, err := node.client().HashReplicas(cmd.Context(), &adminv1.HashReplicasRequest{})
			if err != nil {
				return node.explain(err)
			}
			out := cmd.OutOrStdout()
			if asJSON {
				if err := printJSON(out, hashes); err != nil {
					return err
				}
				out = io.Discard
			}
			return compareReplicas(out, hashes.Replicas)
		},
	}
	node.bind(cmd.Flags())
	cmd.Flags().BoolVar(&asJSON, "json", false, "print each replica's hash, as one JSON object")
	return cmd
}

// compareReplicas prints a line for each shard, and fails unless all were read and are equal.
func compareReplicas(out io.Writer, replicas []*adminv1.ReplicaHash) error {
	shards := map[uint32][]*adminv1.ReplicaHash{}
	for _, r := range replicas {
		shards[r.Shard] = append(shards[r.Shard], r)
	}
	odd, unread := 0, 0
	for _, number := range slices.Sorted(maps.Keys(shards)) {
		all, agreed := shards[number], 0
		var faults []string
		for _, r := range all {
			switch same, read := countEqual(all, r); {
			case r.Failure != "":
				unread++
				faults = append(faults, fmt.Sprintf("; node %s was not read: %s", r.Node, r.Failure))
			case 2*same <= read:
				odd++
				faults = append(faults, fmt.Sprintf("; node %s differs", r.Node))
			default:
				agreed++
			}
		}
		fmt.Fprintf(out, "shard %s: %d of %d replicas agree%s\n", shardName(number), agreed, len(all), strings.Join(faults, ""))
	}
	switch {
	case odd > 0:
		return fmt.Errorf("%d of %d replicas differ from the rest of their shard; where the rest agree, stop the node that differs, "+
			"move its --data away and start it empty, one node at a time", odd, len(replicas))
	case unread > 0:
		return fmt.Errorf("%d of %d replicas could not be read; see `rookery status`, and try again", unread, len(replicas))
	}
	return nil
}

func countEqual(all []*adminv1.ReplicaHash, to *adminv1.ReplicaHash) (same, read int) {
	for _, r := range all {
		if r.Failure != "" {
			continue
		}
		if read++; r.Index == to.Index && bytes.Equal(r.Hash, to.Hash) {
			same++
		}
	}
	return same, read
}
