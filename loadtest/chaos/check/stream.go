package check

import (
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	pb "example.com/rookery/protos/rookery/v1"
)

// Update is one that a watcher of a table was sent.
type Update struct {
	At       time.Duration
	Seq      uint64
	Snapshot bool
	Body     proto.Message
}

// Stream checks that each watcher of a table had its updates in order, once each
// and with no gap; that a number meant the same to all of them; and that every
// ply they were shown is one that the table holds at the end.
func Stream(name string, watchers [][]Update, held []string) (found []Violation) {
	numbered := map[uint64]proto.Message{}
	for i, updates := range watchers {
		if err := follow(updates, numbered, held); err != nil {
			found = append(found, Streams.Violation("watcher %d of %s: %v", i, name, err))
		}
	}
	return found
}

func follow(updates []Update, numbered map[uint64]proto.Message, held []string) error {
	var shown []string
	var last uint64
	for i, u := range updates {
		if u.Snapshot && u.Seq < last || !u.Snapshot && (i == 0 || u.Seq != last+1) {
			return fmt.Errorf("update %d came after %d", u.Seq, last)
		}
		if last = u.Seq; !u.Snapshot {
			if other := numbered[u.Seq]; other != nil && !proto.Equal(other, u.Body) {
				return fmt.Errorf("its update %d is not the one that another had", u.Seq)
			}
			numbered[u.Seq] = u.Body
		}
		switch body := u.Body.(type) {
		case *pb.Moved:
			shown = append(shown, body.GetPly().GetAction())
		case *pb.Table:
			if len(body.Plies) < len(shown) {
				return fmt.Errorf("a snapshot went back from %d plies to %d", len(shown), len(body.Plies))
			}
			shown = nil
			for _, ply := range body.Plies {
				shown = append(shown, ply.Action)
			}
		}
		if len(shown) > len(held) || !slices.Equal(shown, held[:len(shown)]) {
			return fmt.Errorf("update %d showed %v, and the table holds %v", u.Seq, shown, held)
		}
	}
	return nil
}
