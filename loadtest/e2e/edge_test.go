//go:build unix

package e2e

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"example.com/rookery/loadtest/local"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// typist speaks JSON as a stranger would from the manual, with no generated code.
type typist struct {
	*websocket.Conn
	t *testing.T
}

func newTypist(t *testing.T, n *local.Node) typist {
	t.Helper()
	conn, _, err := websocket.Dial(deadline(t), n.URL(), &websocket.DialOptions{Subprotocols: []string{"rookery.v1.json"}})
	check(t, err)
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return typist{conn, t}
}

func (c typist) send(format string, args ...any) {
	c.t.Helper()
	check(c.t, c.Write(deadline(c.t), websocket.MessageText, fmt.Appendf(nil, format, args...)))
}

// says reads the next frame, which must match, and returns the pattern's last group.
func (c typist) says(pattern string) string {
	c.t.Helper()
	_, frame, err := c.Read(deadline(c.t))
	check(c.t, err)
	found := regexp.MustCompile(pattern).FindStringSubmatch(strings.NewReplacer(`, "`, `,"`).Replace(string(frame)))
	if found == nil {
		c.t.Fatalf("got %s, want %s", frame, pattern)
	}
	return found[len(found)-1]
}

func (c typist) greeted() typist {
	c.t.Helper()
	c.send(`{"id":1,"hello":{}}`)
	c.says(`"welcome"`)
	return c
}

func (c typist) closedWith(want websocket.StatusCode) {
	c.t.Helper()
	for ctx := deadline(c.t); ; {
		if _, _, err := c.Read(ctx); err != nil {
			if websocket.CloseStatus(err) != want || ctx.Err() != nil {
				c.t.Fatalf("the socket ended with %v, want %v", err, want)
			}
			return
		}
	}
}

func TestEdge(t *testing.T) {
	c := newCluster(t, 1, "--max-watches", "2", "--origin", "*.example.com", "--request-rate", "50")
	for name, test := range map[string]func(*testing.T, *local.Node){
		"bad requests change nothing": badRequests,
		"bad binary frames":           badBinaryFrames,
		"an oversized frame":          oversizedFrame,
		"eager frames":                eagerFrames,
		"a flood":                     flood,
		"too many watches":            tooManyWatches,
		"handshakes":                  handshakes,
		"a client that stops reading": stalledReader,
	} {
		t.Run(name, func(t *testing.T) { test(t, c.Nodes()[0]) })
	}
}

func badRequests(t *testing.T, n *local.Node) {
	g := newGame(t, only(t, n), only(t, n), time.Hour)
	white := newTypist(t, n)
	for i, c := range []struct{ request, reply string }{
		{`hello`, `^{"reply":{"error":{"code":"CODE_MALFORMED"`},
		{`{"id":ID}`, `"id":"ID","error":{"code":"CODE_MALFORMED","message":"the request has no call`},
		{`{"ping":{}}`, `CODE_MALFORMED.*no id`},
		{`{"id":ID,"mvoe":{}}`, `"id":"ID".*CODE_MALFORMED.*mvoe`},
		{`{"id":ID,"move":{"table":"TABLE","action":"e2e4"}}`, `CODE_UNAUTHENTICATED`},
		{`{"id":ID,"hello":{"token":"g1.` + g.players[0].Player() + `.forged"}}`, `CODE_UNAUTHENTICATED`},
		{`{"id":ID,"hello":{"token":"` + g.players[0].Token() + `"}}`, `"welcome"`},
		{`{"id":ID,"move":{"table":"TABLE","action":"e2e5"}}`, `CODE_ILLEGAL_MOVE`},
		{`{"id":ID,"move":{"table":"TABLE","action":"<b>\u0000"}}`, `CODE_ILLEGAL_MOVE|CODE_INVALID`},
		{`{"id":ID,"move":{"table":"TABLE","ply":7,"action":"e2e4"}}`, `CODE_STALE`},
		{`{"id":ID,"move":{"table":"TABLE","action":"e7e5","seat":1}}`, `CODE_NOT_SEATED`},
		{`{"id":ID,"move":{"table":"nowhere","action":"e2e4"}}`, `CODE_NOT_FOUND`},
		{`{"id":ID,"move":{"action":"e2e4"}}`, `CODE_INVALID.*names no table`},
		{`{"id":ID,"move":{"table":"` + strings.Repeat("x", 999) + `"}}`, `CODE_INVALID`},
		{`{"id":ID,"watch":{"stream":"table"}}`, `CODE_INVALID`},
		{`{"id":ID,"watch":{"stream":"cluster/directory"}}`, `CODE_NOT_FOUND`},
		{`{"id":ID,"vote":{"room":"nowhere","round":1,"move":"e2e4"}}`, `CODE_NOT_FOUND`},
	} {
		fill := strings.NewReplacer(`:ID`, fmt.Sprint(":", i+1), `"ID"`, fmt.Sprintf(`"%d"`, i+1), "TABLE", g.table).Replace
		white.send("%s", fill(c.request))
		white.says(fill(c.reply))
	}
	if err := g.players[1].Call(deadline(t), g.nextMove(), nil); rookeryv1.CodeOf(err) != rookeryv1.Code_CODE_NOT_YOUR_TURN {
		t.Errorf("Black's move for White got %v", err)
	}
	if err := only(t, n).Call(deadline(t), g.nextMove(), nil); rookeryv1.CodeOf(err) != rookeryv1.Code_CODE_NOT_SEATED {
		t.Errorf("a stranger's move got %v", err)
	}
	g.verify(t, only(t, n))
	g.play(t, 2)
}

func badBinaryFrames(t *testing.T, n *local.Node) {
	s := openSocket(t, n, &rookeryv1.Hello{})
	for kind, frame := range map[websocket.MessageType]string{websocket.MessageBinary: "\xff\xff\xff", websocket.MessageText: "{}"} {
		check(t, s.conn.Write(deadline(t), kind, []byte(frame)))
		if reply := next[*rookeryv1.Reply](t, s); reply.GetError().GetCode() != rookeryv1.Code_CODE_MALFORMED {
			t.Errorf("%q got %v", frame, reply)
		}
	}
	if s.ask(t, 2, &rookeryv1.Ping{}).GetPong() == nil {
		t.Error("the socket did not survive")
	}
}

// eagerFrames sends no frame whole and by itself, and the first before the handshake has been answered.
func eagerFrames(t *testing.T, n *local.Node) {
	frame := func(first byte, text string) string {
		return string([]byte{first, 0x80 | 126, byte(len(text) >> 8), byte(len(text)), 0, 0, 0, 0}) + text
	}
	request := func(id int, call string, padding int) string {
		return frame(0x81, fmt.Sprintf(`{"id":%d,"%s":{}%s}`, id, call, strings.Repeat(" ", padding)))
	}
	conn := lout{t, n}.send(n.Listen, handshake+request(1, "hello", 200))
	heard := bufio.NewReader(conn)
	says := func(words string) {
		t.Helper()
		for all := ""; !strings.Contains(strings.ReplaceAll(all, " ", ""), words); {
			next, err := heard.ReadByte()
			check(t, err)
			all += string(next)
		}
	}
	says("welcome")
	for _, step := range []struct{ send, answer string }{
		{"\x89\x84\x00\x00\x00\x00ping", "\x04ping"},
		{request(2, "ping", 4000) + request(3, "ping", 200)[:1], `"id":"2"`},
		{request(3, "ping", 200)[1:] + request(4, "ping", 200), `"id":"4"`},
	} {
		_, err := io.WriteString(conn, step.send)
		check(t, err)
		says(step.answer)
	}
}

func oversizedFrame(t *testing.T, n *local.Node) {
	c := newTypist(t, n).greeted()
	c.send(`{"id":2,"ping":{}%s}`, strings.Repeat(" ", 16<<10))
	c.says(`CODE_TOO_LARGE.*16384`)
	c.closedWith(websocket.StatusMessageTooBig)
}

func flood(t *testing.T, n *local.Node) {
	c, ctx := newTypist(t, n).greeted(), deadline(t)
	go func() {
		for id := range 100_000 {
			if c.Write(ctx, websocket.MessageText, fmt.Appendf(nil, `{"id":%d,"ping":{}}`, id+2)) != nil {
				return
			}
		}
	}()
	for limited := false; !limited; {
		limited = c.says(`"pong"|CODE_RATE_LIMITED.*"retry":true`) != `"pong"`
	}
	c.closedWith(websocket.StatusPolicyViolation)
}

func tooManyWatches(t *testing.T, n *local.Node) {
	player, c := only(t, n), newTypist(t, n).greeted()
	watch := func(id int, reply string) string {
		stream := newGame(t, player, player, time.Hour).stream()
		c.send(`{"id":%d,"watch":{"stream":%q}}`, id, stream)
		if c.says(reply) == "watching" {
			c.says(`"snapshot":true`)
		}
		return stream
	}
	first := watch(2, "watching")
	watch(3, "watching")
	watch(4, "CODE_LIMIT_REACHED")
	c.send(`{"id":5,"unwatch":{"stream":%q}}`, first)
	c.says(`^{"reply":{"id":"5"}}$`)
	watch(6, "watching")
}

func handshakes(t *testing.T, n *local.Node) {
	for _, c := range []struct {
		origin, protocol string
		status           int
	}{
		{"", "rookery.v1.json", http.StatusSwitchingProtocols},
		{"http://" + n.Listen, "rookery.v1.json", http.StatusSwitchingProtocols},
		{"https://play.example.com", "rookery.v1.proto", http.StatusSwitchingProtocols},
		{"https://example.org", "rookery.v1.json", http.StatusForbidden},
		{"", "rookery.v2.json", http.StatusBadRequest},
	} {
		options := &websocket.DialOptions{Subprotocols: []string{c.protocol}, HTTPHeader: http.Header{}}
		if c.origin != "" {
			options.HTTPHeader.Set("Origin", c.origin)
		}
		conn, response, err := websocket.Dial(deadline(t), n.URL(), options)
		if err == nil {
			_ = conn.CloseNow()
		}
		if response == nil || response.StatusCode != c.status {
			t.Errorf("%+v got %v", c, err)
		}
	}
}

// stalledReader asks for snapshots and reads none, until the kernel's buffers
// and then the gateway's are full. The game that it watches never waits for it.
func stalledReader(t *testing.T, n *local.Node) {
	g := newGame(t, only(t, n), only(t, n), time.Hour)
	g.play(t, 200)
	stream, stalled := g.watch(t, only(t, n)), newTypist(t, n).greeted()
	ctx := deadline(t)
	for id := 2; stalled.Write(ctx, websocket.MessageText, fmt.Appendf(nil, `{"id":%d,"watch":{"stream":%q}}`, id, g.stream())) == nil; id++ {
		if time.Sleep(20 * time.Millisecond); id%10 == 0 {
			g.play(t, 1)
			until(t, stream, atPly(g.acked.Load()))
		}
	}
	check(t, ctx.Err())
	if metric(t, n, `rookery_sockets_dropped_total{cause="behind"}`) != 1 {
		t.Error("the socket was not dropped for falling behind")
	}
	g.verify(t, only(t, n))
}

func TestAdminToken(t *testing.T) {
	const token = "correct horse battery staple"
	n := newCluster(t, 1, "--admin-token", token).Nodes()[0]
	if _, stderr, err := run(t, "status", "--admin", n.Admin, "--admin-token", "wrong"); err == nil || !strings.Contains(stderr, "token") {
		t.Errorf("a wrong token gave %v: %s", err, stderr)
	}
	if stdout, stderr, err := run(t, "status", "--admin", n.Admin, "--admin-token", token); err != nil || !strings.Contains(stdout, "ready") {
		t.Errorf("the right token gave %v: %s%s", err, stdout, stderr)
	}
}
