package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var update = flag.Bool("update", false, "rewrite docs/settings.md")

const (
	settingsPage = "../../docs/settings.md"
	rewrite      = "go test ./cmd/rookery -run TestSettingsPage -update"
	preface      = `<!-- Written from the flags by: ` + rewrite + ` -->
# Settings

This page lists the flags of 'rookery serve'. You can also give each flag as a variable, so that
'--public-url' becomes 'ROOKERY_PUBLIC_URL'. A node refuses to start if a value is out of range.

- Write a time such as '1m30s'. The largest unit is the hour.
- Separate the values of a list with commas or spaces.
- You can copy an origin or a URL from the address bar of a browser, with its 'https://'.
- Quotes and spaces around a value are dropped, except in secrets and file names.
- A node warns of a 'ROOKERY_' variable that is not a setting, unless Kubernetes added it for a service.
- A node warns of an unknown code in '--countries'. It reads 'UK' as 'GB'.
- If a node refuses a WebSocket, for example because of its origin, the log says why.

Give every node the same settings for play, and change them with a rolling restart. A change never
alters past results. A Turbo Live room or a tournament keeps the settings with which it was created. A
table keeps its number of draw offers, its time for a first move and its time for an absence. All other
settings, such as how long things are kept, apply at once.

Some things have no setting: the rules of the games, the Swiss system, prices, prize shares, levels, the
boundaries between the speeds, and the draw after 2,000 actions.

When a node has less free space than '--min-free-disk', it answers 'DISK_FULL' to new tables, seeks,
challenges, rematches, rooms and tournaments, and to entries to tournaments and paid rooms. Running games
and events go on, and the schedules still open empty events. Games can still start at other nodes, and the
full node stores its replicas of them. Once the quorum of a shard depends on a full disk, every node refuses.
`
)

var (
	flagName  = regexp.MustCompile(`--[a-z][a-z-]*`)
	idleUnits = strings.NewReplacer("h0m0s", "h", "m0s", "m")
)

func TestSettingsPage(t *testing.T) {
	var page strings.Builder
	page.WriteString(strings.ReplaceAll(preface, "'", "`"))
	for _, area := range areas {
		fmt.Fprintf(&page, "\n## %s\n\n| flag | default | sets |\n|---|---|---|\n", area.title)
		new(settings).flagsOf(area.bind).VisitAll(func(f *pflag.Flag) {
			_, usage := pflag.UnquoteUsage(f)
			usage = strings.NewReplacer("*", `\*`, "|", `\|`).Replace(flagName.ReplaceAllString(usage, "`$0`"))
			value := "`" + idleUnits.Replace(f.DefValue) + "`"
			if f.DefValue == "" || strings.Contains(usage, "(default") {
				value = ""
			}
			fmt.Fprintf(&page, "| `--%s` | %s | %s |\n", f.Name, value, usage)
		})
	}
	if *update {
		if err := os.WriteFile(settingsPage, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if written, err := os.ReadFile(settingsPage); err != nil || strings.ReplaceAll(string(written), "\r\n", "\n") != page.String() {
		t.Fatalf("docs/settings.md is not current (%v); run `%s`", err, rewrite)
	}
}

func parse(args ...string) (*settings, error) {
	s, cmd := new(settings), new(cobra.Command)
	s.bind(cmd)
	if err := cmd.ParseFlags(args); err != nil {
		return nil, err
	}
	return s, s.check()
}

func TestHelpShowsEveryFlagUnderAnArea(t *testing.T) {
	cmd := serveCommand()
	help := cmd.UsageString()
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if !strings.Contains(help, " --"+f.Name+" ") {
			t.Errorf("--%s is in no area", f.Name)
		}
	})
}

func TestBadSettingsAreRefusedByName(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"blank": " \n", "two": "one\ntwo\n"} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, args := range []string{
		"--min-free-disk 5", "--min-free-disk -1GiB", "--min-free-disk 99999999999TiB",
		"--draw-offers 0", "--draw-offers 101", "--absence-time 0s", "--keep-cancelled -1h", "--winnings-cap 0", "--seek-range 0",
		"--room-xp 1,2,3", "--room-xp 1,2,3,4,5,x", "--room-xp 0,0,0,0,0,0", "--room-draw-xp 101",
		"--rating-tau NaN", "--provisional-deviation 350", "--rating-period 0s",
		"--arena-draw-points 3", "--arena-wave 0s", "--decider-time 101", "--keep-tournaments 1s",
		"--turbo-vote-times 5s", "--turbo-vote-times 5s,5s,5s,2m,5s", "--turbo-vote-times 5s,5s,5s,5s,500ms",
		"--turbo-margin 101", "--turbo-check-every 0", "--turbo-first-check 9", "--turbo-daily-matches 256",
		"--secret-file missing", "--secret-file blank", "--secret-file two --secret too",
		"--admin-token-file blank", "--admin-token-file two", "--admin-token-file two --admin-token too",
		"--public-url example.com", "--public-url https://example.com/chess", "--proxy-cooldown -1s", "--origin https://", "--countries Britain", "--country-header a,b",
		"--tls-cert two", "--tls-key two", "--admin-tls-cert two --admin-tls-key two",
	} {
		words := strings.Fields(args)
		if _, err := parse(words...); err == nil || !strings.Contains(err.Error(), words[0]) {
			t.Errorf("%s: got %v", args, err)
		}
	}
}

func TestSettingsReachTheirConfigs(t *testing.T) {
	s, err := parse(strings.Fields("--min-free-disk 2GB --room-xp 1,2,3,4,5,6 --turbo-vote-times 1s,2s,3s,4s,5s --draw-offers 9 --arena-draw-points 0")...)
	if err != nil {
		t.Fatal(err)
	}
	a := s.actors
	got := fmt.Sprint(s.cluster.MinFreeDisk, a.Players.RoomXP, a.Turbo.VoteTimes, a.Tables.DrawOffers, a.Tournaments.DrawPoints)
	if want := "2000000000 [1 2 3 4 5 6] [1s 2s 3s 4s 5s] 9 0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSecretsAreReadAsEditorsSaveThem(t *testing.T) {
	file := filepath.Join(t.TempDir(), "secret")
	for name, text := range map[string]string{
		"no last newline": "new\nold",
		"Windows":         "\ufeffnew \r\n\r\nold\r\n",
		"UTF-16":          "\xff\xfen\x00e\x00w\x00\n\x00o\x00l\x00d\x00",
	} {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if lines, err := readLines("--secret-file", file); err != nil || fmt.Sprintf("%q", lines) != `["new" "old"]` {
			t.Errorf("%s: got %q, %v", name, lines, err)
		}
	}
}
