//go:build linux

// Command floor is the least that a replicated game server can do, and so a bound
// on what any could cost. It has no Raft, rules or index, and both players are on
// their table's node, on plain TCP. One loop takes all that has arrived, sends its
// own moves to the other nodes, syncs everything to one file, acknowledges the
// others' moves, and writes those that two nodes have to both players.
//
// Every message is a record: a kind, a 32-bit number at offset 4, and a move.
package main

import (
	"encoding/binary"
	"errors"
	"flag"
	"log"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const (
	recordSize = 16
	// logSize is written once beforehand, so that a sync changes no metadata. The log wraps round in it.
	logSize = 16 << 20
)

// The kinds of record, and what their number is.
const (
	sit    = 's' // a table; the record is echoed
	move   = 'm' // a table
	copied = 'c' // a table of another node
	stored = 'a' // how many of the receiver's moves are on the sender's disk
)

type conn struct {
	fd     int
	unread []byte
	copies uint32 // received on it
}

type server struct {
	epoll     int
	conns     map[int32]*conn
	seats     map[uint32][]*conn
	followers []*conn
	log       *os.File
	offset    int64

	// These last for one round.
	toLog, toCopy []byte
	leaders       []*conn

	uncommitted       []byte
	committed, stored uint32
}

func main() {
	nodes := flag.String("nodes", "127.0.0.1:8000", "`addresses` of all nodes, with commas between")
	self := flag.Int("node", 0, "this one's place among them")
	dir := flag.String("data", ".", "`folder` for the log")
	gap := flag.Duration("round", 2*time.Millisecond, "least time from one round to the next")
	flag.Parse()

	s := &server{epoll: must(unix.EpollCreate1(0)), conns: map[int32]*conn{}, seats: map[uint32][]*conn{}}
	s.log = must(os.Create(filepath.Join(*dir, "log")))
	for range logSize / os.Getpagesize() { // Larger writes would make larger pages in the kernel's cache, each synced whole.
		must(s.log.Write(make([]byte, os.Getpagesize())))
	}
	check(s.log.Sync())
	addresses := strings.Split(*nodes, ",")
	listener := s.adopt(must(net.Listen("tcp", addresses[*self])).(*net.TCPListener))
	for _, address := range slices.Delete(addresses, *self, *self+1) {
		c, err := net.Dial("tcp", address)
		for ; err != nil; c, err = net.Dial("tcp", address) {
			time.Sleep(10 * time.Millisecond)
		}
		s.followers = append(s.followers, s.adopt(c.(*net.TCPConn)))
	}
	events, buffer := make([]unix.EpollEvent, 4096), make([]byte, 64<<10)
	for {
		n, _ := unix.EpollWait(s.epoll, events, -1) // It fails only when interrupted.
		began := time.Now()
		for _, event := range events[:max(n, 0)] {
			if c := s.conns[event.Fd]; c == listener {
				fd, _, err := unix.Accept(c.fd)
				check(errors.Join(err, unix.SetsockoptInt(fd, unix.IPPROTO_TCP, unix.TCP_NODELAY, 1)))
				s.add(fd)
			} else {
				s.read(c, buffer)
			}
		}
		s.replicate()
		s.deliver()
		if rest := *gap - time.Since(began); rest > 0 {
			_ = unix.Nanosleep(new(unix.NsecToTimespec(int64(rest))), nil)
		}
	}
}

// adopt takes a socket from package net, and makes it block.
func (s *server) adopt(socket interface{ File() (*os.File, error) }) *conn {
	file := must(socket.File())
	defer file.Close()
	fd := must(unix.Dup(int(file.Fd())))
	check(unix.SetNonblock(fd, false))
	return s.add(fd)
}

func (s *server) add(fd int) *conn {
	check(unix.EpollCtl(s.epoll, unix.EPOLL_CTL_ADD, fd, &unix.EpollEvent{Fd: int32(fd), Events: unix.EPOLLIN}))
	s.conns[int32(fd)] = &conn{fd: fd}
	return s.conns[int32(fd)]
}

func (s *server) read(c *conn, buffer []byte) {
	n, err := unix.Read(c.fd, buffer)
	if err != nil || n == 0 {
		// The descriptor stays open, so that its number is not reused while it has a seat.
		check(unix.EpollCtl(s.epoll, unix.EPOLL_CTL_DEL, c.fd, nil))
		return
	}
	c.unread = append(c.unread, buffer[:n]...)
	data, copies := c.unread, c.copies
	for ; len(data) >= recordSize; data = data[recordSize:] {
		record := data[:recordSize]
		switch number := binary.LittleEndian.Uint32(record[4:]); record[0] {
		case sit:
			s.seats[number] = append(s.seats[number], c)
			c.write(record)
		case move:
			s.toLog, s.uncommitted = append(s.toLog, record...), append(s.uncommitted, record...)
			s.toCopy = append(append(s.toCopy, copied), record[1:]...)
		case copied:
			s.toLog = append(s.toLog, record...)
			c.copies++
		case stored:
			s.stored = max(s.stored, number)
		}
	}
	if c.unread = append(c.unread[:0], data...); c.copies != copies {
		s.leaders = append(s.leaders, c)
	}
}

func (s *server) replicate() {
	for _, follower := range s.followers {
		follower.write(s.toCopy)
	}
	if len(s.toLog) > 0 {
		s.offset = (s.offset + int64(must(s.log.WriteAt(s.toLog, s.offset)))) % logSize
		check(unix.Fdatasync(int(s.log.Fd())))
	}
	for _, leader := range s.leaders {
		record := [recordSize]byte{stored}
		binary.LittleEndian.PutUint32(record[4:], leader.copies)
		leader.write(record[:])
	}
	s.toLog, s.toCopy, s.leaders = s.toLog[:0], s.toCopy[:0], s.leaders[:0]
}

func (s *server) deliver() {
	for ; len(s.uncommitted) > 0 && (s.committed < s.stored || len(s.followers) == 0); s.committed++ {
		record := s.uncommitted[:recordSize]
		for _, player := range s.seats[binary.LittleEndian.Uint32(record[4:])] {
			player.write(record)
		}
		s.uncommitted = s.uncommitted[recordSize:]
	}
}

// write leaves an error for read to find.
func (c *conn) write(data []byte) {
	if len(data) > 0 {
		_ = unix.Send(c.fd, data, unix.MSG_NOSIGNAL)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
