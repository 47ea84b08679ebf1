//go:build unix

package e2e

import (
	"fmt"
	"testing"
	"time"

	pb "example.com/rookery/protos/rookery/v1"
)

func TestAWatchNamesTheNodeThatRunsItsTable(t *testing.T) {
	t.Parallel()
	c := newCluster(t, 3)
	g := c.newGame(t, time.Hour)
	// A new cluster is still spreading its leaders.
	eventually(t, func() error {
		host, _ := c.host(t, g)
		for _, n := range c.Nodes() {
			want := host.URL()
			if n == host {
				want = ""
			}
			s := openSocket(t, n, &pb.Hello{})
			reply := s.ask(t, 2, &pb.Watch{Stream: g.stream()})
			if s.close(); reply.GetWatching() == nil || reply.GetWatching().HomeUrl != want {
				return fmt.Errorf("%s answered %v, and the table is on %s", n.Name, reply, host.URL())
			}
		}
		return nil
	})
}
