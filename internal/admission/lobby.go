package admission

import (
	"container/list"
	"net"
	"net/netip"
	"sync"
)

// crowdShare is the part of a full lobby from which an address counts as crowding it.
const crowdShare = 32

// Lobby bounds a listener's connections that are not yet known to be anyone's,
// since each takes one of the open files without which the store fails. In a
// full lobby an address that crowds it gets no more, and makes way for others.
type Lobby struct {
	// Spare, if set, counts files that are kept for what these connections become
	// and are not in use. The lobby borrows them, which is how a crowd gets in.
	Spare func() int

	most, files int

	mu      sync.Mutex
	order   list.List // of visitor, the oldest first
	waiting map[net.Conn]*list.Element
	from    map[netip.Prefix]int
}

type visitor struct {
	conn net.Conn
	from netip.Prefix
}

// NewLobby returns a lobby for up to most connections, or fewer if they would
// be over one in oneIn of the files that the process may open.
func NewLobby(most, oneIn int) *Lobby {
	return &Lobby{most: most, files: max(1, OpenFiles()/oneIn), waiting: map[net.Conn]*list.Element{}, from: map[netip.Prefix]int{}}
}

// Network is what counts as one address: for IPv6 a /64, as one customer has many.
func Network(ip netip.Addr) netip.Prefix {
	ip = ip.Unmap()
	network, _ := ip.Prefix(min(ip.BitLen(), 64))
	return network
}

// Enter counts a connection, once. If there was no room it returns one for the
// caller to close, which is either this or another.
func (l *Lobby) Enter(conn net.Conn) (surplus net.Conn) {
	var from netip.Prefix
	if tcp, ok := conn.RemoteAddr().(*net.TCPAddr); ok {
		from = Network(tcp.AddrPort().Addr())
	}
	size := l.size()
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.waiting[conn] != nil {
		return nil
	}
	if len(l.waiting) >= size {
		if l.crowds(from) {
			return conn
		}
		surplus = l.leastWanted()
		l.remove(surplus)
	}
	l.waiting[conn] = l.order.PushBack(visitor{conn, from})
	l.from[from]++
	return surplus
}

// Leave may be given a connection that is not there.
func (l *Lobby) Leave(conn net.Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.remove(conn)
}

func (l *Lobby) size() int {
	if l.Spare == nil {
		return min(l.most, l.files)
	}
	return min(l.most, l.files+l.Spare())
}

func (l *Lobby) crowds(from netip.Prefix) bool { return l.from[from] > len(l.waiting)/crowdShare }

// leastWanted is the oldest from an address that crowds, or else the oldest.
func (l *Lobby) leastWanted() net.Conn {
	for e := l.order.Front(); e != nil; e = e.Next() {
		if v := e.Value.(visitor); l.crowds(v.from) {
			return v.conn
		}
	}
	return l.order.Front().Value.(visitor).conn
}

func (l *Lobby) remove(conn net.Conn) {
	e := l.waiting[conn]
	if e == nil {
		return
	}
	delete(l.waiting, conn)
	from := l.order.Remove(e).(visitor).from
	if l.from[from]--; l.from[from] == 0 {
		delete(l.from, from)
	}
}
