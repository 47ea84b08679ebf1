package e2e

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"example.com/rookery/games/gamestest"
)

const (
	site     = "https://play.example.com"
	maxStall = 2 * time.Second
	// maxOvercharge allows for the trips through the proxy on a busy machine. It is well under an election.
	maxOvercharge = 250 * time.Millisecond
)

// The proxies' own test is not parallel, so that nothing else adds to a stall.
func TestProxies(t *testing.T) {
	const nginx = "nginx -c /etc/proxy -e stderr -g 'daemon off;'"
	// A configuration of ours must not need the nodes' cooldown.
	const unhelped = " --proxy-cooldown 0"
	untuned := regexp.MustCompile(` max_fails=0|proxy_next_upstream .*`).ReplaceAllString(read(t, "proxies/nginx.conf"), "")
	for _, p := range []struct {
		name, command, config, flags string
		visitors                     bool
	}{
		{"nginx", nginx, read(t, "proxies/nginx.conf"), unhelped, true},
		{"haproxy", "haproxy -db -f /etc/proxy", read(t, "proxies/haproxy.cfg"), unhelped, true},
		{"caddy", "caddy run --adapter caddyfile --config /etc/proxy", "{\n\tadmin off\n\tauto_https off\n}\n" + read(t, "proxies/Caddyfile"), unhelped, true},
		// With players alone, nginx must never find a port closed. Visitors do, and the cooldown must make up for it.
		{"untuned-nginx", nginx, untuned, unhelped, false},
		{"untuned-nginx-with-visitors", nginx, untuned, "", true},
	} {
		t.Run(p.name, func(t *testing.T) {
			if p.name != "nginx" && !*trials {
				t.Skip("`make deploy-trials` runs this")
			}
			gamestest.Program(t, strings.Fields(p.command)[0])
			inSandbox(t, func(s *sandbox) {
				proxy := s.machine("play")
				write(t, proxy.root+"/etc/proxy", p.config)
				passesRequestsOn(proxy, p.command)
				playsThroughRestarts(s, p.command, p.flags, p.visitors)
			})
		})
	}
}

// passesRequestsOn puts a stand-in for the nodes behind the proxy. It answers with one line, and then stays silent.
func passesRequestsOn(proxy *machine, command string) {
	t := proxy.t
	listener, err := net.Listen("tcp", hub+":8080")
	check(t, err)
	standIn := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if size, _ := io.Copy(io.Discard, r.Body); strings.HasPrefix(r.URL.Path, "/api/") {
			w.Header().Set("Content-Type", "application/x-ndjson")
			fmt.Fprintln(w, r.Host, r.Header.Values("X-Forwarded-For"), r.Header.Get("Authorization"), size)
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		}
	})}
	go func() { _ = standIn.Serve(listener) }() // Close ends it.
	write(t, proxy.root+"/etc/hosts", hub+" a.example.com b.example.com c.example.com\n")
	proxy.start(command)
	eventually(t, func() error { _, err := fetch(site); return err })

	request, err := http.NewRequestWithContext(deadline(t), http.MethodPost, site+"/api/stream", bytes.NewReader(make([]byte, 1<<20)))
	check(t, err)
	request.Header.Set("X-Forwarded-For", "192.0.2.1")
	request.Header.Set("Authorization", "Bearer token")
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	if line, err := bufio.NewReader(response.Body).ReadString('\n'); line != "play.example.com ["+hub+"] Bearer token 1048576\n" {
		t.Errorf("a stream began with %q: %v", line, err)
	}
	check(t, errors.Join(response.Body.Close(), standIn.Close()))
	check(t, proxy.server.Process.Signal(syscall.SIGTERM))
	_ = proxy.wait() // HAProxy dies of the signal.
	write(t, proxy.root+"/etc/hosts", hosts)
}

func playsThroughRestarts(s *sandbox, command, flags string, visitors bool) {
	t, nodes := s.t, []*machine{s.machine("a"), s.machine("b"), s.machine("c")}
	serve := func(n *machine) { n.start(serveCommand(n, "proxies.md") + flags) }
	for _, n := range nodes {
		serve(n)
	}
	awaitReady(t, "http", nodes...)
	s.machine("play").start(command)

	script() // Making it must not count as a stall.
	var (
		tables  []*blitz
		playing sync.WaitGroup
		stop    atomic.Bool
	)
	finish := func() { stop.Store(true); playing.Wait() }
	defer finish()
	for range 12 {
		b := newBlitz(t, site)
		tables = append(tables, b)
		playing.Go(func() {
			if err := b.play(t.Context(), &stop); err != nil {
				t.Error(err)
			}
		})
	}
	playing.Go(func() {
		visitor := &http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true}}
		for ; visitors && !stop.Load(); time.Sleep(50 * time.Millisecond) {
			if response, err := visitor.Get(site + "/healthz"); err == nil {
				response.Body.Close()
			}
		}
	})
	// flows waits until both players at every table have moved again.
	flows := func() {
		var wanted []uint32
		for _, b := range tables {
			wanted = append(wanted, b.plies.Load()+3)
		}
		for i, b := range tables {
			eventually(t, func() error {
				if b.plies.Load() < wanted[i] {
					return fmt.Errorf("table %s has stopped", b.id)
				}
				return nil
			})
		}
	}
	flows()
	// As the manual says, with no pause.
	for _, n := range nodes {
		n.stop()
		serve(n)
		awaitReady(t, "http", n)
	}
	flows()
	if metrics, err := fetch("http://a.example.com:9080/metrics"); err != nil || !regexp.MustCompile(`(?m)^rookery_sockets [1-9]`).MatchString(metrics) {
		t.Fatalf("the node that is to be killed has no players: %v", err)
	}
	nodes[0].kill()
	flows()
	finish()

	var moves uint32
	var stall, overcharge time.Duration
	for _, b := range tables {
		b.verify(t, site)
		moves, stall, overcharge = moves+b.plies.Load(), max(stall, b.stall), max(overcharge, b.overcharge)
	}
	t.Logf("%d moves; longest stall %v; most charged beyond thinking %v", moves, stall.Round(time.Millisecond), overcharge.Round(time.Millisecond))
	if stall >= maxStall || overcharge >= maxOvercharge {
		t.Errorf("the limits are %v and %v", maxStall, maxOvercharge)
	}
}
