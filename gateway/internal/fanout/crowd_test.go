package fanout

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"example.com/rookery/internal/actor"
)

// roll is a cluster with one stream, which counts the players on it.
type roll struct {
	Cluster
	present chan string
}

func (r roll) Subscribe(actor.ID, Listener) (Subscription, error) { return r, nil }
func (roll) Live() <-chan struct{}                                { return nil }
func (r roll) Enter(player string)                                { r.present <- player }
func (r roll) Leave(string)                                       { <-r.present }
func (roll) Close()                                               {}

func TestActorsHearLateOnlyOfACrowdThatIsLost(t *testing.T) {
	const crowd = 5 * crowdSize
	for _, c := range []struct {
		name  string
		leave func(*Watcher)
		apart time.Duration
		late  int
	}{
		{"lost together", (*Watcher).Lose, 0, crowd - crowdSize},
		{"lost over two seconds", (*Watcher).Lose, 2 * time.Millisecond, crowd - crowdSize},
		{"lost one by one", (*Watcher).Lose, 10 * time.Millisecond, 0},
		{"sent away together", (*Watcher).RemoveAll, 0, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			table := roll{present: make(chan string, crowd)}
			hub := NewHub(t.Context(), Config{Cluster: table, Scheduler: newScheduler(t), Metrics: prometheus.NewRegistry(), MaxWatches: 1})
			come := func() *Watcher {
				client := &Watcher{Hub: hub}
				if _, err := client.Add("table/one", "somebody"); err != nil {
					t.Fatal(err)
				}
				return client
			}
			for range crowd {
				c.leave(come())
				time.Sleep(c.apart)
			}
			if len(table.present) != c.late {
				t.Errorf("%s: the table has yet to hear of %d, want %d", c.name, len(table.present), c.late)
			}
			time.Sleep(crowdGrace)
			come().Lose()
			if synctest.Wait(); len(table.present) != 0 || len(hub.streams) != 0 {
				t.Errorf("%s: in the end %d are present, on %d streams", c.name, len(table.present), len(hub.streams))
			}
		})
	}
}
