//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func backupUnit(t *testing.T) recipe {
	unit := read(t, "systemd/rookery-backup.service")
	// Its default address is loopback, where a node's :9080 answers.
	r := recipe{volume: "/var/lib/" + directive(t, unit, "StateDirectory="), env: map[string]string{"ROOKERY_ADMIN": ":9080"}}
	credential, _, _ := strings.Cut(directive(t, unit, "LoadCredential="), ":")
	r.secrets = map[string]string{"/run/credentials/" + credential: credential}
	folders := map[string]string{"STATE_DIRECTORY": r.volume, "CREDENTIALS_DIRECTORY": "/run/credentials"}
	r.command = strings.Fields(os.Expand(directive(t, unit, "ExecStart="), func(name string) string { return folders[name] }))
	return r
}

func cronJob(t *testing.T) recipe {
	var job struct {
		Spec struct {
			Job struct {
				Spec struct {
					Template struct {
						Spec struct{ Containers []container }
					}
				}
			} `yaml:"jobTemplate"`
		}
	}
	var set statefulSet
	readYAML(t, "kubernetes/backup.yaml", &job)
	readYAML(t, "kubernetes/statefulset.yaml", &set)
	c := job.Spec.Job.Spec.Template.Spec.Containers[0]
	r := image(t, "", c.Args)
	clear(r.env) // The image's variables are those of `serve`.
	for i, arg := range r.command {
		r.command[i] = strings.Replace(arg, "="+set.Spec.Service+":", "=:", 1) // That service leads to any node.
	}
	r.volume, r.secrets[c.Mounts[1].Path+"/admin-token"] = c.Mounts[0].Path, "admin-token"
	return r
}

// backsUp runs a schedule's command against a node: first on an empty volume, and then on a full one.
func backsUp(t *testing.T, n *node, r recipe) {
	r.host = n.host
	job := stage(t, r)[0]
	job.network = n.network
	folder := job.root + r.volume
	run := func() []string {
		cmd := job.command(deadline(t), r.command...)
		cmd.Args[slices.Index(cmd.Args, r.volume)] = folder
		if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), "WARN") {
			t.Fatalf("%v: %v\n%s", r.command, err, out)
		}
		archives, err := filepath.Glob(folder + "/*")
		check(t, err)
		return archives
	}
	n.reports("rookery_last_backup_timestamp_seconds 0")
	series := regexp.MustCompile(`^(.*-)(\w+)\.backup$`)
	prefix := series.FindStringSubmatch(run()[0])[1]
	keep, err := strconv.Atoi(regexp.MustCompile(`--keep=(\d+)`).FindStringSubmatch(strings.Join(r.command, " "))[1])
	check(t, err)
	for year := range keep {
		write(t, fmt.Sprint(prefix, 1970+year, "0101T000000Z.backup"), "")
	}
	archives := run()
	if len(archives) != keep || strings.Contains(archives[0], "-19700101") {
		t.Fatalf("keeping %d left %q", keep, archives)
	}
	newest := archives[keep-1]
	if out, err := job.command(deadline(t), "rookery", "backup", "--verify", newest).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
	taken, err := time.Parse("20060102T150405Z", series.FindStringSubmatch(newest)[2])
	check(t, err)
	n.reports(fmt.Sprint("rookery_last_backup_timestamp_seconds ", float64(taken.Unix())))
}
