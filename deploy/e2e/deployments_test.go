//go:build unix

package e2e

import (
	"os"
	"strings"
	"testing"
	"time"

	"example.com/rookery/gateway/client"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// handover is what docs/membership.md asks for, between SIGTERM and SIGKILL.
const handover = (11 + 15) * time.Second

func TestCompose(t *testing.T) {
	t.Parallel()
	foundAndRestart(t, stage(t, compose(t)...), func() {})
}

func TestKubernetes(t *testing.T) {
	t.Parallel()
	pods := stage(t, kubernetes(t)...)
	foundAndRestart(t, pods, func() { clear(pods[0].network[pods[0].host]) }) // A new pod has a new address.
	backsUp(t, pods[1], cronJob(t))
}

func TestSystemd(t *testing.T) {
	t.Parallel()
	nodes := stage(t, systemd(t)...)
	foundAndRestart(t, nodes, func() {
		nodes[1].reports(`rookery_nodes{state="down"} 1`, `rookery_nodes{state="up"} 2`, `rookery_shards{state="degraded"} 17`, "rookery_ready 1")
	})
	backsUp(t, nodes[1], backupUnit(t))
}

// foundAndRestart plays a game through the restart of the first node.
func foundAndRestart(t *testing.T, nodes []*node, whileDown func()) {
	first := nodes[0]
	if len(nodes) != 3 || first.grace < handover {
		t.Fatalf("%d nodes have %v to stop; want 3, with at least %v", len(nodes), first.grace, handover)
	}
	first.start()
	first.reports("rookery_ready 0")
	if first.ready() == nil {
		t.Fatal("one node of three passes for ready")
	}
	for _, n := range nodes[1:] {
		n.start()
	}
	for _, n := range nodes {
		eventually(t, n.ready)
		requireSettings(t, n)
	}

	move := newGame(t, first)
	move("f2f3")
	first.stop()
	move("e7e5")
	whileDown()
	first.start()
	eventually(t, first.ready)
	move("g2g4")

	status, err := first.command(deadline(t), "rookery", "status", "--admin-token-file="+first.secretFile("admin-token")).CombinedOutput()
	if err != nil || strings.Count(string(status), "ws://") != len(nodes) {
		t.Errorf("status: %v\n%s", err, status)
	}
	if _, err := first.get(":9080/debug/pprof/"); err == nil || !strings.Contains(err.Error(), "admin token") {
		t.Errorf("without the token: %v", err)
	}
}

func (n *node) secretFile(name string) string {
	for path, secret := range n.secrets {
		if secret == name {
			return path
		}
	}
	return ""
}

// requireSettings finds what a node on loopback would let pass: a variable that
// is no setting, no secret, and data that is not on the volume.
func requireSettings(t *testing.T, n *node) {
	help, err := n.command(deadline(t), "rookery", "serve", "--help").CombinedOutput()
	check(t, err)
	for name := range n.env {
		flag, found := strings.CutPrefix(name, "ROOKERY_")
		if flag = strings.ToLower(strings.ReplaceAll(flag, "_", "-")); found && !strings.Contains(string(help), "  --"+flag+" ") {
			t.Errorf("%s is not a setting", name)
		}
	}
	secret := n.secretFile("secret")
	if secret == "" || n.env["ROOKERY_SECRET_FILE"] != secret && !strings.Contains(strings.Join(n.recipe.command, " "), "--secret-file="+secret) {
		t.Errorf("%s is not given the cluster's secret", n.host)
	}
	_, err = os.Stat(n.root + n.volume + "/FORMAT")
	check(t, err)
}

// newGame seats a player on both sides of a table, by the node's public address.
func newGame(t *testing.T, n *node) (move func(action string)) {
	site := n.env["ROOKERY_PUBLIC_URL"]
	for _, arg := range n.recipe.command {
		if given, found := strings.CutPrefix(arg, "--public-url="); found {
			site = given
		}
	}
	player, err := client.Dial(deadline(t), []string{"ws" + strings.TrimPrefix(n.move(site), "http") + "/ws"}, client.Options{})
	check(t, err)
	t.Cleanup(func() { player.Close() })
	var seated rookeryv1.Seated
	check(t, player.Call(deadline(t), &rookeryv1.CreateTable{Setup: &rookeryv1.Setup{}, Seats: []*rookeryv1.Sitter{{Me: true}, {Me: true}}}, &seated))
	var ply uint32
	return func(action string) {
		check(t, player.Call(deadline(t), &rookeryv1.Move{Table: seated.Table, Ply: ply, Action: action}, nil))
		ply++
	}
}
