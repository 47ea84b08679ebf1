//go:build unix

package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/rookery/games/gamestest"
	"example.com/rookery/games/pgn"
	"example.com/rookery/gateway/client"
	"example.com/rookery/internal/freeport"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// run runs the program to its end, which must leave no temporary file.
func run(t *testing.T, args ...string) (stdout, stderr string, err error) {
	t.Helper()
	var out, errs bytes.Buffer
	temp := t.TempDir()
	cmd := exec.CommandContext(t.Context(), rookery(t), args...)
	cmd.Stdout, cmd.Stderr, cmd.Dir, cmd.Env = &out, &errs, t.TempDir(), append(os.Environ(), "TMPDIR="+temp)
	check(t, cmd.Start())
	defer time.AfterFunc(3*patience, func() { _ = cmd.Process.Kill() }).Stop()
	err = cmd.Wait()
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("rookery %v left %v behind", args, left)
	}
	return out.String(), errs.String(), err
}

// loadTest runs a load test that must pass, and returns its report.
func loadTest(t *testing.T, args string, more ...string) (report map[string]any) {
	t.Helper()
	out, progress, err := run(t, append(strings.Fields("loadtest "+args), append(more, "--json", "--seed", "1")...)...)
	if err != nil {
		t.Fatalf("%v\n%s%s", err, progress, out)
	}
	check(t, json.Unmarshal([]byte(out), &report))
	t.Log(out)
	expect(t, report, map[string]any{"lost": 0, "doubled": 0, "errors": 0})
	return report
}

func expect(t *testing.T, report, want map[string]any) {
	t.Helper()
	for name, value := range want {
		if fmt.Sprint(report[name]) != fmt.Sprint(value) {
			t.Errorf("%s is %v, want %v", name, report[name], value)
		}
	}
}

func expectSome(t *testing.T, report map[string]any, names ...string) {
	t.Helper()
	for _, name := range names {
		if value, _ := report[name].(float64); value <= 0 {
			t.Errorf("%s is %v, want some", name, report[name])
		}
	}
}

func TestLoadTables(t *testing.T) {
	t.Parallel()
	report := loadTest(t, "tables --nodes 3 --variant all --tables 15 --pace 200ms --duration 7s --kill 3s")
	expectSome(t, report, "kills", "chaos_mid_turn_at_kill", "computer_tables_at_kill", "computer_plies", "sacrifices")
}

// The load test holds each table to the position that the PGN reader reaches,
// and this test holds that to the reference. It is the one that needs both cores.
func TestRealGames(t *testing.T) {
	const name = "lichess-438-games.pgn"
	path := gamestest.Shared(t, "pgn", name)
	expected, err := os.ReadFile(gamestest.Shared(t, "pgn", "expected.tsv"))
	check(t, err)
	file, err := os.Open(path)
	check(t, err)
	defer file.Close()
	number, plies := 0, 0
	for game, err := range pgn.NewReader(file).All() {
		check(t, err)
		number++
		line := fmt.Sprintf("%s\t%d\t%d\t%s\t%s", name, number, len(game.Actions), game.Result, game.FinalFEN)
		if !bytes.Contains(expected, []byte(line)) {
			t.Errorf("the reference has no line %q", line)
		}
		if plies += len(game.Actions); number == 380 {
			plies -= len(game.Actions) - 125
		}
	}
	withoutRaceDetector(t) // under which these moves take minutes
	report := loadTest(t, "tables --nodes 3 --duration 8s --kill 3s --pgn", path)
	expect(t, report, map[string]any{
		"games": 438, "acked": plies, "plies": plies, "kills": 1,
		"ended_early": "[map[game:380 ply:125 reason:repetition]]",
	})
}

func TestBadFlags(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer taken.Close()
	file := filepath.Join(t.TempDir(), "a-file")
	check(t, os.WriteFile(file, nil, 0o600))
	offset, free := claimPorts()
	release(free)
	serve := fmt.Sprintf("serve --data data --listen %v --cluster %v --admin %v ", free[0].Addr(), free[1].Addr(), free[2].Addr())
	for args, want := range map[string]string{
		serve + "--colour blue":                                       "--colour",
		serve + "--shards 0":                                          "--shards",
		serve + "--shards many":                                       "--shards",
		serve + "--expect -1":                                         "--expect",
		serve + "--heartbeat 0s":                                      "--heartbeat",
		serve + "--log-level loud":                                    "loud",
		serve + "--listen nonsense":                                   "nonsense",
		serve + "--join nonsense":                                     "nonsense",
		serve + "--public-url nonsense":                               "--public-url",
		serve + "--data " + file:                                      file,
		serve + "--listen " + taken.Addr().String():                   "in use",
		fmt.Sprint("dev --port-offset ", offset, " -- --colour blue"): "--colour",
		"dev --nodes 0":                                               "--nodes",
		"loadtest":                                                    "chaos computers overload players reconnect rolling sick soak tables tournaments turbo",
		"loadtest chairs --nodes 3":                                   `"chairs"`,
		"loadtest tables --variant draughts":                          "draughts",
		"loadtest tables --kill 1m":                                   "--duration",
		"loadtest tables --url nonsense --nodes 3":                    "url",
		"loadtest turbo --voters 0":                                   "--voters",
		"loadtest turbo --spectators -1":                              "--spectators",
		"loadtest turbo --report no/such/page.html":                   "--report",
		"loadtest turbo --window 1ms":                                 "--window",
	} {
		out, message, err := run(t, strings.Fields(args)...)
		if err == nil || out != "" || !strings.Contains(message, want) || strings.Contains(message, "goroutine ") {
			t.Errorf("rookery %s: %v, want a failure that names %s\n%s%s", args, err, want, out, message)
		}
	}
}

// dev is a running `rookery dev`.
type dev struct {
	*exec.Cmd
	output string
}

func startDev(t *testing.T, data string, offset int) dev {
	t.Helper()
	output, err := os.Create(filepath.Join(t.TempDir(), "output"))
	check(t, err)
	defer output.Close()
	d := dev{exec.Command(rookery(t), "dev", "--data", data, "--port-offset", strconv.Itoa(offset), "--", "--shards", "2"), output.Name()}
	d.Stdout, d.Stderr = output, output
	check(t, d.Start())
	t.Cleanup(func() {
		_ = d.Process.Signal(os.Interrupt) // It may have ended already.
		_ = d.Wait()
		logs, _ := filepath.Glob(filepath.Join(data, "*.log"))
		for _, log := range append(logs, d.output) {
			inspectLog(t, log)
		}
	})
	d.says(t, "Ctrl-C")
	return d
}

// says waits for the output to match, and returns the pattern's groups.
func (d dev) says(t *testing.T, pattern string) (groups []string) {
	t.Helper()
	eventually(t, func() error {
		output, err := os.ReadFile(d.output)
		if groups = regexp.MustCompile(pattern).FindStringSubmatch(string(output)); groups == nil {
			return errors.Join(err, fmt.Errorf("it has not said %q", pattern))
		}
		return nil
	})
	return groups[1:]
}

// claimPorts returns an offset at which the ports of three nodes and the console
// are free, and the listeners that keep them so.
func claimPorts() (offset int, held []net.Listener) {
	for {
		offset, held = 3000+rand.N(19_000), nil
		for i := range 10 {
			port := []int{8080, 7070, 9080, 9079}[i/3] + i%3 + offset
			address, err := freeport.Claim(port)
			if err != nil {
				break
			}
			if l, err := net.Listen("tcp", address); err == nil {
				held = append(held, l)
			}
		}
		if len(held) == 10 {
			return offset, held
		}
		release(held)
	}
}

func release(listeners []net.Listener) {
	for _, l := range listeners {
		l.Close()
	}
}

func TestDevAndStatus(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	offset, held := claimPorts()
	_, message, err := run(t, "dev", "--data", data, "--port-offset", strconv.Itoa(offset))
	if err == nil || !slices.ContainsFunc(held, func(l net.Listener) bool { return strings.Contains(message, l.Addr().String()) }) || !strings.Contains(message, "--port-offset") {
		t.Errorf("with its port taken: %v\n%s", err, message)
	}
	release(held)

	d := startDev(t, data, offset)
	first := d.says(t, `node1 +(\d+) +(ws://\S+) +http://(\S+)`)
	pid, _ := strconv.Atoi(first[0])
	url, admin := first[1], first[2]
	out, message, err := run(t, "status", "--admin", admin)
	for i := range 3 {
		if peer := fmt.Sprint("127.0.0.1:", 7070+offset+i); err != nil || !strings.Contains(out, peer) {
			t.Errorf("status does not list %s: %v\n%s%s", peer, err, out, message)
		}
	}

	both := dial(t, client.Options{}, url)
	var me rookeryv1.Me
	if check(t, both.Call(deadline(t), &rookeryv1.GetMe{}, &me)); me.Profile.Tier != rookeryv1.Tier_TIER_MAX {
		t.Errorf("a guest's membership is %v", me.Profile.Tier)
	}
	g := newGame(t, both, both, time.Hour)
	g.play(t, 2)
	check(t, syscall.Kill(pid, syscall.SIGKILL))
	g.play(t, 2)
	expectSome(t, loadTest(t, "tables --tables 2 --pace 50ms --duration 1s --url", both.URL()), "acked")
	pid, _ = strconv.Atoi(d.says(t, `node1 is back, with pid (\d+)`)[0])
	g.verify(t, dial(t, client.Options{Pinned: true}, url))

	check(t, d.Process.Signal(os.Interrupt))
	check(t, d.Wait())
	if syscall.Kill(pid, 0) == nil {
		t.Error("a node outlived Ctrl-C")
	}
	if _, message, err := run(t, "dev", "--data", data, "--nodes", "1"); err == nil || !strings.Contains(message, "more than 1") {
		t.Errorf("with too few nodes for its data: %v\n%s", err, message)
	}

	d = startDev(t, data, offset)
	g.verify(t, both)
	if runtime.GOOS == "linux" {
		check(t, d.Process.Kill())
		eventually(t, func() error {
			l, err := net.Listen("tcp", admin) // free once the orphan has died
			if err == nil {
				l.Close()
			}
			return err
		})
	}
}
