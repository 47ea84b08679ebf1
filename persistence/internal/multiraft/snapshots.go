package multiraft

import (
	"context"
	"errors"
	"io"
	"net"
	"time"

	"go.etcd.io/raft/v3"
	"go.etcd.io/raft/v3/raftpb"

	"example.com/rookery/persistence/internal/actorkv"
	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/kv"
	"example.com/rookery/persistence/internal/raftlog"
	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/topology"
	"example.com/rookery/persistence/internal/wire"
)

const (
	maxSending   = 4
	maxReceiving = 16
	// idleTimeout ends a transfer that has stopped moving.
	idleTimeout = 10 * time.Second
)

// snapshots streams groups' states to and from other nodes, off the loop.
type snapshots struct {
	Config
	ctx                context.Context // ends with the loop
	mailbox            *mailbox
	sending, receiving chan struct{} // semaphores
}

func newSnapshots(ctx context.Context, c Config, m *mailbox) *snapshots {
	return &snapshots{c, ctx, m, make(chan struct{}, maxSending), make(chan struct{}, maxReceiving)}
}

// send starts to stream the state that a MsgSnap stands for, and tells Raft how that ends.
func (s *snapshots) send(m wire.Message) {
	if s.Dir.DB.Acquire() != nil {
		return
	}
	go func() {
		defer s.Dir.DB.Release()
		status := raft.SnapshotFinish
		if err := s.stream(m); err != nil {
			s.Log.Warn("could not send a snapshot", "group", m.Group, "to", topology.NodeID(m.GetTo()), "err", err)
			status = raft.SnapshotFailure
		} else {
			s.Metrics.SnapshotsSent.Inc()
		}
		_ = s.mailbox.post(func(l *loop) { l.replicas[m.Group].ReportSnapshot(m.GetTo(), status) })
	}()
}

func (s *snapshots) stream(m wire.Message) error {
	select {
	case s.sending <- struct{}{}:
		defer func() { <-s.sending }()
	case <-s.ctx.Done():
		return kv.ErrClosed
	}
	conn, err := s.Transport.Stream(topology.NodeID(m.GetTo()))
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(s.ctx, func() { conn.Close() })()

	// The state may have moved on since Raft asked, which Raft allows.
	state := s.Dir.DB.NewSnapshot()
	defer state.Close()
	var applied stored.Applied
	if err := kv.Get(state, keys.Applied(m.Group), &applied); err != nil {
		return err
	}
	m.Message = &raftpb.Message{Type: m.Type, To: m.To, From: m.From, Term: m.Term, Snapshot: raftlog.SnapshotAt(&applied)}
	err = wire.WriteSnapshot(idleConn{conn}, m, func(yield func(key, value []byte) bool) error {
		return actorkv.ScanState(actorkv.NewReader(s.Dir, state), m.Group, nil, yield)
	})
	if err == nil {
		_, err = io.ReadFull(idleConn{conn}, make([]byte, 1))
	}
	return err
}

func (s *snapshots) receive(conn net.Conn) error {
	defer conn.Close()
	defer context.AfterFunc(s.ctx, func() { conn.Close() })()
	if err := s.Dir.DB.Acquire(); err != nil {
		return err
	}
	defer s.Dir.DB.Release()
	select {
	case s.receiving <- struct{}{}:
		defer func() { <-s.receiving }()
	default:
		return errors.New("too many snapshots are arriving at once")
	}

	file, path, err := s.Dir.Stage()
	if err != nil {
		return err
	}
	defer s.Dir.Unstage(path)
	m, err := wire.ReadSnapshot(idleConn{conn}, s.Dir.Shards(), file, s.Dir.DB.TableFormat())
	if err != nil {
		return err
	}
	err = s.mailbox.call(func(l *loop) error {
		if r := l.addressee(m); r != nil {
			return r.StepSnapshot(m.Message, path)
		}
		return errors.New("the snapshot is for another node, or this one is not taking part")
	})
	if err == nil {
		_, err = idleConn{conn}.Write([]byte{1})
	}
	return err
}

// idleConn is a connection that may take any time, as long as it keeps moving.
type idleConn struct{ net.Conn }

func (c idleConn) Read(b []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(idleTimeout))
	return c.Conn.Read(b)
}

func (c idleConn) Write(b []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(idleTimeout))
	return c.Conn.Write(b)
}
