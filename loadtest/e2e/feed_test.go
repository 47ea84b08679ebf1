//go:build unix

package e2e

import (
	"context"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/encoding/protojson"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest/local"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// analyst follows the event feed, and fails at any gap or repeat.
type analyst struct {
	cursor  string
	numbers map[uint32]uint64
	wallets map[string]*pb.TokenChange // the last change to each
	games   map[string]int
	tokens  int64
}

func (a *analyst) catchUp(t *testing.T, n *local.Node) {
	t.Helper()
	feed := adminv1.NewFeedServiceClient(http.DefaultClient, "http://"+n.Admin)
	eventually(t, func() error {
		for more := true; more; {
			page, err := feed.ReadFeed(deadline(t), &adminv1.ReadFeedRequest{After: a.cursor, Limit: 25})
			if connect.CodeOf(err) == connect.CodeUnavailable {
				return err
			}
			check(t, err)
			for _, event := range page.Events {
				a.take(t, event)
			}
			a.cursor, more = page.Cursor, page.More
		}
		return nil
	})
}

func (a *analyst) take(t *testing.T, event *adminv1.FeedEvent) {
	t.Helper()
	if a.numbers[event.Partition]++; event.Number != a.numbers[event.Partition] {
		t.Fatalf("%v should be number %d", event, a.numbers[event.Partition])
	}
	if game := event.GetGame(); game != nil {
		a.games[game.Table]++
		return
	}
	player, change := event.GetWallet().Player, event.GetWallet().Change
	if last := a.wallets[player]; change.Number != last.GetNumber()+1 || change.EarnedAfter != last.GetEarnedAfter()+change.Earned {
		t.Fatalf("%v follows %v", change, last)
	}
	a.wallets[player], a.tokens = change, a.tokens+change.Earned+change.Bought
}

// gamble pays its way into a room, and then cancels or resigns. It returns the
// table if the game has a result.
func gamble(ctx context.Context, player *client.Client, resign bool) (string, error) {
	var seated pb.Seated
	if err := player.Call(ctx, &pb.PlayComputer{Room: pb.ComputerRoom_COMPUTER_ROOM_CAFE, Seat: new(uint32(0))}, &seated); err != nil {
		return "", err
	}
	if resign {
		return seated.Table, player.Call(ctx, &pb.Resign{Table: seated.Table}, nil)
	}
	return "", player.Call(ctx, &pb.CancelGame{Table: seated.Table}, nil)
}

func TestEventFeed(t *testing.T) {
	t.Parallel()
	c := newCluster(t, 3, append([]string{"--create-rate", "100000"}, worldFlags...)...)
	first := c.Nodes()[0]
	var (
		players  sync.WaitGroup
		stopping atomic.Bool
		rounds   atomic.Int32
		results  sync.Map
	)
	stop := func() { stopping.Store(true); players.Wait() }
	defer stop()
	for i := range 4 {
		account, _ := new(office).register(t, first, fmt.Sprint("Gambler", i))
		succeeds(t, "admin", "correct", account.Player(), "give", "1000000", "stake", "a stake", "--admin", first.Admin)
		player := dial(t, client.Options{Token: account.Token()}, c.URLs()...)
		players.Go(func() {
			for round := 0; !stopping.Load(); round++ {
				table, err := gamble(deadline(t), player, round%2 == 0)
				if err != nil {
					t.Error(err)
					return
				}
				results.Store(table, true)
				rounds.Add(1)
			}
		})
	}
	a := &analyst{numbers: map[uint32]uint64{}, wallets: map[string]*pb.TokenChange{}, games: map[string]int{}}
	playOn := func(reader *local.Node) {
		enough := rounds.Load() + 12
		waitFor(t, "more games", func() bool { a.catchUp(t, reader); return rounds.Load() >= enough || t.Failed() })
	}
	for i, n := range c.Nodes() {
		playOn(n)
		n.Kill()
		playOn(c.Nodes()[(i+1)%3])
		c.mend(t)
	}
	stop()
	leaver, _ := new(office).register(t, first, "Leaver")
	succeeds(t, "admin", "delete", leaver.Player(), "--admin", first.Admin)

	results.Delete("")
	eventually(t, func() (err error) {
		a.catchUp(t, first)
		finished := 0
		for table := range results.Range {
			if finished++; a.games[table.(string)] != 1 {
				return fmt.Errorf("the feed has %s %d times", table, a.games[table.(string)])
			}
		}
		if audit := passesAudit(t, c); len(a.games) != finished || audit.InFlight != 0 || a.tokens != audit.Held["player"] || a.tokens != audit.Issued-audit.Spent {
			return fmt.Errorf("the feed has %d of %d games and %d tokens, and the audit says %v", len(a.games), finished, a.tokens, audit)
		}
		return nil
	})
	t.Logf("%d games and %d tokens, through 3 kills", len(a.games), a.tokens)

	t.Run("a restore into more shards", func(t *testing.T) {
		archive, atBackup := filepath.Join(t.TempDir(), "archive"), a.cursor
		succeeds(t, "backup", "--admin", first.Admin, archive)
		buy := func(n *local.Node, reference string) (event *adminv1.FeedEvent) {
			succeeds(t, "admin", "purchase", "@Gambler0", "40", reference, "--admin", n.Admin)
			var line string
			waitFor(t, "the purchase", func() bool {
				line = succeeds(t, "admin", "events", "--after", atBackup, "--admin", n.Admin)
				return line != ""
			})
			event = &adminv1.FeedEvent{}
			check(t, protojson.Unmarshal([]byte(line), event))
			if event.GetWallet().GetChange().GetSubject() != reference {
				t.Fatalf("the purchase %s came as %v", reference, event)
			}
			return event
		}
		lost := buy(first, "order-1")
		c.Kill()

		n := startOn(t, 1, func(dir string) { succeeds(t, "restore", "--data", dir, "--shards", "32", archive) }).Nodes()[0]
		if other := buy(n, "order-2"); other.Partition != lost.Partition || other.Number != lost.Number {
			t.Fatalf("%v does not take the place of %v", other, lost)
		}
		for cursor, want := range map[string]string{lost.Cursor: "restored from an earlier backup", lost.Cursor[:40]: "not a whole cursor"} {
			if _, message, err := run(t, "admin", "events", "--after", cursor, "--admin", n.Admin); err == nil || !strings.Contains(message, want) {
				t.Errorf("got %v and %q, want %q", err, message, want)
			}
		}
		if out := succeeds(t, "admin", "events", "--since", "2200-01-01", "--admin", n.Admin); out != "" {
			t.Errorf("the future has %s", out)
		}
		new(office).register(t, n, "Newcomer")
		waitFor(t, "the metrics", func() bool {
			return metric(t, n, "rookery_signups_total") == 1 && metric(t, n, `rookery_tokens_credited_total{reason="purchase"}`) == 40
		})
	})
}
