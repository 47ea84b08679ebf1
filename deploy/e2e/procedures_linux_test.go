package e2e

import (
	encoding "encoding/binary"
	"fmt"
	"io"
	"net"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/net/dns/dnsmessage"
)

// operator types the manual's commands on the machines of a sandbox, with a game going on.
type operator struct {
	*sandbox
	a, b, c *machine
	game    *blitz
}

func TestProcedures(t *testing.T) {
	t.Parallel()
	inSandbox(t, func(s *sandbox) {
		misleadingDNS(t)
		o := &operator{sandbox: s, a: s.machine("a"), b: s.machine("b"), c: s.machine("c")}
		o.found()
		steps := []func(){o.restart, o.rotate, o.inspect}
		if *trials {
			steps = append(steps, o.addDrainAndRetire, o.loseADisk, o.loseAllProcesses, o.loseTwoNodes, o.loseEverything)
		}
		for _, step := range steps {
			step()
			o.move()
			o.game.verify(t, "https://a.example.com")
		}
	})
}

// misleadingDNS gives every name an address where nothing is, as a public zone may for machines that
// know each other by /etc/hosts.
func misleadingDNS(t *testing.T) {
	listener, err := net.Listen("tcp", hub+":53")
	check(t, err)
	t.Cleanup(func() { listener.Close() })
	answer := func(conn net.Conn) {
		defer conn.Close()
		var size uint16
		var m dnsmessage.Message
		_ = encoding.Read(conn, encoding.BigEndian, &size) // With none, nothing unpacks.
		if query, _ := io.ReadAll(io.LimitReader(conn, int64(size))); m.Unpack(query) != nil || len(m.Questions) == 0 {
			return
		}
		m.Response, m.Answers = true, []dnsmessage.Resource{{
			Header: dnsmessage.ResourceHeader{Name: m.Questions[0].Name, Class: dnsmessage.ClassINET},
			Body:   &dnsmessage.AResource{A: [4]byte{10, 77, 0, 250}},
		}}
		reply, _ := m.Pack()
		_, _ = conn.Write(append(encoding.BigEndian.AppendUint16(nil, uint16(len(reply))), reply...))
	}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go answer(conn)
		}
	}()
}

func (o *operator) serve(machines ...*machine) {
	for _, m := range machines {
		m.start(serveCommand(m, "security.md"))
	}
	awaitReady(o.t, "https", machines...)
}

// do runs a command of the manual on the first machine, with words replaced in pairs.
func (o *operator) do(page, begins string, replace ...string) string {
	o.t.Helper()
	command := strings.NewReplacer(replace...).Replace(manual(o.t, page, begins))
	return o.a.run(manual(o.t, "security.md", "export ROOKERY_ADMIN") + "\n" + command)
}

func (o *operator) move() {
	o.t.Helper()
	_, err := o.game.move(o.t.Context())
	check(o.t, err)
}

// shows waits until `rookery status` lists these nodes as up, and no other.
func (o *operator) shows(names string) {
	o.t.Helper()
	eventually(o.t, func() error {
		status := o.do("operating.md", "rookery status --admin-token-file")
		for _, name := range "abcd" {
			line := regexp.MustCompile(fmt.Sprintf(`(?m)^[0-9a-f]{16} .* %c\.example\.com:7070.*$`, name)).FindAllString(status, -1)
			if wanted := strings.ContainsRune(names, name); wanted != (line != nil) || wanted && (len(line) > 1 || !strings.Contains(line[0], " up")) {
				return fmt.Errorf("the nodes should be %s:\n%s", names, status)
			}
		}
		return nil
	})
}

func (o *operator) found() {
	o.serve(o.a, o.b, o.c)
	o.shows("abc")
	o.game = newBlitz(o.t, "https://a.example.com")
	o.move()
	o.move()
}

func (o *operator) restart() {
	for _, m := range []*machine{o.a, o.b, o.c} {
		m.stop()
		o.move()
		o.serve(m)
	}
}

func (o *operator) rotate() {
	const first, next = "the test's own first secret\n", "the test's own second secret\n"
	for round, secrets := range []string{next + first, next} {
		for _, m := range []*machine{o.a, o.b, o.c, o.machine("d")} {
			write(o.t, m.root+"/etc/rookery/secret.new", secrets)
			check(o.t, os.Rename(m.root+"/etc/rookery/secret.new", m.root+"/etc/rookery/secret"))
		}
		for _, m := range []*machine{o.a, o.b, o.c} {
			eventually(o.t, func() error {
				if strings.Count(m.log(), manual(o.t, "security.md", "took up")) <= round {
					return fmt.Errorf("%s has not taken up the secret", m.name)
				}
				return nil
			})
		}
	}
	o.do("operating.md", "rookery admin rotate-key")
}

func (o *operator) inspect() {
	o.do("operating.md", "rookery audit")
	o.do("operating.md", "rookery verify")
	write(o.t, o.a.root+"/var/puzzles.csv", "PuzzleId,FEN,Moves,Rating\nfool,rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2,g2g4 d8h4,600\n")
	o.do("operating.md", "rookery puzzles import", "FILE", "/var/puzzles.csv")
}

func (o *operator) addDrainAndRetire() {
	d := o.machine("d")
	o.serve(d)
	o.shows("abcd")
	o.do("operating.md", "rookery drain NODE", "NODE", "b.example.com:7070")
	o.move()
	o.do("operating.md", "rookery drain --undo", "NODE", "b.example.com:7070")
	o.do("operating.md", "rookery remove NODE", "NODE", "d.example.com:7070")
	check(o.t, d.wait())
	o.shows("abc")
}

func (o *operator) wipe(machines ...*machine) {
	for _, m := range machines {
		m.kill()
		check(o.t, os.RemoveAll(m.root+"/var/lib/rookery"))
	}
}

func (o *operator) loseADisk() {
	o.wipe(o.c)
	o.move()
	o.serve(o.c)
	o.shows("abc")
}

func (o *operator) loseAllProcesses() {
	for _, m := range []*machine{o.a, o.b, o.c} {
		m.kill()
	}
	o.serve(o.a, o.b, o.c)
}

func (o *operator) loseTwoNodes() {
	o.do("operating.md", "rookery verify") // It waits until the survivor has every move.
	o.wipe(o.b, o.c)
	o.a.stop()
	o.do("backup.md", "rookery backup --salvage")
	o.restore("salvaged.backup")
}

func (o *operator) loseEverything() {
	o.do("operating.md", "rookery backup FILE", "FILE", "rookery.backup")
	o.do("backup.md", "rookery backup --verify")
	o.restore("rookery.backup")
}

func (o *operator) restore(archive string) {
	o.wipe(o.a, o.b, o.c)
	o.do("backup.md", "rookery restore --data /", "rookery.backup", archive)
	o.serve(o.b, o.c, o.a)
	o.do("backup.md", "rookery audit")
}
