//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"example.com/rookery/loadtest/internal/plant"
)

// buildPlanted builds the program with the faults tag, and with the planted bugs.
func buildPlanted(t *testing.T) string {
	check(t, touchSources())
	dir := t.TempDir()
	listFile, err := plant.Overlay("../..", dir)
	check(t, err)
	path := filepath.Join(dir, "rookery")
	cmd := exec.Command("go", "build", "-tags", "faults", "-overlay", listFile, "-o", path, program)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0") // as `make build` has it, whose cache this shares
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("building with planted bugs: %v\n%s", err, out)
	}
	return path
}
