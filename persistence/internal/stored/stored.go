// Package stored has the messages that the store keeps on disk and in archives.
package stored

import (
	"google.golang.org/protobuf/proto"

	"example.com/rookery/internal/actor"
)

// MaxCommand is the size of the largest encoded Command, and so of any value.
const MaxCommand = actor.MaxChange

// Encode cannot fail on the store's messages, whose only strings are checked.
func Encode(m proto.Message) []byte { return Append(nil, m) }

// Append is Encode into a buffer.
func Append(to []byte, m proto.Message) []byte {
	data, err := proto.MarshalOptions{}.MarshalAppend(to, m)
	if err != nil {
		panic(err)
	}
	return data
}
