package address

import (
	"fmt"
	"sync"

	"example.com/rookery/internal/actor"
)

// The event feed has a partition for each of 16 equal runs of slots, whatever the
// number of shards. So a restore into more shards changes no cursor.
const (
	// EventFeedKind has the partitions of the event feed.
	EventFeedKind = "eventfeed"
	// FeedPartitions is how many there are.
	FeedPartitions = 16
)

// FeedPartition is one of them, by a number from 1.
func FeedPartition(n int) actor.ID { return feedPartitions()[n-1] }

// FeedPartitionOf is the number of the partition that takes an actor's events.
func FeedPartitionOf(id actor.ID) int { return 1 + int(id.Slot())*FeedPartitions/actor.Slots }

// feedPartitions gives each partition the first name that falls in its own run of
// slots. With the usual 16 shards, an event then never leaves its shard.
var feedPartitions = sync.OnceValue(func() (ids [FeedPartitions]actor.ID) {
	for i := range ids {
		for try := 0; ids[i].Name == "" || FeedPartitionOf(ids[i]) != i+1; try++ {
			ids[i] = actor.ID{Kind: EventFeedKind, Name: fmt.Sprintf("%d-%d", i+1, try)}
		}
	}
	return ids
})
