//go:build unix

package e2e

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"
)

// patience bounds every wait, so that a fault fails a test instead of hanging it.
const patience = time.Minute

// binaryVariable gives the program to a test that has been started again in a sandbox.
const binaryVariable = "DEPLOY_TEST_BINARY"

var (
	binary = os.Getenv(binaryVariable)
	trials = flag.Bool("trials", false, "also run the tests that are too long for CI, or need more programs")
)

func TestMain(m *testing.M) {
	if flag.Parse(); testing.Short() {
		return
	}
	if binary != "" {
		m.Run()
		return
	}
	dir, err := os.MkdirTemp("", "rookery-deploy-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "rookery")
	build := exec.Command("go", "build", "-o", binary, "example.com/rookery/cmd/rookery")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		panic(fmt.Errorf("building rookery: %w\n%s", err, out))
	}
	m.Run()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func deadline(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	return ctx
}

// eventually waits until try succeeds.
func eventually(t *testing.T, try func() error) {
	t.Helper()
	for end := time.Now().Add(patience); ; time.Sleep(200 * time.Millisecond) {
		if err := try(); err == nil || time.Now().After(end) {
			check(t, err)
			return
		}
	}
}

// read returns a file of deploy/.
func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", name))
	check(t, err)
	return string(text)
}

func readYAML(t *testing.T, name string, into any) {
	t.Helper()
	check(t, yaml.Unmarshal([]byte(read(t, name)), into))
}

func write(t *testing.T, path, text string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	check(t, os.WriteFile(path, []byte(text), 0o600))
}
