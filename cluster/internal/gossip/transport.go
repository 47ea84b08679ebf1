package gossip

import (
	"bufio"
	"context"
	"net"
	"time"

	"github.com/hashicorp/memberlist"

	"example.com/rookery/cluster/internal/port"
)

const maxPacket = 64 << 10

// transport carries memberlist's traffic over the cluster port.
type transport struct {
	ctx       context.Context
	advertise string
	port      *port.Port
	links     *port.Links
	packets   chan *memberlist.Packet
	streams   chan net.Conn
}

func newTransport(ctx context.Context, c Config) *transport {
	return &transport{
		ctx: ctx, advertise: c.View.Self().Address, port: c.Port, links: c.Port.Links(ctx, port.GossipPackets, c.Log),
		packets: make(chan *memberlist.Packet), streams: make(chan net.Conn),
	}
}

func (t *transport) FinalAdvertiseAddr(string, int) (net.IP, int, error) {
	address, err := net.ResolveTCPAddr("tcp", t.advertise)
	if err != nil {
		return nil, 0, err
	}
	return address.IP, address.Port, nil
}

func (t *transport) WriteTo(packet []byte, address string) (time.Time, error) {
	t.links.Send(address, packet)
	return time.Now(), nil
}

func (t *transport) DialTimeout(address string, _ time.Duration) (net.Conn, error) {
	conn, _, err := t.port.Dial(t.ctx, address, port.GossipStream)
	return conn, err
}

func (t *transport) PacketCh() <-chan *memberlist.Packet { return t.packets }
func (t *transport) StreamCh() <-chan net.Conn           { return t.streams }
func (t *transport) Shutdown() error                     { return nil }

func (t *transport) serveStream(conn net.Conn) {
	select {
	case t.streams <- conn:
	case <-t.ctx.Done():
		conn.Close()
	}
}

func (t *transport) servePackets(conn net.Conn, from string) {
	sender, err := net.ResolveTCPAddr("tcp", from)
	for in := bufio.NewReader(conn); err == nil; {
		var packet []byte
		if packet, err = port.ReadPacket(in, nil, maxPacket); err != nil {
			return
		}
		select {
		case t.packets <- &memberlist.Packet{Buf: packet, From: sender, Timestamp: time.Now()}:
		case <-t.ctx.Done():
			return
		}
	}
}
