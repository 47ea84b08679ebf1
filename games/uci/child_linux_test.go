package uci

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"example.com/rookery/games/internal/uciproc"
)

// stat returns the fields of a /proc stat file from the state on, or nil if the task is gone.
func stat(path string) []string {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	return strings.Fields(string(text[strings.LastIndexByte(string(text), ')')+1:]))
}

func TestEveryThreadRunsAtLowPriority(t *testing.T) {
	pool := stockfish(t)
	if _, err := pool.Name(t.Context()); err != nil {
		t.Fatal(err)
	}
	tasks := fmt.Sprintf("/proc/%d/task/", pool.idle[0].Child.Pid)
	threads, err := os.ReadDir(tasks)
	if err != nil || len(threads) < 2 {
		t.Fatalf("got %d threads and error %v, want a search thread too", len(threads), err)
	}
	for _, thread := range threads {
		if nice, _ := strconv.Atoi(stat(tasks + thread.Name() + "/stat")[16]); nice < uciproc.Niceness {
			t.Errorf("thread %s has niceness %d", thread.Name(), nice)
		}
	}
}

// The engine here has stopped reading, so the end of its input would not end it.
func TestEngineDiesWithItsParent(t *testing.T) {
	f := newFake(t, "hang")
	parent := exec.CommandContext(t.Context(), os.Args[0])
	parent.Env = append(os.Environ(), "UCI_TEST_PARENT_OF="+string(f))
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	f.awaitSearches(t, 1)
	if err := parent.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = parent.Wait()
	eventually(t, func() bool {
		fields := stat(fmt.Sprintf("/proc/%d/stat", f.pids()[0]))
		return fields == nil || fields[0] == "Z"
	})
}
