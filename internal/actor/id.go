// Package actor has the values by which every layer speaks of a virtual actor:
// its identity, what is stored of it, and the time that it sees.
package actor

import (
	"fmt"
	"hash/crc32"
	"strings"
	"unicode/utf8"
)

// ID is the identity of a virtual actor.
type ID struct{ Kind, Name string }

const maxIDLength = 160

// ParseID reads the form "kind/name".
func ParseID(s string) (ID, error) {
	kind, name, _ := strings.Cut(s, "/")
	id := ID{Kind: kind, Name: name}
	return id, id.Check()
}

// Check reports whether the identity can be stored.
func (id ID) Check() error {
	switch {
	case len(id.Kind)+len(id.Name) > maxIDLength:
		return fmt.Errorf("an id is at most %d bytes long", maxIDLength)
	case id.Kind == "" || id.Name == "" || strings.ContainsAny(id.Kind, "/\x00") || strings.Contains(id.Name, "\x00") ||
		!utf8.ValidString(id.Kind) || !utf8.ValidString(id.Name):
		return fmt.Errorf("%q is not of the form kind/id", id.String())
	}
	return nil
}

// Slots is how many parts the actors are hashed into. Keys begin with their slot,
// so it is part of the format.
const Slots = 4096

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Slot is the part that the actor falls in.
func (id ID) Slot() uint16 { return uint16(crc32.Checksum([]byte(id.String()), castagnoli) % Slots) }

func (id ID) String() string { return id.Kind + "/" + id.Name }
