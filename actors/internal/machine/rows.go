package machine

import (
	"iter"

	"google.golang.org/protobuf/proto"
)

// Rows are an actor's ordered storage, for what is too big for a snapshot. They
// are not replayed, so Apply cannot depend on them.
type Rows interface {
	// Get reads a row, and reports whether it is there.
	Get(key string, into proto.Message) bool
	Put(key string, value proto.Message)
	Delete(key string)
	// ScanEncoded is [Scan] without the decoding. Yield must not keep value.
	ScanEncoded(span Span, yield func(key string, value []byte) bool)
}

// Span selects the rows under a prefix.
type Span struct {
	Prefix string
	// After, if set, is the whole key that the scan starts just past.
	After   string
	Reverse bool
}

// Scan yields the keys and values of a span in order, as they stood when it
// began, this turn's writes included. A row that is not a T ends the turn with
// a panic.
func Scan[T any, P interface {
	*T
	proto.Message
}](t *Turn, span Span) iter.Seq2[string, P] {
	return func(yield func(string, P) bool) {
		t.ScanEncoded(span, func(key string, data []byte) bool {
			value := P(new(T))
			if err := proto.Unmarshal(data, value); err != nil {
				panic(err)
			}
			return yield(key, value)
		})
	}
}
