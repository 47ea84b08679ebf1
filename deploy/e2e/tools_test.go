//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"example.com/rookery/games/gamestest"
)

// tool runs a program in deploy/. None of them is given a server to call.
func tool(t *testing.T, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(deadline(t), gamestest.Program(t, name), args...)
	cmd.Dir, cmd.Env = "..", append(os.Environ(), "KUBECONFIG="+os.DevNull)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", name, strings.Join(args, " "), err, out)
	}
	return string(out)
}

func TestComposeConfig(t *testing.T) {
	t.Parallel()
	if complaint := tool(t, "docker-compose", "-f", "compose/compose.yaml", "config", "--quiet"); complaint != "" {
		t.Error(complaint)
	}
}

func TestKustomize(t *testing.T) {
	t.Parallel()
	out := tool(t, "kubectl", "kustomize", "kubernetes")
	for _, want := range []string{"kind: StatefulSet", "kind: PodDisruptionBudget", "kind: CronJob", `image: \S+/rookery:`, `configMapRef:\s+name: rookery-\w+`} {
		if !regexp.MustCompile(want).MatchString(out) {
			t.Errorf("no %s in\n%s", want, out)
		}
	}
}

func TestSystemdVerify(t *testing.T) {
	t.Parallel()
	// The program has to exist, and a misspelt key is only a warning.
	folder, args := t.TempDir(), []string{"verify"}
	for _, name := range []string{"rookery.service", "rookery-backup.service", "rookery-backup.timer"} {
		unit := filepath.Join(folder, name)
		write(t, unit, strings.Replace(read(t, "systemd/"+name), "/usr/local/bin/rookery", binary, 1))
		args = append(args, unit)
	}
	if out := tool(t, "systemd-analyze", args...); strings.Contains(out, "rookery") {
		t.Error(out)
	}
}

func TestPromtool(t *testing.T) {
	t.Parallel()
	tool(t, "promtool", "check", "config", "prometheus/prometheus.yml")
	tool(t, "promtool", "test", "rules", "prometheus/alerts.test.yml")

	// It reads the dashboard's queries too, if they pose as alerts.
	queries := charts(t)
	for i := range queries {
		queries[i].Alert = "Chart" + strings.Repeat("I", i)
	}
	text, err := yaml.Marshal(map[string]any{"groups": []any{map[string]any{"name": "charts", "rules": queries}}})
	check(t, err)
	file := filepath.Join(t.TempDir(), "charts.yml")
	write(t, file, string(text))
	tool(t, "promtool", "check", "rules", file)
}
