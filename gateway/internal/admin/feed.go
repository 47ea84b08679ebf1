package admin

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"slices"
	"strings"

	"connectrpc.com/connect"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

const (
	feedPage = 1000
	// partitionPage keeps each partition's turn short.
	partitionPage = 100
)

// eventFeed merges the partitions of the event feed.
type eventFeed struct {
	actors rpc.Client
	log    *Log
}

func (f eventFeed) ReadFeed(ctx context.Context, r *adminv1.ReadFeedRequest) (*adminv1.ReadFeedResponse, error) {
	if err := f.log.available(); err != nil {
		return nil, err
	}
	after, err := parseCursor(r)
	if err != nil {
		return nil, connect.NewError(connect.CodeInvalidArgument, err)
	}
	limit := min(cmp.Or(r.Limit, feedPage), feedPage)
	pages := make([]*nodev1.PartitionPage, address.FeedPartitions)
	var group errgroup.Group
	for i := range pages {
		ask := &nodev1.ReadPartition{SinceMs: r.SinceMs, Limit: min(limit, partitionPage)}
		if after != nil {
			ask.After = &nodev1.FeedPosition{Number: after.Numbers[i], Mark: after.Marks[i]}
		}
		group.Go(func() (err error) {
			pages[i], err = command[*nodev1.PartitionPage](ctx, f.actors, address.FeedPartition(i+1), ask)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	merged := mergePartitions(pages, int(limit))
	for _, event := range merged.Events {
		if game := event.GetGame(); game != nil && !game.Public && !identityOf(ctx).seesTables() {
			game.Table = ""
		}
	}
	return merged, nil
}

// mergePartitions orders by time, which keeps each partition's own order.
func mergePartitions(pages []*nodev1.PartitionPage, limit int) *adminv1.ReadFeedResponse {
	merged, at := &adminv1.ReadFeedResponse{}, &nodev1.FeedCursor{}
	var entries []*nodev1.FeedEntry
	for _, page := range pages {
		at.Numbers, at.Marks = append(at.Numbers, page.Start.GetNumber()), append(at.Marks, page.Start.GetMark())
		entries, merged.More = append(entries, page.Entries...), merged.More || page.More
	}
	slices.SortStableFunc(entries, func(x, y *nodev1.FeedEntry) int { return cmp.Compare(x.Event.TimeMs, y.Event.TimeMs) })
	for _, entry := range entries[:min(len(entries), limit)] {
		event := entry.Event
		at.Numbers[event.Partition-1], at.Marks[event.Partition-1] = event.Number, entry.Mark
		event.Cursor = formatCursor(at)
		merged.Events = append(merged.Events, event)
	}
	merged.Cursor, merged.More = formatCursor(at), merged.More || len(entries) > limit
	return merged
}

func formatCursor(at *nodev1.FeedCursor) string {
	data, _ := proto.Marshal(at) // Numbers always encode.
	return base64.RawURLEncoding.EncodeToString(data)
}

// parseCursor returns nil for a request that has none.
func parseCursor(r *adminv1.ReadFeedRequest) (at *nodev1.FeedCursor, _ error) {
	if r.After == "" {
		return at, nil
	}
	if r.SinceMs != 0 {
		return nil, errors.New("give a cursor or a time to start from, not both")
	}
	at = &nodev1.FeedCursor{}
	data, err := base64.RawURLEncoding.DecodeString(strings.Trim(r.After, "\" \t\r\n"))
	if err != nil || proto.Unmarshal(data, at) != nil || len(at.Numbers) != address.FeedPartitions || len(at.Marks) != address.FeedPartitions {
		return nil, errors.New("that is not a whole cursor from the feed")
	}
	return at, nil
}
