//go:build unix

package e2e

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"example.com/rookery/loadtest/local"
)

// node follows a recipe on this machine. Its addresses become free ports of
// loopback, and its paths lie under a temporary root. Nothing else changes.
type node struct {
	recipe
	t       *testing.T
	root    string
	network network
	process *exec.Cmd
}

// network has, for each host, the address that stands for each of its own.
type network map[string]map[string]string

func stage(t *testing.T, recipes ...recipe) (nodes []*node) {
	hosts := network{}
	for _, r := range recipes {
		hosts[r.host] = map[string]string{}
		n := &node{recipe: r, t: t, root: t.TempDir(), network: hosts}
		for path, name := range r.secrets {
			write(t, n.root+path, "the test's own "+name+"\n")
		}
		t.Cleanup(func() {
			if n.process != nil {
				_ = n.process.Process.Kill()
				_ = n.process.Wait() // It was killed.
			}
			if log, _ := os.ReadFile(n.logFile()); t.Failed() {
				t.Logf("the log of %s:\n%s", n.host, log)
			}
		})
		nodes = append(nodes, n)
	}
	return nodes
}

func (n *node) logFile() string { return filepath.Join(n.root, "log") }

// address keeps :8080 apart from 127.0.0.1:8080, which no other host could reach.
func (n *node) address(given string) string {
	host, port, err := net.SplitHostPort(given)
	check(n.t, err)
	if host == "" || host == "127.0.0.1" {
		host = n.host
	} else {
		given = ":" + port
	}
	ports := n.network[host]
	if ports == nil {
		n.t.Fatalf("no node is named %s", host)
	}
	if ports[given] == "" {
		ports[given], err = local.FreeAddress()
		check(n.t, err)
	}
	return ports[given]
}

// move brings the paths, URLs and addresses in a value to this machine.
func (n *node) move(value string) string {
	items := strings.Split(value, ",")
	for i, item := range items {
		switch {
		case strings.HasPrefix(item, "/"):
			if item != n.volume && n.secrets[item] == "" {
				n.t.Fatalf("%s has nothing mounted at %s", n.host, item)
			}
			items[i] = n.root + item
		case strings.Contains(item, "://"):
			u, err := url.Parse(item)
			if err != nil || n.fronts[u.Host] == "" {
				n.t.Fatalf("%s does not lead to %s", item, n.host)
			}
			items[i] = "http://" + n.address(n.fronts[u.Host])
		case strings.Contains(item, ":"):
			items[i] = n.address(item)
		}
	}
	return strings.Join(items, ",")
}

// command runs the program under test, in the node's environment and no other.
func (n *node) command(ctx context.Context, argv ...string) *exec.Cmd {
	if filepath.Base(argv[0]) != "rookery" {
		n.t.Fatalf("%s is not Rookery", argv[0])
	}
	cmd := exec.CommandContext(ctx, binary)
	cmd.Dir, cmd.Env = n.root, []string{}
	for _, arg := range argv[1:] {
		if flag, value, found := strings.Cut(arg, "="); found {
			arg = flag + "=" + n.move(value)
		}
		cmd.Args = append(cmd.Args, arg)
	}
	for name, value := range n.env {
		if strings.HasPrefix(name, "ROOKERY_") {
			cmd.Env = append(cmd.Env, name+"="+n.move(value))
		}
	}
	return cmd
}

func (n *node) start() {
	log, err := os.OpenFile(n.logFile(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	check(n.t, err)
	defer log.Close()
	cmd := n.command(n.t.Context(), n.recipe.command...)
	cmd.Stdout, cmd.Stderr = log, log
	check(n.t, cmd.Start())
	n.process = cmd
}

// stop fails unless SIGTERM ends the node with status 0.
func (n *node) stop() {
	cmd := n.process
	defer context.AfterFunc(deadline(n.t), func() { _ = cmd.Process.Kill() })()
	check(n.t, cmd.Process.Signal(syscall.SIGTERM))
	n.process = nil
	check(n.t, cmd.Wait())
}

// get takes a place such as :9080/metrics.
func (n *node) get(place string) (string, error) {
	address, path, _ := strings.Cut(place, "/")
	response, err := (&http.Client{Timeout: patience}).Get("http://" + n.address(address) + "/" + path)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("%s%s: %s: %s", n.host, place, response.Status, body)
	}
	return string(body), err
}

// ready gives the verdict of whatever runs the node.
func (n *node) ready() error {
	for _, place := range n.probes {
		if _, err := n.get(place); err != nil {
			return err
		}
	}
	if n.healthcheck != nil {
		if out, err := n.command(deadline(n.t), n.healthcheck...).CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w: %s", n.host, err, out)
		}
	}
	return nil
}

// reports waits until the node's metrics have these lines.
func (n *node) reports(lines ...string) {
	eventually(n.t, func() error {
		metrics, err := n.get(":9080/metrics")
		for _, line := range lines {
			if err == nil && !strings.Contains(metrics, "\n"+line+"\n") {
				err = fmt.Errorf("%s does not report %s", n.host, line)
			}
		}
		return err
	})
}
