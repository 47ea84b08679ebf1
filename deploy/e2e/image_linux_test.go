package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/rookery/games/gamestest"
	"example.com/rookery/gateway/client"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestBothImagesRunAlike(t *testing.T) {
	settings := regexp.MustCompile(`(?m)^(USER|ENV|VOLUME|EXPOSE|ENTRYPOINT|CMD) .*`)
	built, assembled := settings.FindAllString(lastStage(t, "Dockerfile"), -1), settings.FindAllString(lastStage(t, "image/Dockerfile"), -1)
	if !slices.Equal(built, assembled) {
		t.Errorf("one has %q, and the other %q", built, assembled)
	}
}

// TestImage runs the image's command with the image's files as its root, read-only but for the volume.
func TestImage(t *testing.T) {
	t.Parallel()
	for _, program := range []string{"stockfish", "dpkg-query"} {
		gamestest.Program(t, program)
	}
	webStockfish, err := filepath.Abs("../../bin/web-stockfish")
	check(t, err)
	if _, err := os.Stat(webStockfish); err != nil && os.Getenv("CI") != "true" {
		t.Skip("skipped for want of `make stockfish`")
	}
	inSandbox(t, func(s *sandbox) {
		m, r := s.machine("a"), image(t, "", nil)
		root := unpackImage(t, webStockfish)
		var env []string
		for name, value := range r.env {
			env = append(env, name+"="+value)
		}
		user, group, _ := strings.Cut(directive(t, lastStage(t, "image/Dockerfile"), "USER "), ":")
		// A container engine adds /proc and /dev.
		m.start(fmt.Sprintf(`sh -ec 'cd %[1]s; mkdir proc dev; mount --bind . .; cd %[1]s; mount --rbind /proc proc; mount --rbind /dev dev
			mount -t tmpfs volume .%[2]s; mount -o remount,bind,ro .
			exec env -i %[3]s %[4]s --map-user=%[5]s --map-group=%[6]s --root=. %[7]s'`,
			root, r.volume, strings.Join(env, " "), gamestest.Program(t, "unshare"), user, group, strings.Join(r.command, " ")))

		player, err := client.Dial(deadline(t), []string{"http://a.example.com:8080"}, client.Options{Pinned: true})
		check(t, err)
		defer player.Close()
		var seated pb.Seated
		seats := []*pb.Sitter{{Computer: &pb.Computer{Level: pb.Level_LEVEL_STOCKFISH, Elo: 1500}}, {Me: true}}
		check(t, player.Call(deadline(t), &pb.CreateTable{Setup: &pb.Setup{}, Seats: seats}, &seated))
		eventually(t, func() error {
			stream, err := player.Watch(deadline(t), "table/"+seated.Table)
			check(t, err)
			defer stream.Close()
			event, err := stream.Next(deadline(t))
			check(t, err)
			if table := event.Body.(*pb.Table); len(table.Plies) == 0 || !strings.HasPrefix(table.Seats[0].Engine, "Stockfish") {
				return fmt.Errorf("Stockfish has not moved: %v", table.Seats)
			}
			return nil
		})
		if page, err := fetch("http://a.example.com:8080/"); !strings.Contains(page, "<title>") || !strings.Contains(m.log(), "web_stockfish=true") {
			t.Errorf("it lacks the page, or Stockfish for browsers: %v", err)
		}
		m.stop()
	})
}

// unpackImage assembles the image from the program under test, and does what its Dockerfile says.
func unpackImage(t *testing.T, webStockfish string) (root string) {
	release, folder, root := t.TempDir(), filepath.Join(t.TempDir(), "image"), t.TempDir()
	check(t, os.Symlink(binary, release+"/rookery"))
	check(t, os.Symlink(webStockfish, release+"/web-stockfish"))
	write(t, release+"/LICENSE", read(t, "../LICENSE"))
	write(t, release+"/NOTICES", "")
	if out, err := exec.Command("../image/assemble", release, folder).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	dockerfile, err := os.ReadFile(folder + "/Dockerfile")
	check(t, err)
	if directive(t, string(dockerfile), "FROM ") != "scratch" || directives(string(dockerfile), "RUN ") != nil {
		t.Fatal("the image would need more than its folder")
	}
	for _, line := range directives(string(dockerfile), "COPY ") {
		words := strings.Fields(line)
		check(t, os.CopyFS(root+words[len(words)-1], os.DirFS(filepath.Join(folder, words[len(words)-2]))))
	}
	// The sandbox's one user owns every file, so the image's own user is judged by the modes.
	check(t, filepath.Walk(folder, func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode()&0o007 != info.Mode()>>6&0o005 {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
		return err
	}))
	return root
}
