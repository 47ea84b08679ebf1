package cluster

import (
	"io/fs"
	"log/slog"
	"maps"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/internal/network"
)

// greeter stands in for a node of a cluster, as far as the greeting.
func greeter(t *testing.T, cluster string, version uint32) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	p, _ := port.New(network.OS{}, nil, func() port.Greeting { return port.Greeting{Cluster: cluster, Version: version} })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_, _, _ = p.Accept(conn)
			conn.Close()
		}
	}()
	return listener.Addr().String()
}

func TestAnAdvertisedLoopbackIsPointedOut(t *testing.T) {
	for addresses, want := range map[[2]string]bool{
		{":7070", "127.0.1.1:7070"}: true, {"192.0.2.1:7070", "localhost:7070"}: true,
		{":7070", "192.0.2.1:7070"}: false, {"127.0.0.1:7070", "localhost:7070"}: false,
	} {
		var log strings.Builder
		c := Config{Listen: addresses[0], Advertise: addresses[1], Secrets: []string{"a secret"}, Shards: 1, Log: slog.New(slog.NewTextHandler(&log, nil))}
		if must(t, c.complete()); strings.Contains(log.String(), "resolves to loopback") != want {
			t.Errorf("with %v the log says %q", addresses, &log)
		}
	}
}

func TestWhatDoesNotBelongIsRefusedUntouched(t *testing.T) {
	const format = "rookery data format 1\n"
	ours := map[string]string{"FORMAT": format, "CLUSTER": "cluster ours\nversion 1\n"}
	stranger, sibling, ahead := greeter(t, "theirs", 1), greeter(t, "ours", 1), greeter(t, "ours", Version+1)
	for name, c := range map[string]struct {
		files   map[string]string
		join    []string
		refusal string
	}{
		"a later format":           {map[string]string{"FORMAT": "rookery data format 99\n"}, nil, "data format 99"},
		"a later version":          {map[string]string{"FORMAT": format, "CLUSTER": "cluster ours\nversion 99\n"}, nil, "version 99"},
		"another program's":        {map[string]string{"PG_VERSION": "16"}, nil, `"PG_VERSION" but no FORMAT`},
		"half a restore":           {map[string]string{"RESTORING": format}, nil, "restore again"},
		"another cluster's":        {ours, []string{stranger}, "belongs to cluster ours"},
		"left behind by an update": {ours, []string{ahead}, "run a later release"},
		"empty, but too old":       {nil, []string{ahead}, "run a later release"},
		"one stray seed":           {ours, []string{stranger, sibling}, ""},
		"a fresh volume":           {map[string]string{"lost+found": ""}, []string{sibling}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			config := Config{
				Dir: t.TempDir(), Listen: "127.0.0.1:1", Join: c.join, Shards: 1, Actors: noActors{}, Log: slog.New(slog.DiscardHandler),
			}
			for name, text := range c.files {
				if err := os.WriteFile(filepath.Join(config.Dir, name), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if c.refusal == "" {
				must(t, config.complete())
				if _, err := config.preflight(t.Context()); err != nil {
					t.Error(err)
				}
			} else if _, err := Start(config); err == nil || !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("got %v, want %q", err, c.refusal)
			}
			left := map[string]string{}
			entries, err := os.ReadDir(config.Dir)
			for _, entry := range entries {
				text, _ := fs.ReadFile(os.DirFS(config.Dir), entry.Name())
				left[entry.Name()] = string(text)
			}
			if err != nil || !maps.Equal(left, c.files) {
				t.Errorf("the directory became %v: %v", left, err)
			}
		})
	}
}
