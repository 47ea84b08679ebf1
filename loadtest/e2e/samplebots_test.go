//go:build unix

package e2e

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/rookery/games/gamestest"
	pb "example.com/rookery/protos/rookery/v1"
)

const checkout = "../.."

// TestSampleBots does what docs/clients.md says, word for word, in folders outside the checkout.
// It is not parallel, since its compilers would starve other tests' elections.
func TestSampleBots(t *testing.T) {
	gamestest.Program(t, "curl")
	page, err := os.ReadFile(filepath.Join(checkout, "docs/clients.md"))
	check(t, err)
	blocks := map[string][]string{}
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		blocks[block[1]] = append(blocks[block[1]], block[2])
	}
	upgrade := blocks["sh"][0]
	clone := freshClone(t)
	c := newCluster(t, 1)
	node := c.Nodes()[0]

	for _, sample := range []struct{ name, tool, file, source, steps string }{
		{"Go", "go", "bot.go", blocks["go"][0], blocks["sh"][1]},
		{"TypeScript", "npm", "bot.mts", blocks["ts"][0], blocks["sh"][2]},
	} {
		t.Run(sample.name, func(t *testing.T) {
			gamestest.Program(t, sample.tool)
			if lines := strings.Count(sample.source, "\n"); lines >= 25 {
				t.Errorf("the sample has %d lines", lines)
			}
			bot, token := botAccount(t, node, "Sample"+sample.name)
			dir := t.TempDir()
			check(t, os.WriteFile(filepath.Join(dir, sample.file), []byte(sample.source), 0o600))
			shell := func(script string) *exec.Cmd {
				cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
				cmd.Dir = dir
				cmd.Env = append(os.Environ(), "ROOKERY="+clone, "SITE=http://"+node.Listen, "ROOKERY_TOKEN="+token,
					"npm_config_prefer_offline=true", "npm_config_audit=false", "npm_config_update_notifier=false")
				return cmd
			}
			// The last step runs the bot.
			last := strings.LastIndex(strings.TrimSpace(sample.steps), "\n") + 1
			if out, err := shell(upgrade + sample.steps[:last]).CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			stop := background(t, shell("exec "+sample.steps[last:]))

			// A bot that is restarted has a finished game behind it, and one in play.
			person := only(t, node)
			first := challenge(t, person, bot, &pb.Setup{})
			spar(t, person, first, 2)
			check(t, person.Call(deadline(t), &pb.Resign{Table: first}, nil))
			second := rematch(t, person, first)
			spar(t, person, second, 2)
			stop()
			background(t, shell("exec "+sample.steps[last:]))
			if table := spar(t, person, second, toTheEnd); table.State.Phase != pb.Phase_PHASE_FINISHED || !byTheRules(table.State.Result) {
				t.Errorf("the game ended as %v", table.State)
			}
		})
	}
}

// freshClone has what a clone would, if all that is in the checkout were committed.
func freshClone(t *testing.T) string {
	list := exec.Command(gamestest.Program(t, "git"), "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	list.Dir = checkout
	names, err := list.Output()
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("this is no git checkout:", err)
	}
	check(t, err)
	clone := t.TempDir()
	for name := range bytes.SplitSeq(bytes.TrimSuffix(names, []byte{0}), []byte{0}) {
		data, err := os.ReadFile(filepath.Join(checkout, string(name)))
		if errors.Is(err, fs.ErrNotExist) {
			continue // It was deleted, and that is not committed yet.
		}
		check(t, err)
		copied := filepath.Join(clone, string(name))
		check(t, os.MkdirAll(filepath.Dir(copied), 0o700))
		check(t, os.WriteFile(copied, data, 0o600))
	}
	return clone
}
