package actors_test

import (
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/rookery/actors"
	"example.com/rookery/actors/table"
)

func TestStartRefusesBadSettings(t *testing.T) {
	for want, config := range map[string]actors.Config{
		"cannot be negative":   {Tables: table.Config{Absence: -time.Second}},
		"cannot run Stockfish": {Stockfish: filepath.Join(t.TempDir(), "missing")},
	} {
		config.Log = slog.New(slog.DiscardHandler)
		if _, _, err := actors.Start(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
