// Package mesh carries the traffic between a local cluster's nodes through
// loopback proxies, where links can be cut, slowed and made to lose.
//
// Each node's peers dial its proxy. The greeting that opens every connection
// names the caller, so the proxy knows both ends.
package mesh

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	greetingLimit = 4096
	greetingTime  = 10 * time.Second
	// resendTime is what a lost segment costs TCP on Linux.
	resendTime = 200 * time.Millisecond
	// One loss in breakOdds is never made good, and breaks the connection.
	breakOdds = 5
)

// Trouble is what is wrong with some links.
type Trouble struct {
	// On picks the links, one direction at a time, by their nodes' numbers.
	On func(from, to int) bool
	// Cut holds back all that is sent, a close included, as TCP does through a
	// partition. It arrives when the link is mended, however stale.
	Cut bool
	// Delay is added to each read's worth of bytes. What is sent meanwhile waits
	// up to twice as long.
	Delay time.Duration
	// Loss is the chance that a read's worth is lost.
	Loss float64
}

// Mesh is a set of proxies. It is safe for concurrent use.
type Mesh struct {
	life  context.Context
	end   func()
	tasks sync.WaitGroup

	mu        sync.Mutex
	addresses []string // by node
	troubles  []*Trouble
	mended    chan struct{} // closed when a trouble ends
}

// New returns a mesh with no nodes.
func New() *Mesh {
	m := &Mesh{mended: make(chan struct{})}
	m.life, m.end = context.WithCancel(context.Background())
	return m
}

// Close ends every connection.
func (m *Mesh) Close() {
	m.end()
	m.tasks.Wait()
}

// Add starts the proxy of the next node, which must advertise the front
// address and listen at the back one.
func (m *Mesh) Add(front, back string) error {
	listener, err := net.Listen("tcp", front)
	if err != nil {
		return err
	}
	context.AfterFunc(m.life, func() { listener.Close() })
	m.mu.Lock()
	defer m.mu.Unlock()
	node := len(m.addresses)
	m.addresses = append(m.addresses, front)
	m.tasks.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			m.tasks.Go(func() { m.serve(conn, node, back) })
		}
	})
	return nil
}

// Cause starts a trouble, which lasts until mend is called.
func (m *Mesh) Cause(t Trouble) (mend func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.troubles = append(m.troubles, &t)
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.troubles = slices.DeleteFunc(m.troubles, func(other *Trouble) bool { return other == &t })
		close(m.mended)
		m.mended = make(chan struct{})
	}
}

func (m *Mesh) serve(caller net.Conn, to int, back string) {
	ctx, hangUp := context.WithCancel(m.life)
	defer hangUp()
	context.AfterFunc(ctx, func() { caller.Close() })
	greeting, from, err := m.identify(caller)
	if err != nil || !m.cross(ctx, from, to) {
		return
	}
	callee, err := (&net.Dialer{}).DialContext(ctx, "tcp", back)
	if err != nil {
		return
	}
	context.AfterFunc(ctx, func() { callee.Close() })
	if _, err := callee.Write(greeting); err != nil {
		return
	}
	m.tasks.Go(func() {
		defer hangUp()
		m.carry(ctx, callee, caller, to, from)
	})
	m.carry(ctx, caller, callee, from, to)
}

// identify reads a greeting: its length, a word, and then JSON.
func (m *Mesh) identify(caller net.Conn) (greeting []byte, node int, err error) {
	_ = caller.SetReadDeadline(time.Now().Add(greetingTime))
	defer func() { _ = caller.SetReadDeadline(time.Time{}) }()
	var size uint32
	if err := binary.Read(caller, binary.BigEndian, &size); err != nil || size > greetingLimit {
		return nil, 0, errors.New("no greeting")
	}
	text := make([]byte, size)
	if _, err := io.ReadFull(caller, text); err != nil {
		return nil, 0, err
	}
	var card struct{ Address string }
	_, fields, _ := strings.Cut(string(text), "{")
	err = json.Unmarshal([]byte("{"+fields), &card)
	m.mu.Lock()
	defer m.mu.Unlock()
	if node = slices.Index(m.addresses, card.Address); err != nil || node < 0 {
		return nil, 0, errors.New("the caller is not one of the mesh's nodes")
	}
	return append(binary.BigEndian.AppendUint32(nil, size), text...), node, nil
}

func (m *Mesh) carry(ctx context.Context, source, sink net.Conn, from, to int) {
	buffer := make([]byte, 64<<10)
	for {
		count, ended := source.Read(buffer)
		if !m.cross(ctx, from, to) {
			return
		}
		if _, err := sink.Write(buffer[:count]); err != nil || ended != nil {
			return
		}
	}
}

// cross takes as long as the link does, and reports false if it broke.
func (m *Mesh) cross(ctx context.Context, from, to int) bool {
	t, mended := m.state(from, to)
	if rand.Float64() < t.Loss {
		if rand.N(breakOdds) == 0 {
			return false
		}
		t.Delay += resendTime
	}
	for time.Sleep(t.Delay); t.Cut; t, mended = m.state(from, to) {
		select {
		case <-mended:
		case <-ctx.Done():
			return false
		}
	}
	return true
}

// state sums a link's troubles.
func (m *Mesh) state(from, to int) (sum Trouble, mended <-chan struct{}) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, t := range m.troubles {
		if from != to && t.On(from, to) {
			sum.Cut, sum.Delay, sum.Loss = sum.Cut || t.Cut, sum.Delay+t.Delay, sum.Loss+t.Loss
		}
	}
	return sum, m.mended
}
