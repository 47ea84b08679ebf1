//go:build unix

package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/rookery/loadtest/local"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// operate runs a command through a node, and wants these words from it.
func operate(t *testing.T, through *local.Node, succeeds bool, words string, args ...string) {
	t.Helper()
	out, message, err := run(t, append(args, "--admin", through.Admin)...)
	if (err == nil) != succeeds || !strings.Contains(out+message, words) {
		t.Fatalf("%v gave %v, want %q:\n%s%s", args, err, words, out, message)
	}
}

// becomes waits until a node is listed in a state, with or without replicas.
func becomes(t *testing.T, asked, n *local.Node, state adminv1.NodeState, holding bool) {
	t.Helper()
	eventually(t, func() error {
		now := status(t, asked)
		if len(now.Moves) > 0 || !slices.ContainsFunc(now.Nodes, func(found *adminv1.Node) bool {
			return found.Address == n.Peer && found.State == state && found.Replicas > 0 == holding
		}) {
			return fmt.Errorf("%s is not in %v: %v", n.Name, state, now)
		}
		return nil
	})
}

func logs(t *testing.T, n *local.Node, words string) {
	t.Helper()
	eventually(t, func() error {
		log, err := os.ReadFile(n.LogFile())
		if err == nil && !strings.Contains(string(log), words) {
			err = fmt.Errorf("%s has not logged %q", n.Name, words)
		}
		return err
	})
}

func TestMembership(t *testing.T) {
	t.Parallel()
	c := newCluster(t, 3, "--replace-after", "1s")
	tr := c.traffic(t)
	first, second, third := c.Nodes()[0], c.Nodes()[1], c.Nodes()[2]

	operate(t, first, false, "no node is called", "drain", "nobody")
	operate(t, first, false, "--force", "remove", third.Peer)
	operate(t, first, true, "keeps 5 replicas", "drain", third.Peer)
	operate(t, first, false, third.Peer+" is drained", "drain", second.Peer)
	eventually(t, func() error {
		if _, err := third.Get(deadline(t), "/readyz"); err == nil || metric(t, third, "rookery_sockets") > 0 {
			return errors.New("the drained node is ready, or has clients")
		}
		return nil
	})

	// A newcomer takes what the drained node had to keep.
	fourth, err := c.Add()
	check(t, err)
	fourth.Flags = append(fourth.Flags, "--zone", "annex")
	check(t, fourth.Start())
	becomes(t, first, third, adminv1.NodeState_NODE_STATE_DRAINED, false)
	logs(t, third, "dropped a replica")
	operate(t, first, true, "annex", "status")
	operate(t, first, true, "back in service", "drain", "--undo", third.Peer)
	becomes(t, first, third, adminv1.NodeState_NODE_STATE_ACTIVE, true)

	second.Kill()
	becomes(t, first, second, adminv1.NodeState_NODE_STATE_REPLACED, false)
	operate(t, first, true, "has been removed", "remove", second.Peer)
	check(t, second.Start())
	logs(t, second, "was removed from cluster")
	eventually(t, func() error {
		if second.Crash() == nil {
			return errors.New("the removed node is still running")
		}
		return nil
	})

	// Wiped, it is welcome.
	check(t, second.Wipe())
	check(t, second.Start())
	becomes(t, first, second, adminv1.NodeState_NODE_STATE_ACTIVE, true)
	operate(t, first, true, "Node", "remove", first.Peer)
	logs(t, first, "left the cluster")
	tr.verify(t, second)
}

func TestLoadRolling(t *testing.T) {
	withoutRaceDetector(t)
	const args = "rolling --tables 4 --voters 12 --from"
	out, progress, err := run(t, append(strings.Fields("loadtest "+args), rookery(t), "--duration", "12s", "--json", "--seed", "1")...)
	var report map[string]any
	if json.Unmarshal([]byte(out), &report) != nil {
		t.Fatalf("%v\n%s%s", err, progress, out)
	}
	t.Log(progress, out)
	if failures := fmt.Sprint(report["failures"]); report["errors"] == 1.0 && strings.Contains(failures, "raise --duration") {
		// On a slow machine the steps outlast the traffic. Nothing may be lost even then.
		expect(t, report, map[string]any{"lost": 0, "doubled": 0})
		report, err = loadTest(t, args, rookery(t), "--duration", "36s"), nil
	}
	check(t, err)
	expect(t, report, map[string]any{"lost": 0, "errors": 0, "restarts": 3, "removals": 2})
}
