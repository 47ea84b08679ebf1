// Package plant puts known bugs into a copy of the server's source, to show that
// the fault tests would catch them.
package plant

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// Variable names the one bug that a planted build has switched on.
const Variable = "PLANTED_BUG"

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
	// Raft's commit index is not stored, so a node can restart with members that are two changes old.
	{"no-commit-index", "persistence/internal/raftlog/log.go", start("InitialState"), `l.Hard.Commit = new(l.Applied.Index)`},
}

// Overlay writes the changed files of the module at root into dir, and returns the
// argument for `go build -overlay`. Every bug is asleep until Variable names it.
func Overlay(root, dir string) (string, error) {
	sources, err := patch(root)
	if err != nil {
		return "", err
	}
	overlay := map[string]string{}
	for path, text := range sources {
		overlay[path] = filepath.Join(dir, fmt.Sprint(len(overlay), ".go"))
		if err := os.WriteFile(overlay[path], []byte(text), 0o600); err != nil {
			return "", err
		}
	}
	list, err := json.Marshal(map[string]any{"Replace": overlay})
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, list, 0o600)
}

func patch(root string) (map[string]string, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	sources := map[string]string{}
	for _, p := range plants {
		path := filepath.Join(root, p.file)
		if sources[path] == "" {
			text, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			sources[path] = string(text)
		}
		text := sources[path]
		at := regexp.MustCompile(p.after).FindStringIndex(text)
		if at == nil {
			return nil, fmt.Errorf("%s has nothing like %s, where %s is planted", p.file, p.after, p.bug)
		}
		sources[path] = fmt.Sprintf("%sif planted == %q { %s }\n%s", text[:at[1]], p.bug, p.statement, text[at[1]:])
	}
	for _, path := range slices.Collect(maps.Keys(sources)) {
		dir := filepath.Dir(path)
		sources[filepath.Join(dir, "planted.go")] = fmt.Sprintf("package %s\nimport \"os\"\nvar planted = os.Getenv(%q)\n", filepath.Base(dir), Variable)
	}
	return sources, nil
}
