// Package freeport finds loopback ports for nodes that have yet to start, or
// that are killed and started again.
package freeport

import (
	"fmt"
	"math/rand/v2"
	"net"
	"strconv"
	"sync"
)

// Ports are drawn from below the range that systems give to outgoing
// connections, one of which could otherwise take a dead node's port.
const lowest, highest = 10_000, 32_000

// claims keeps the UDP sockets of Claim open.
var claims sync.Map

// Address claims a port at random, and returns its address.
func Address() (address string, err error) {
	for range 1000 {
		if address, err = Claim(lowest + rand.N(highest-lowest)); err == nil {
			return address, nil
		}
	}
	return "", fmt.Errorf("found no free port: %w", err)
}

// Claim is Check that succeeds once for a port, among all processes, until its
// caller ends. The lock is the UDP port of the same number.
func Claim(port int) (address string, err error) {
	lock, err := net.ListenPacket("udp", addressOf(port))
	if err != nil {
		return "", err
	}
	claims.Store(port, lock)
	return Check(port)
}

// Check returns a TCP port's address, if that is free.
func Check(port int) (address string, err error) {
	defer holdForks()()
	listener, err := net.Listen("tcp", addressOf(port))
	if err != nil {
		return "", err
	}
	return addressOf(port), listener.Close()
}

func addressOf(port int) string { return net.JoinHostPort("127.0.0.1", strconv.Itoa(port)) }
