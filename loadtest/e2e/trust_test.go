//go:build unix

package e2e

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"connectrpc.com/connect"
	"github.com/coder/websocket"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest/local"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const oldSecret, newSecret = "the secret of the first day", "the secret that replaces it"

// replaceFile changes a file in one step, as Kubernetes does.
func replaceFile(t *testing.T, path, text string) {
	t.Helper()
	check(t, os.WriteFile(path+".new", []byte(text), 0o600))
	check(t, os.Rename(path+".new", path))
}

// awaitLog waits until a node has logged something so many times, and returns the log.
func awaitLog(t *testing.T, n *local.Node, words string, times int) (log string) {
	t.Helper()
	eventually(t, func() error {
		data, err := os.ReadFile(n.LogFile())
		if log = string(data); err == nil && strings.Count(log, words) < times {
			err = fmt.Errorf("%s has not logged %q %d times", n.Name, words, times)
		}
		return err
	})
	return log
}

func TestTrust(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "secret")
	replaceFile(t, file, oldSecret+"\n")
	newCluster(t, 3, "--secret-file", file).tell(t, []story{
		{"the secret rotates under play", func(t *testing.T, c cluster) { secretRotates(t, c, file) }},
		{"the signing key rotates under play", keyRotates},
		{"a stranger cannot join", strangerCannotJoin},
		{"a member without the secret cannot read or write", memberIsShutOut},
	})
}

func secretRotates(t *testing.T, c cluster, file string) {
	games := c.traffic(t)
	for _, step := range []struct {
		text, logged string
		times        int
	}{
		{"too short", "a changed file is unusable", 1},
		{newSecret + "\n" + oldSecret, "took up a changed file", 1},
		{newSecret, "took up a changed file", 2},
	} {
		replaceFile(t, file, step.text)
		for _, n := range c.Nodes() {
			if log := awaitLog(t, n, step.logged, step.times); strings.Contains(log, oldSecret) || strings.Contains(log, newSecret) {
				t.Fatalf("%s has logged a secret", n.Name)
			}
		}
		games.flows(t)
	}
	games.verify(t, c.Nodes()[0])
}

func keyRotates(t *testing.T, c cluster) {
	games, nodes := c.traffic(t), c.Nodes()
	returning, absent := only(t, nodes[0]), only(t, nodes[0])
	rotated, err := nodes[0].API().RotateSigningKey(deadline(t), &adminv1.RotateSigningKeyRequest{})
	check(t, err)
	if len(rotated.Keys) != 2 || !rotated.Keys[0].Current || rotated.Keys[1].Current {
		t.Fatalf("after a rotation the keys are %v", rotated)
	}
	var renewed string
	for _, n := range nodes {
		eventually(t, func() error {
			again := dial(t, client.Options{Token: returning.Token(), Pinned: true}, n.URL())
			if renewed = again.Token(); again.Player() != returning.Player() || renewed == returning.Token() {
				return errors.New("the old token does not get its player a new one")
			}
			return nil
		})
	}

	_, err = nodes[1].API().RetireSigningKey(deadline(t), &adminv1.RetireSigningKeyRequest{Id: rotated.Keys[0].Id})
	if connect.CodeOf(err) != connect.CodeFailedPrecondition {
		t.Fatalf("retiring the current key: %v", err)
	}
	if out, message, err := run(t, "admin", "retire-key", rotated.Keys[1].Id, "--admin", nodes[1].Admin); err != nil || strings.Contains(out, rotated.Keys[1].Id) {
		t.Fatalf("retiring the old key: %v\n%s%s", err, out, message)
	}
	for _, n := range nodes {
		dial(t, client.Options{Token: renewed, Pinned: true}, n.URL())
		eventually(t, func() error {
			if _, err := client.Dial(deadline(t), []string{n.URL()}, client.Options{Token: absent.Token(), Pinned: true}); pb.CodeOf(err) != pb.Code_CODE_UNAUTHENTICATED {
				return errors.Join(errors.New("a token of the retired key was not refused"), err)
			}
			return nil
		})
	}
	games.verify(t, nodes[2])
}

// wrongSecrets are the flags of a node that has the one that was rotated out, and of one that has none.
var wrongSecrets = [][]string{{"--secret-file", "", "--secret", oldSecret}, {"--secret-file", ""}}

func strangerCannotJoin(t *testing.T, c cluster) {
	for _, flags := range wrongSecrets {
		strangers, err := local.New(local.Config{Binary: rookery(t), Flags: flags})
		check(t, err)
		t.Cleanup(func() { strangers.Close() })
		n, err := strangers.Add()
		check(t, err)
		for _, member := range c.Nodes() {
			n.Join = append(n.Join, member.Peer)
		}
		check(t, n.Start())
		awaitLog(t, n, "with the same --secret", len(n.Join))
		if seen := status(t, n); seen.Cluster != "" || len(seen.Shards) != 0 {
			t.Errorf("with %q a stranger sees %v", flags, seen)
		}
		if _, _, err := websocket.Dial(deadline(t), n.URL(), &websocket.DialOptions{Subprotocols: []string{"rookery.v1.proto"}}); err == nil {
			t.Errorf("with %q a stranger takes sockets", flags)
		}
		if seen := status(t, c.Nodes()[0]); len(seen.Nodes) != 3 {
			t.Errorf("with %q the cluster has the nodes %v", flags, seen.Nodes)
		}
		n.Kill()
	}
}

// memberIsShutOut gives the stranger every advantage: a member's address, disk and signing keys.
func memberIsShutOut(t *testing.T, c cluster) {
	inside, outside := c.Nodes()[0], c.Nodes()[2]
	player := only(t, inside)
	g := newGame(t, player, player, 0)
	g.play(t, 2)
	proper := outside.Flags
	defer func() { outside.Kill(); outside.Flags = proper }()
	for _, flags := range wrongSecrets {
		outside.Kill()
		// A Hello has three heartbeats to succeed, and this one is refused only after 5 s.
		outside.Flags = slices.Concat(proper, flags, []string{"--heartbeat", "10s"})
		check(t, outside.Start())
		eventually(t, func() error { _, err := outside.Get(deadline(t), "/healthz"); return err })

		// It cannot know this token's key, and must not sign its owner out for that.
		_, err := inside.API().RotateSigningKey(deadline(t), &adminv1.RotateSigningKeyRequest{})
		check(t, err)
		var renewed string
		eventually(t, func() error {
			if renewed = dial(t, client.Options{Token: player.Token(), Pinned: true}, inside.URL()).Token(); renewed == player.Token() {
				return errors.New("the key has not changed")
			}
			return nil
		})
		guest, owner := openSocket(t, outside, &pb.Hello{}), connectSocket(t, outside)
		guest.send(t, 2, &pb.GetPgn{Table: g.table})
		guest.send(t, 3, &pb.Watch{Stream: g.stream()})
		guest.send(t, 4, &pb.SignUp{Nickname: "Intruder"})
		owner.send(t, 1, &pb.Hello{Token: renewed})
		for _, s := range []*socket{guest, guest, guest, owner} {
			if reply := next[*pb.Reply](t, s); reply.GetError().GetCode() != pb.Code_CODE_UNAVAILABLE {
				t.Errorf("with %q it answered %v", flags, reply)
			}
		}
		g.play(t, 2)
	}
	g.verify(t, player)
	check(t, player.Call(deadline(t), &pb.SignUp{Nickname: "Intruder"}, nil))
}
