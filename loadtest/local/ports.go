package local

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"strconv"
	"sync"
)

// Free ports are drawn from below the range that systems give to outgoing
// connections, one of which could otherwise take a dead node's port.
const lowestPort, highestPort = 10_000, 32_000

// ErrPortTaken says that a node cannot have one of the Ports.
var ErrPortTaken = errors.New("port is taken")

// Ports are a node's three ports on the loopback address.
type Ports struct{ Listen, Peer, Admin int }

// addresses returns those of the node with this index.
func (p Ports) addresses(index int) (addresses [3]string, err error) {
	for i, first := range []int{p.Listen, p.Peer, p.Admin} {
		if first == 0 {
			addresses[i], err = FreeAddress()
		} else {
			addresses[i], err = probe(first + index)
		}
		if err != nil {
			break
		}
	}
	return addresses, err
}

// drawn holds the ports given out, whose nodes may be down for now.
var drawn sync.Map

// FreeAddress returns a loopback address that no node has or will be given.
func FreeAddress() (address string, err error) {
	for range 1000 {
		port := lowestPort + rand.N(highestPort-lowestPort)
		if _, used := drawn.LoadOrStore(port, true); !used {
			if address, err = probe(port); err == nil {
				return address, nil
			}
		}
	}
	return "", errors.Join(errors.New("found no free port"), err)
}

func probe(port int) (string, error) {
	address := net.JoinHostPort("127.0.0.1", strconv.Itoa(port))
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return "", fmt.Errorf("a %w: %w", ErrPortTaken, err)
	}
	return address, listener.Close()
}
