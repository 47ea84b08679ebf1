package rawtcp

import (
	"crypto/tls"
	"net"
	"testing"
	"time"
)

func TestDataIsDatedFromItsArrival(t *testing.T) {
	const unread, kernelTick = 100 * time.Millisecond, 20 * time.Millisecond
	_, plain := pair(t, func(c net.Conn) net.Conn { return c })
	sender, adopted := pair(t, newPoller(t).Adopt)
	time.Sleep(unread)
	if since := SinceReceived(tls.Server(plain, nil)); since < unread-kernelTick {
		t.Errorf("under TLS, nothing has come for %v, and the kernel says %v", unread, since)
	}
	sent := time.Now()
	if _, err := sender.Write([]byte("ab")); err != nil {
		t.Fatal(err)
	}
	if _, err := adopted.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	time.Sleep(unread)
	if since := SinceReceived(adopted); since < unread-kernelTick || since > time.Since(sent)+kernelTick {
		t.Errorf("data sent %v ago is dated %v ago", time.Since(sent), since)
	}
}
