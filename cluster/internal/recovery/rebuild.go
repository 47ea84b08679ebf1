package recovery

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/internal/clock"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

const (
	surveyEvery = 500 * time.Millisecond
	// reliefWait is how long a node with no store waits for the others. It then
	// exits, so that its advice is the last thing in its log.
	reliefWait   = 20 * time.Second
	maxSoundness = 1 << 20
)

var errAlone = errors.New("no other node is known; if there are some, name them in --join")

// Site is a node as it is even without a store.
type Site struct {
	Disk  vfs.FS
	Dir   string
	Label persistence.Label
	// Address is --advertise.
	Address string
	Join    []string
	Port    *port.Port
	Log     *slog.Logger
}

// Rebuild sets aside data that is too damaged to open, or says why it cannot yet.
func (s Site) Rebuild(ctx context.Context, damage error) error {
	if err := s.awaitRelief(ctx, damage, s.Join); err != nil {
		return err
	}
	return s.setAside(damage)
}

func (s Site) setAside(why error) error {
	if err := persistence.SetAside(s.Disk, s.Dir, why); err != nil {
		return fmt.Errorf("setting the data aside: %w", err)
	}
	s.Log.Warn("set this node's data aside, to rebuild it from the others; delete the folder once the node is ready",
		"folder", persistence.AsidePath(s.Disk, s.Dir), "why", why)
	return nil
}

// awaitRelief returns nil once the others can do without a store that has
// stopped for damage, or else the damage with advice.
func (s Site) awaitRelief(ctx context.Context, damage error, addresses []string) error {
	err := errAlone
	if len(s.others(addresses)) > 0 {
		s.Log.Error("this node will rebuild if the others have a quorum of every shard", "why", damage)
		ctx, cancel := context.WithTimeout(ctx, reliefWait)
		defer cancel()
		if err = s.awaitSound(ctx, func() []string { return addresses }); err == nil {
			return nil
		}
	}
	return fmt.Errorf("%w; it cannot be rebuilt now, since %w. Keep this data directory. "+
		"If `rookery status` shows a leader for every shard, start this node with an empty --data; otherwise bring the other nodes up "+
		"and start it again, or use `rookery restore` with a backup", damage, err)
}

// awaitSound returns nil once every group has a quorum elsewhere, or why not when ctx ends.
func (s Site) awaitSound(ctx context.Context, addresses func() []string) error {
	var named []string
	err := errors.New("no other node answers")
	for ok := true; ok; ok = clock.Sleep(ctx, surveyEvery) {
		answers := s.survey(ctx, s.others(slices.Concat(addresses(), named)))
		sound := map[string]bool{}
		for id, answer := range answers {
			sound[id.String()] = answer.Sound
		}
		named = nil
		for _, answer := range answers {
			if err = quorate(answer.Shards, sound); err == nil {
				return nil
			}
			named = append(named, answer.Addresses...)
		}
	}
	return err
}

func (s Site) others(addresses []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(addresses))), func(a string) bool { return a == s.Address })
}

// quorate counts only the nodes that have just called themselves sound. A node
// stops doing so before it asks, so no two can each rely on the other.
func quorate(shards []*adminv1.Shard, sound map[string]bool) error {
	if len(shards) == 0 {
		return errors.New("the other nodes have no data")
	}
	for _, shard := range shards {
		count := 0
		for _, id := range shard.InSync {
			if sound[id] {
				count++
			}
		}
		if 2*count <= len(shard.Voters) {
			return fmt.Errorf("shard %d has no quorum of sound replicas on other nodes", shard.Number)
		}
	}
	return nil
}

// survey returns the answers of the nodes of this one's cluster.
func (s Site) survey(ctx context.Context, addresses []string) map[persistence.NodeID]*peer.Soundness {
	var (
		answers = map[persistence.NodeID]*peer.Soundness{}
		all     sync.WaitGroup
		mu      sync.Mutex
	)
	for _, address := range addresses {
		all.Go(func() {
			conn, there, err := s.Port.Dial(ctx, address, port.Soundness)
			if err != nil {
				return
			}
			defer conn.Close()
			_ = conn.SetReadDeadline(time.Now().Add(answerTimeout))
			data, err := io.ReadAll(io.LimitReader(conn, maxSoundness))
			// A release that is no witness says nothing, but would have stopped at damage.
			answer := &peer.Soundness{Sound: !there.Witness}
			if err == nil && proto.Unmarshal(data, answer) == nil && (there.Cluster == s.Label.Cluster || s.Label.Cluster == "") {
				mu.Lock()
				defer mu.Unlock()
				answers[persistence.NodeID(there.Node)] = answer
			}
		})
	}
	all.Wait()
	return answers
}

// ServeSoundness answers a connection for port.Soundness.
func (g *Guard) ServeSoundness(ctx context.Context, conn net.Conn) error {
	answer := &peer.Soundness{Shards: g.DescribeShards(ctx), Addresses: g.View.Directory().Addresses()}
	answer.Sound = !topology.Unsound(g.View.Self()) && g.Store.Err() == nil
	data, err := proto.Marshal(answer)
	if err == nil {
		_, err = conn.Write(data)
	}
	return err
}
