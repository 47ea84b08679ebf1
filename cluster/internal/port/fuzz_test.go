package port

import (
	"bytes"
	"io"
	"net"
	"testing"
	"time"
)

// recital is a connection whose other end says a fixed thing.
type recital struct {
	net.Conn
	said  *bytes.Reader
	heard bytes.Buffer
}

func (r *recital) Read(b []byte) (int, error)  { return r.said.Read(b) }
func (r *recital) Write(b []byte) (int, error) { return r.heard.Write(b) }
func (*recital) SetDeadline(time.Time) error   { return nil }

// FuzzGreeting says its input as it is, and framed as a greeting.
func FuzzGreeting(f *testing.F) {
	f.Add([]byte(`{"node":"7","address":"a:1","cluster":"ours","version":1,"purpose":"raft"}`))
	f.Add([]byte(`{"cluster":"ours","CLUSTER":"theirs"}`))
	f.Add([]byte("GET / HTTP/1.1\r\n\r\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		ours := &Port{self: func() Greeting { return Greeting{Node: 1, Cluster: "ours"} }}
		for _, said := range [][]byte{data, appendPacket(nil, append([]byte(magic), data...))} {
			conn := &recital{said: bytes.NewReader(said)}
			peer, err := ours.greet(conn, "")
			if read := len(said) - conn.said.Len(); read > 4+greetingLimit {
				t.Fatalf("it read %d bytes of a stranger's", read)
			}
			if err != nil {
				continue
			}
			if peer.Cluster != "" && peer.Cluster != "ours" {
				t.Fatalf("it let in %+v", peer)
			}
			// That node's own greeting must read the same, unless escapes make it too long.
			echo := &recital{said: bytes.NewReader(nil)}
			_, _ = (&Port{self: func() Greeting { return peer }}).greet(echo, peer.Purpose)
			again, err := ours.greet(&recital{said: bytes.NewReader(echo.heard.Bytes())}, "")
			if again != peer && echo.heard.Len() <= 4+greetingLimit {
				t.Fatalf("%+v came back as %+v, %v", peer, again, err)
			}
		}
	})
}

func FuzzReadPacket(f *testing.F) {
	f.Add(appendPacket(appendPacket(nil, []byte("one")), nil), uint16(3))
	f.Add([]byte("\xff\xff\xff\xff"), uint16(1000))
	f.Fuzz(func(t *testing.T, stream []byte, limit uint16) {
		var packet, again []byte
		var err error
		for from := bytes.NewReader(stream); err == nil; {
			if packet, err = ReadPacket(from, packet, int(limit)); len(packet) > int(limit) {
				t.Fatalf("it made room for %d bytes, over the limit of %d", len(packet), limit)
			} else if err == nil {
				again = appendPacket(again, packet)
			}
		}
		// A stream that ends within a packet's body also gives io.EOF, if none of the body came.
		if left := len(stream) - len(again); !bytes.HasPrefix(stream, again) || err == io.EOF && left != 0 && left != 4 { //nolint:errorlint // It is never wrapped.
			t.Fatalf("%q was read as %q, and then %v", stream, again, err)
		}
	})
}
