//go:build unix

package e2e

import (
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// recipe is what a deployment's files say about one node.
type recipe struct {
	host    string // by which other nodes know it
	command []string
	env     map[string]string
	volume  string            // the one folder that it may write
	secrets map[string]string // each file's secret, by name
	// fronts are the hosts that lead to it from outside, each to one of its addresses.
	fronts map[string]string
	// Readiness is the success of healthcheck and of each of probes.
	healthcheck []string
	probes      []string // as :port/path
	grace       time.Duration
}

// directives returns what follows a prefix on each line that has it.
func directives(text, prefix string) (values []string) {
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", " ")) {
		if value, found := strings.CutPrefix(line, prefix); found {
			values = append(values, strings.TrimSpace(value))
		}
	}
	return values
}

func directive(t *testing.T, text, prefix string) string {
	t.Helper()
	values := directives(text, prefix)
	if len(values) != 1 {
		t.Fatalf("%d lines begin with %q, not one", len(values), prefix)
	}
	return values[0]
}

func assign(env map[string]string, pairs []string) {
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		env[name] = value
	}
}

func lastStage(t *testing.T, dockerfile string) string {
	text := read(t, dockerfile)
	return text[strings.LastIndex(text, "\nFROM "):]
}

// image is a container of the Dockerfile, with these arguments or else its own.
func image(t *testing.T, host string, args []string) recipe {
	stage := lastStage(t, "image/Dockerfile")
	r := recipe{host: host, env: map[string]string{}, volume: directive(t, stage, "VOLUME "), secrets: map[string]string{}, fronts: map[string]string{}}
	assign(r.env, strings.Fields(directive(t, stage, "ENV ")))
	check(t, json.Unmarshal([]byte(directive(t, stage, "ENTRYPOINT ")), &r.command))
	if args == nil {
		check(t, json.Unmarshal([]byte(directive(t, stage, "CMD ")), &args))
	}
	r.command = append(r.command, args...)
	return r
}

func compose(t *testing.T) (recipes []recipe) {
	var file struct {
		Services map[string]struct {
			Command, Ports, Volumes, Secrets []string
			Environment                      map[string]string
			Healthcheck                      struct{ Test []string }
			Grace                            time.Duration `yaml:"stop_grace_period"`
		}
	}
	readYAML(t, "compose/compose.yaml", &file)
	for _, name := range slices.Sorted(maps.Keys(file.Services)) {
		service := file.Services[name]
		r := image(t, name, service.Command)
		maps.Copy(r.env, service.Environment)
		_, r.volume, _ = strings.Cut(service.Volumes[0], ":")
		for _, secret := range service.Secrets {
			r.secrets["/run/secrets/"+secret] = secret
		}
		for _, port := range service.Ports {
			last := strings.LastIndex(port, ":")
			r.fronts[port[:last]] = port[last:]
		}
		r.healthcheck, r.grace = service.Healthcheck.Test[1:], service.Grace
		recipes = append(recipes, r)
	}
	return recipes
}

// systemd gives each machine the settings file, with its own name where that says to.
func systemd(t *testing.T) (recipes []recipe) {
	unit := read(t, "systemd/rookery.service")
	own := regexp.MustCompile(`(?m)^(ROOKERY_(?:ADVERTISE|PUBLIC_URL)=.*)a\.example\.com`)
	for _, host := range []string{"a.example.com", "b.example.com", "c.example.com"} {
		r := recipe{
			host: host, volume: "/var/lib/" + directive(t, unit, "StateDirectory="), secrets: map[string]string{},
			fronts: map[string]string{host: "127.0.0.1:8080"}, probes: []string{":9080/readyz"},
		}
		r.env = map[string]string{"STATE_DIRECTORY": r.volume, "CREDENTIALS_DIRECTORY": "/run/credentials/rookery.service"}
		settings := own.ReplaceAllString(read(t, "systemd/rookery.env"), "${1}"+host)
		assign(r.env, regexp.MustCompile(`(?m)^\w+=.*`).FindAllString(settings, -1))
		for _, credential := range directives(unit, "LoadCredential=") {
			name, _, _ := strings.Cut(credential, ":")
			r.secrets[r.env["CREDENTIALS_DIRECTORY"]+"/"+name] = name
		}
		r.command = strings.Fields(os.Expand(directive(t, unit, "ExecStart="), func(name string) string { return r.env[name] }))
		var err error
		r.grace, err = time.ParseDuration(directive(t, unit, "TimeoutStopSec=") + "s")
		check(t, err)
		recipes = append(recipes, r)
	}
	return recipes
}
