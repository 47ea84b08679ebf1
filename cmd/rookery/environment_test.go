package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// inEnvironment returns the settings that some variables give `serve`, and what was logged.
func inEnvironment(t *testing.T, variables map[string]string) (*settings, string) {
	for name, value := range variables {
		t.Setenv(name, value)
	}
	var log strings.Builder
	s, cmd := new(settings), &cobra.Command{Use: "node", PreRunE: fromEnvironment}
	s.bind(cmd)
	cmd.SetErr(&log)
	rootCommand().AddCommand(cmd)
	if err := fromEnvironment(cmd, nil); err != nil {
		t.Fatal(err)
	}
	if err := s.check(); err != nil {
		t.Fatal(err)
	}
	return s, log.String()
}

func TestVariablesAsPeopleWriteThem(t *testing.T) {
	s, log := inEnvironment(t, map[string]string{
		"ROOKERY_JOIN": "a:7070, b:7070", "ROOKERY_ORIGIN": "https://a.example/, b.example:443", "ROOKERY_PUBLIC_URL": "https://Play.example:443/",
		"ROOKERY_COUNTRIES": "UK, pl", "ROOKERY_COUNTRY_HEADER": `"CF-IPCountry" `, "ROOKERY_TRUSTED_PROXIES": "10.0.0.0/8 ::1",
		"ROOKERY_ADVERTISE": "c:7070 ", "ROOKERY_ZONE": "'west'", "ROOKERY_EXPECT": `"3"`, "ROOKERY_SECRET": `"as it is"`,
	})
	got := fmt.Sprintf("%q", []any{s.cluster.Join, s.gateway.Origins, s.cluster.URL, s.gateway.Proxies, s.cluster.Advertise, s.cluster.Zone, s.trust.secret})
	want := `[["a:7070" "b:7070"] ["https://a.example" "https://b.example"] "wss://play.example/ws" {["10.0.0.0/8" "::1"] "CF-IPCountry" ["GB" "PL"]} "c:7070" "west" "\"as it is\""]`
	if got != want || s.cluster.Expect != 3 || log != "" {
		t.Errorf("got %s, want %s; the log has %q", got, want, log)
	}
}

func TestWhatIsUnknownIsWarnedOf(t *testing.T) {
	_, log := inEnvironment(t, map[string]string{
		"ROOKERY_SECERT": "hunter2", "rookery_join": "a:1", "ROOKERY_PORT": "8080",
		"ROOKERY_COUNTRIES": "EN,FR", "ROOKERY_COUNTRY_HEADER": "X", "ROOKERY_TRUSTED_PROXIES": "::1",
		"ROOKERY_ADMIN_CA": "of another command", "ROOKERY_SERVICE_HOST": "10.0.0.1", "ROOKERY_SERVICE_PORT_HTTP": "80",
		"ROOKERY_PEERS_PORT": "tcp://10.0.0.1:7070", "ROOKERY_PORT_8080_TCP_ADDR": "10.0.0.1",
	})
	wants := []string{"variable=ROOKERY_SECERT perhaps=ROOKERY_SECRET\n", "variable=rookery_join perhaps=", "variable=ROOKERY_PORT", `--countries why="EN is`}
	for _, want := range wants {
		if !strings.Contains(log, want) || strings.Count(log, "\n") != len(wants) || strings.Contains(log, "hunter2") {
			t.Fatalf("want %q among %d lines of:\n%s", want, len(wants), log)
		}
	}
}
