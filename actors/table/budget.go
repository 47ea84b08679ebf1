package table

import (
	"container/list"
	"math"
	"sync"
	"time"

	"example.com/rookery/games/uci"
	pb "example.com/rookery/protos/rookery/v1"
)

// budget is the positions that Stockfish gets for a move at some strength: the
// most when it is idle, and the least under any load.
type budget struct {
	upToElo     uint32
	most, least int
	// depth is where Stockfish 15 and later have chosen their move, or 0 if no budget reaches it.
	depth int
}

var budgets = []budget{
	{1350, 50_000, 10_000, 2},
	{1700, 100_000, 20_000, 4},
	{2000, 400_000, 50_000, 7},
	{2300, 1_000_000, 200_000, 11},
}

func budgetOf(elo uint32) budget {
	for _, b := range budgets {
		if strengthOf(elo) <= b.upToElo {
			return b
		}
	}
	return budget{most: 2_000_000, least: 500_000}
}

// nodes shares the budget with the searches that are ahead for the same process.
func (b budget) nodes(ahead int) int { return max(b.most/(1+ahead), b.least) }

// quickSearches play at a strength for a tenth of the least budget. They see less,
// and make up for it by hardly ever choosing a worse move on purpose. Each must
// pass BenchmarkQuickSearches.
var quickSearches = map[uint32]uci.Query{
	1700: {Elo: math.MaxInt32, Depth: 4, Cold: true},
}

// A node is crowded from when so many searches wait for each process, until so
// long after the last time that they did.
const (
	crowdedQueue = 4
	crowdedTime  = 5 * time.Second
)

// backlog is what a search found in its queue, for each process.
type backlog struct {
	ahead   int
	crowded bool
}

// stockfishQuery has the limits of a search at some strength.
func stockfishQuery(elo uint32, found backlog) uci.Query {
	if quick, ok := quickSearches[elo]; ok && found.crowded {
		return quick
	}
	b := budgetOf(elo)
	return uci.Query{Elo: int(elo), Depth: b.depth, Nodes: b.nodes(found.ahead)}
}

// An engine takes no new games while it has a queue this long and this slow. A
// few slow searches are a slow machine, which refusals would not help.
const (
	longQueue = 8
	longWait  = 3 * time.Second
)

// queue follows the searches that a node's tables have given to one engine.
type queue struct {
	mu           sync.Mutex
	joined       list.List // of time.Time, oldest first
	crowdedUntil time.Time
}

func (q *queue) join(processes int) (_ backlog, leave func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	now, ahead := time.Now(), q.joined.Len()/processes
	if ahead >= crowdedQueue {
		q.crowdedUntil = now.Add(crowdedTime)
	}
	place := q.joined.PushBack(now)
	return backlog{ahead, now.Before(q.crowdedUntil)}, func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.joined.Remove(place)
	}
}

func (q *queue) overloaded() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.joined.Len() >= longQueue && time.Since(q.joined.Front().Value.(time.Time)) >= longWait
}

func (n *node) queueFor(c *pb.Computer) *queue {
	if n.engines.usesStockfish(c) {
		return &n.stockfishQueue
	}
	return &n.builtInQueue
}

// mayTakeOn refuses a new game to a computer that is behind with those it has.
func (n *node) mayTakeOn(c *pb.Computer) error {
	if n.queueFor(c).overloaded() {
		return pb.Code_CODE_LIMIT_REACHED.Errorf("the computer has as many games as it can play at full strength; nothing was paid, so try again in a minute")
	}
	return nil
}
