//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

// plantVariable names the one bug that a planted build has switched on.
const plantVariable = "PLANTED_BUG"

// plant is one statement of a bug. It is put into a copy of the server's source,
// after the first match of a pattern, so no other build has any trace of it.
type plant struct{ bug, file, after, statement string }

func start(function string) string { return `\nfunc \(\w+ \*\w+\) ` + function + `\(.*\{\n` }

var plants = []plant{
	// The log is acknowledged without being synced.
	{"no-fsync", "persistence/internal/kv/batch.go", start("CommitAsync"), `done <- b.Commit(); return`},
	// A request that is resent is decided again.
	{"no-deduplication", "actors/internal/host/request.go", start("answered"), `return nil`},
	// A leader that is cut off carries on: it never steps down, answers reads, and takes silence for a commit.
	{"no-fencing", "persistence/internal/replica/replica.go", `(?s)config := &raft\.Config\{.*?\n\t\}\n`, `config.CheckQuorum = false`},
	{"no-fencing", "persistence/internal/replica/leadership.go", start("ReadIndex"), `done(nil); return`},
	{"no-fencing", "persistence/internal/replica/leadership.go", start("Propose"), `{
		answer := done
		silence := time.AfterFunc(200*time.Millisecond, func() { answer(nil) })
		done = func(err error) { if silence.Stop() { answer(err) } }
		}`},
	// A letter that brings a player tokens is acknowledged, and never read.
	{"dropped-letter", "actors/internal/host/mail.go", start("read"), `if t.Tokens > 0 && a.kind.Name == "player" { return }`},
}

// buildPlanted builds the program with the faults tag, and with every bug
// asleep until plantVariable names it.
func buildPlanted(t *testing.T) string {
	check(t, touchSources())
	root, err := filepath.Abs("../..")
	check(t, err)
	sources := map[string]string{}
	for _, p := range plants {
		path := filepath.Join(root, p.file)
		if sources[path] == "" {
			text, err := os.ReadFile(path)
			check(t, err)
			sources[path] = string(text)
		}
		text := sources[path]
		at := regexp.MustCompile(p.after).FindStringIndex(text)
		if at == nil {
			t.Fatalf("%s has nothing like %s, where %s is planted", p.file, p.after, p.bug)
		}
		sources[path] = fmt.Sprintf("%sif planted == %q { %s }\n%s", text[:at[1]], p.bug, p.statement, text[at[1]:])
	}
	for _, path := range slices.Collect(maps.Keys(sources)) {
		dir := filepath.Dir(path)
		sources[filepath.Join(dir, "planted.go")] = fmt.Sprintf("package %s\nimport \"os\"\nvar planted = os.Getenv(%q)\n", filepath.Base(dir), plantVariable)
	}

	dir, overlay := t.TempDir(), map[string]string{}
	for path, text := range sources {
		overlay[path] = filepath.Join(dir, fmt.Sprint(len(overlay), ".go"))
		check(t, os.WriteFile(overlay[path], []byte(text), 0o600))
	}
	list, err := json.Marshal(map[string]any{"Replace": overlay})
	check(t, err)
	listFile, path := filepath.Join(dir, "overlay.json"), filepath.Join(dir, "rookery")
	check(t, os.WriteFile(listFile, list, 0o600))
	cmd := exec.Command("go", "build", "-tags", "faults", "-overlay", listFile, "-o", path, program)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0") // as `make build` has it, whose cache this shares
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("building with planted bugs: %v\n%s", err, out)
	}
	return path
}
