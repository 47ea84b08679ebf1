package cluster

import (
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"

	"example.com/rookery/cluster/internal/plan"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/memnet"
)

// member is a whole node on a fake clock, network and disk. By default it has no actors.
type member struct {
	node *Node
	Config
	t       *testing.T
	network *memnet.Network
}

// withMembers makes nodes that would found a cluster together, and starts none.
func withMembers(t *testing.T, count int, test func(*testing.T, []*member)) {
	synctest.Test(t, func(t *testing.T) {
		network, members, addresses := memnet.New(1), make([]*member, count), make([]string, count)
		for i := range members {
			ip := netip.AddrFrom4([4]byte{127, 0, 0, byte(i + 2)})
			addresses[i] = netip.AddrPortFrom(ip, 7070).String()
			members[i] = &member{t: t, network: network, Config: Config{
				Network: network.Host(ip), Disk: vfs.NewMem(), Dir: "data", MemTableBytes: 1 << 20, CacheBytes: 4 << 20,
				Listen: addresses[i], Join: addresses, Expect: min(count, plan.Replicas), Shards: 3, Actors: noActors{}, Log: slog.New(slog.DiscardHandler),
			}}
		}
		// The bubble then fails the test if any goroutine is left.
		defer time.Sleep(time.Minute)
		for _, m := range members {
			defer m.stop()
		}
		test(t, members)
	})
}

func (m *member) start() {
	m.t.Helper()
	var err error
	m.node, err = Start(m.Config)
	must(m.t, err)
}

func (m *member) stop() {
	if m.node != nil {
		m.node.HandOver()
		must(m.t, m.node.Close())
		m.node = nil
	}
}

// restart stops those that run, starts all, and waits until they are ready.
func restart(members ...*member) {
	for _, m := range members {
		m.t.Helper()
		m.stop()
		m.start()
	}
	for _, m := range members {
		eventually(m.t, m.node.Ready)
	}
}

func (m *member) halts(words string) {
	m.t.Helper()
	eventually(m.t, func() error {
		return unless(strings.Contains(fmt.Sprint(m.node.Err()), words), "a halt: ", m.node.Err())
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func unless(ok bool, awaited ...any) error {
	if ok {
		return nil
	}
	return errors.New("waited in vain for " + fmt.Sprint(awaited...))
}

func eventually(t *testing.T, try func() error) {
	t.Helper()
	for end := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		if err := try(); err == nil || time.Now().After(end) {
			must(t, err)
			return
		}
	}
}

type noActors struct{ Activator }

func (noActors) Kinds() []string        { return nil }
func (noActors) Singletons() []actor.ID { return nil }
