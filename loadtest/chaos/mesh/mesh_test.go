package mesh

import (
	"encoding/binary"
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"time"

	"example.com/rookery/loadtest/local"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// call returns both ends of a connection from node 0 to node 1, past the greeting.
func call(t *testing.T) (m *Mesh, caller, callee net.Conn) {
	m = New()
	t.Cleanup(m.Close)
	back := must(net.Listen("tcp", "127.0.0.1:0"))
	defer back.Close()
	first, second := must(local.FreeAddress()), must(local.FreeAddress())
	if err := errors.Join(m.Add(first, back.Addr().String()), m.Add(second, back.Addr().String())); err != nil {
		t.Fatal(err)
	}
	text := `rookery1{"address":"` + first + `"}`
	greeting := string(binary.BigEndian.AppendUint32(nil, uint32(len(text)))) + text
	caller = must(net.Dial("tcp", second))
	must(io.WriteString(caller, greeting))
	callee = must(back.Accept())
	t.Cleanup(func() { caller.Close(); callee.Close() })
	hear(t, callee, greeting)
	return m, caller, callee
}

func hear(t *testing.T, conn net.Conn, want string) {
	t.Helper()
	_ = conn.SetReadDeadline(time.Now().Add(time.Minute))
	got := make([]byte, len(want))
	if _, err := io.ReadFull(conn, got); err != nil || string(got) != want {
		t.Fatalf("heard %q, want %q: %v", got, want, err)
	}
}

func forwards(from, _ int) bool { return from == 0 }

func TestACutHoldsOneDirectionUntilItIsMended(t *testing.T) {
	m, caller, callee := call(t)
	mend := m.Cause(Trouble{Cut: true, On: forwards})
	must(io.WriteString(caller, "stale"))
	must(io.WriteString(callee, "back"))
	hear(t, caller, "back")
	caller.Close()
	_ = callee.SetReadDeadline(time.Now().Add(100 * time.Millisecond))
	if _, err := callee.Read(make([]byte, 1)); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatalf("something crossed the cut: %v", err)
	}
	mend()
	hear(t, callee, "stale")
	if _, err := callee.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("the close did not follow: %v", err)
	}
}

func TestDelayAndLossTakeTime(t *testing.T) {
	for least, trouble := range map[time.Duration]Trouble{50 * time.Millisecond: {Delay: 50 * time.Millisecond}, resendTime: {Loss: 1}} {
		m, caller, callee := call(t)
		trouble.On = forwards
		m.Cause(trouble)
		began := time.Now()
		must(io.WriteString(caller, "x"))
		_, err := callee.Read(make([]byte, 1))
		if broke := err != nil && trouble.Loss > 0; !broke && (err != nil || time.Since(began) < least) {
			t.Errorf("%+v took %v: %v", trouble, time.Since(began), err)
		}
	}
}
