// Package entropy makes numbers, keys and names from a node's one source of
// chance: crypto/rand in production, and a seeded stream in the simulation.
// The source must be safe for concurrent use, and never fail.
package entropy

import (
	"encoding/base32"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"strings"
)

// Bytes returns so many random bytes.
func Bytes(from io.Reader, count int) []byte {
	data := make([]byte, count)
	if _, err := io.ReadFull(from, data); err != nil {
		panic(err)
	}
	return data
}

// Name returns so many random lower-case letters and digits, of five bits each.
func Name(from io.Reader, length int) string {
	return strings.ToLower(base32.StdEncoding.EncodeToString(Bytes(from, length))[:length])
}

// Rand returns a generator that is safe for concurrent use.
func Rand(from io.Reader) *rand.Rand { return rand.New(source{from}) }

type source struct{ io.Reader }

func (s source) Uint64() uint64 { return binary.LittleEndian.Uint64(Bytes(s, 8)) }
