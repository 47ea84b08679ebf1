package local

import (
	"errors"
	"fmt"

	"example.com/rookery/internal/freeport"
)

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

// FreeAddress returns a loopback address that no node has, or will be given by
// any process while this one runs.
func FreeAddress() (string, error) { return freeport.Address() }

func probe(port int) (string, error) {
	address, err := freeport.Check(port)
	if err != nil {
		return "", fmt.Errorf("a %w: %w", ErrPortTaken, err)
	}
	return address, nil
}
