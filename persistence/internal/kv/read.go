package kv

import (
	"bytes"
	"cmp"
	"errors"

	"github.com/cockroachdb/pebble/v2"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/persistence/internal/keys"
)

// Get reads a message, and leaves it as it is if the key is not there.
func Get(from pebble.Reader, key []byte, into proto.Message) error {
	value, closer, err := from.Get(key)
	if errors.Is(err, pebble.ErrNotFound) {
		return nil
	} else if err != nil {
		return markDamage(err)
	}
	defer closer.Close()
	return proto.Unmarshal(value, into)
}

// Scan calls yield, which must not keep its arguments, until it returns false.
func Scan(from pebble.Reader, s keys.Span, reverse bool, yield func(key, value []byte) bool) (err error) {
	if bytes.Compare(s.From, s.To) >= 0 {
		return nil
	}
	it, err := from.NewIter(&pebble.IterOptions{LowerBound: s.From, UpperBound: s.To})
	if err != nil {
		return markDamage(err)
	}
	defer func() { err = markDamage(cmp.Or(it.Close(), err)) }()
	first, next := it.First, it.Next
	if reverse {
		first, next = it.Last, it.Prev
	}
	for ok := first(); ok; ok = next() {
		value, err := it.ValueAndErr()
		if err != nil || !yield(it.Key(), value) {
			return err
		}
	}
	return nil
}
