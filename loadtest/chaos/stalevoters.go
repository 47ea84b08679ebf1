package chaos

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/rookery/loadtest/chaos/mesh"
	"example.com/rookery/loadtest/internal/testbed"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

const (
	// staleRounds allows for syncs that hold only a new term.
	staleRounds = 3
	// staleStep is long enough for a node to catch up, or to win an election.
	staleStep = 3 * time.Second
)

// staleVoters tempts a follower to campaign among voters that are two changes
// old. It needs four nodes, and no other fault meanwhile.
//
// The directory's voters are the first three. While the third is down, the fourth
// takes the place of the first. The third returns, and loses power just after
// the sync that brings it both changes. It then finds itself alone with the
// first: a quorum of the old voters, but not of the real ones, who commit meanwhile.
func (n *nemesis) staleVoters(ctx context.Context) error {
	nodes := n.cluster.Nodes()
	const old, follower, spare = 0, 2, 3
	if err := n.setDrained(ctx, nodes[spare], true); err != nil {
		return err
	}
	if _, err := n.awaitVoters(ctx, nodes, old, 1, follower); err != nil {
		return err
	}
	n.kill(nodes[follower])
	time.Sleep(staleStep)
	if err := errors.Join(n.setDrained(ctx, nodes[spare], false), n.setDrained(ctx, nodes[old], true)); err != nil {
		return err
	}
	for range staleRounds {
		leader, err := n.awaitVoters(ctx, nodes, 1, follower, spare)
		if err != nil {
			return err
		}
		// It hears only from the directory's leader, so that no other group takes that sync.
		mend := n.cluster.Cause(mesh.Trouble{Cut: true, On: func(from, to int) bool { return to == follower && from != leader }})
		err = errors.Join(nodes[follower].Start(), nodes[follower].KillAt(testbed.Write{AfterSyncs: 1}))
		time.Sleep(staleStep)
		n.kill(nodes[follower])
		mend()

		apart := func(node int) bool { return node == old || node == follower }
		mend = n.cluster.Cause(mesh.Trouble{Cut: true, On: func(from, to int) bool { return apart(from) != apart(to) }})
		_, refused := n.api(nodes[leader]).RotateSigningKey(ctx, &adminv1.RotateSigningKeyRequest{})
		err = errors.Join(err, refused, nodes[follower].Start())
		time.Sleep(staleStep)
		n.kill(nodes[follower])
		if mend(); err != nil {
			return err
		}
	}
	return nodes[follower].Start()
}

// awaitVoters waits until the directory's voters are these nodes, and returns which leads.
func (n *nemesis) awaitVoters(ctx context.Context, nodes []testbed.Node, want ...int) (leader int, _ error) {
	err := n.insist(ctx, changeWait, func(ctx context.Context, api adminv1.AdminServiceClient) error {
		status, err := api.Status(ctx, &adminv1.StatusRequest{})
		if err != nil || len(status.Shards) == 0 {
			return errors.Join(err, errors.New("there is no status"))
		}
		var voters []int
		for _, member := range status.Nodes {
			number := slices.IndexFunc(nodes, func(node testbed.Node) bool { return node.Addresses().Peer == member.Address })
			if slices.Contains(status.Shards[0].Voters, member.Id) {
				voters = append(voters, number)
			}
			if member.Id == status.Shards[0].Leader {
				leader = number
			}
		}
		if slices.Sort(voters); !slices.Equal(voters, want) {
			return fmt.Errorf("the directory's voters are %v, and not %v", voters, want)
		}
		return nil
	})
	return leader, err
}
