package port

import (
	"io"
	"net"
	"strings"
	"testing"

	"example.com/rookery/internal/network"
)

func TestGreeting(t *testing.T) {
	const secret, other = "0123456789abcdef", "fedcba9876543210"
	type end struct{ secret, cluster string }
	for name, c := range map[string]struct {
		caller, callee end
		refusal        string
	}{
		"no secret":           {end{"", "a"}, end{"", "a"}, ""},
		"the same secret":     {end{secret, "a"}, end{secret, "a"}, ""},
		"an empty node":       {end{secret, ""}, end{secret, "a"}, ""},
		"another cluster":     {end{secret, "b"}, end{secret, "a"}, `belongs to cluster "a"`},
		"another secret":      {end{other, "a"}, end{secret, "a"}, "secrets differ"},
		"the caller has both": {end{other + " " + secret, "a"}, end{secret, "a"}, ""},
		"the callee has both": {end{secret, "a"}, end{other + " " + secret, "a"}, ""},
		"both, in any order":  {end{secret + " " + other, "a"}, end{other + " " + secret, "a"}, ""},
		"a missing secret":    {end{"", "a"}, end{secret, "a"}, "--secret"},
		"a needless secret":   {end{secret, "a"}, end{"", "a"}, "--secret"},
	} {
		t.Run(name, func(t *testing.T) {
			open := func(node uint64, e end) *Port {
				p, err := New(network.OS{}, strings.Fields(e.secret), func() Greeting { return Greeting{Node: node, Cluster: e.cluster} })
				if err != nil {
					t.Fatal(err)
				}
				return p
			}
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				t.Fatal(err)
			}
			defer listener.Close()
			callee, admitted := open(2, c.callee), make(chan bool, 1)
			go func() {
				raw, err := listener.Accept()
				if err != nil {
					return
				}
				defer raw.Close()
				_, peer, err := callee.Accept(raw)
				admitted <- err == nil && peer.Node == 1 && peer.Purpose == Raft
			}()
			conn, peer, err := open(1, c.caller).Dial(t.Context(), listener.Addr().String(), Raft)
			if got := <-admitted; got != (c.refusal == "") {
				t.Errorf("admitted: %v", got)
			}
			switch {
			case c.refusal == "" && (err != nil || peer.Node != 2):
				t.Fatalf("got %+v, %v", peer, err)
			case c.refusal == "":
				conn.Close()
			case err == nil || !strings.Contains(err.Error(), c.refusal):
				t.Fatalf("got %v, want a refusal that says %q", err, c.refusal)
			}
		})
	}
}

func TestShortSecretIsRefused(t *testing.T) {
	if _, err := New(network.OS{}, []string{"hunter2"}, nil); err == nil {
		t.Fatal("it was accepted")
	}
}

func TestDroppingASecretEndsOnlyItsConnections(t *testing.T) {
	const old, fresh = "0123456789abcdef", "fedcba9876543210"
	open := func(secrets ...string) *Port {
		p, err := New(network.OS{}, secrets, func() Greeting { return Greeting{} })
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	callee := open(fresh, old)
	connect := func(secret string) net.Conn {
		go func() {
			if raw, err := listener.Accept(); err == nil {
				conn, _, _ := callee.Accept(raw)
				defer conn.Close()
				_, _ = io.Copy(conn, conn)
			}
		}()
		conn, _, err := open(secret).Dial(t.Context(), listener.Addr().String(), Raft)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { conn.Close() })
		return conn
	}
	echoes := func(conn net.Conn) bool {
		_, _ = conn.Write([]byte{1})
		_, err := conn.Read(make([]byte, 1))
		return err == nil
	}
	stale, current := connect(old), connect(fresh)
	if callee.SetSecrets(nil) == nil || !echoes(stale) {
		t.Fatal("a list with no secret was taken up")
	}
	if err := callee.SetSecrets([]string{fresh}); err != nil || echoes(stale) || !echoes(current) {
		t.Fatalf("the wrong connections were ended (%v)", err)
	}
}
