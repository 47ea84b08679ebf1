package main

import (
	"context"
	"encoding/binary"
	"io"
	"net"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// floor is the least that a replicated server can do. Its protocol is in ./floor.
type floor struct{ *peers }

type floorRecord [16]byte

func startFloor(program string, nodes int) starter {
	return func(ctx context.Context, _ time.Duration) (contender, error) {
		p, err := startPeers(ctx, nodes, func(n int, addresses []string, dir string) (*exec.Cmd, error) {
			return exec.CommandContext(ctx, program, "-nodes", strings.Join(addresses, ","), "-node", strconv.Itoa(n), "-data", dir), nil
		})
		return floor{p}, err
	}
}

func (f floor) table(ctx context.Context, n int) (players [2]client, _ error) {
	for seat := range players {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", f.addresses[n%len(f.addresses)])
		if err != nil {
			return players, err
		}
		c := floorClient{conn, uint32(n)}
		if err := c.send('s', ""); err != nil {
			return players, err
		}
		if _, err := io.ReadFull(conn, new(floorRecord)[:]); err != nil {
			return players, err
		}
		players[seat] = c
	}
	return players, nil
}

type floorClient struct {
	conn  net.Conn
	table uint32
}

func (c floorClient) send(kind byte, action string) error {
	record := floorRecord{kind}
	binary.LittleEndian.PutUint32(record[4:], c.table)
	copy(record[8:], action)
	_, err := c.conn.Write(record[:])
	return err
}

func (c floorClient) move(_ int, action string) error { return c.send('m', action) }
func (c floorClient) close()                          { c.conn.Close() }

func (c floorClient) listen(hear func(news)) error {
	for record := new(floorRecord); ; hear(news{what: moved}) {
		if _, err := io.ReadFull(c.conn, record[:]); err != nil {
			return err
		}
	}
}
