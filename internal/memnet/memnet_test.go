package memnet

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"os"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

var near, far = netip.MustParseAddr("127.0.0.2"), netip.MustParseAddr("127.0.0.3")

const service = "127.0.0.3:80"

type rig struct {
	*Network
	caller, callee *Host
	out, in        net.Conn
}

func connected(t *testing.T, test func(*testing.T, rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := rig{Network: New(1)}
		r.caller, r.callee = r.Host(near), r.Host(far)
		listener, err := r.callee.Listen(service)
		if err == nil {
			r.out, err = r.caller.Dial(t.Context(), service)
		}
		if err == nil {
			r.in, err = listener.Accept()
		}
		if err != nil {
			t.Fatal(err)
		}
		test(t, r)
	})
}

func TestMoreThanTheWindowArrivesWholeAndInOrder(t *testing.T) {
	connected(t, func(t *testing.T, r rig) {
		var sent []byte
		for i := range 3 * window / 1000 {
			sent = append(sent, bytes.Repeat([]byte{byte(i)}, 1000)...)
		}
		go func() {
			defer r.out.Close()
			for at := 0; at < len(sent); at += 1000 {
				_, _ = r.out.Write(sent[at : at+1000])
			}
		}()
		if got, err := io.ReadAll(r.in); err != nil || !bytes.Equal(got, sent) {
			t.Errorf("%d bytes arrived, and not those sent (%v)", len(got), err)
		}
	})
}

func TestACutHoldsBytesAndDialsUntilItIsMended(t *testing.T) {
	connected(t, func(t *testing.T, r rig) {
		mend := r.Cause(Fault{Cut: true, On: func(from, _ netip.Addr) bool { return from == near }})
		_, _ = r.out.Write([]byte("stale"))
		r.out.Close()
		_ = r.in.SetReadDeadline(time.Now().Add(time.Hour))
		if _, err := r.in.Read(make([]byte, 1)); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("a read across the cut gave %v", err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		if _, err := r.caller.Dial(ctx, service); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a dial across the cut gave %v", err)
		}
		mend()
		_ = r.in.SetReadDeadline(time.Time{})
		if got, err := io.ReadAll(r.in); string(got) != "stale" || err != nil {
			t.Errorf("after the mend came %q, %v", got, err)
		}
	})
}

func TestAHostThatIsOffSaysNothingMore(t *testing.T) {
	connected(t, func(t *testing.T, r rig) {
		_, _ = r.in.Write([]byte("last"))
		r.callee.PowerOff()
		_, _ = r.in.Write([]byte("late"))
		if got, err := io.ReadAll(r.out); string(got) != "last" || err != nil {
			t.Errorf("its peer heard %q, %v", got, err)
		}
		if _, err := r.caller.Dial(t.Context(), service); !errors.Is(err, syscall.ECONNREFUSED) {
			t.Errorf("a dial gave %v", err)
		}
		if _, err := r.Host(far).Listen(service); err != nil {
			t.Errorf("its successor could not listen: %v", err)
		}
	})
}
