package check

import (
	"slices"
	"strings"
	"testing"
	"time"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func during(began, ended time.Duration, outcome Outcome) Call {
	return Call{Began: began, Ended: ended, Outcome: outcome}
}

func move(c Call, ply int, action string) TableOp { return TableOp{Call: c, Ply: ply, Action: action} }

func read(at time.Duration, plies string) TableOp {
	return TableOp{Call: during(at, at+1, Done), Plies: strings.Fields(plies)}
}

// expect takes a name that starts with "sound" for one with no violation.
func expect(t *testing.T, name string, checker Checker, found []Violation) {
	t.Helper()
	if sound := strings.HasPrefix(name, "sound"); sound != (len(found) == 0) || !sound && found[0].Checker != checker {
		t.Errorf("%s: found %v", name, found)
	}
}

func TestTables(t *testing.T) {
	done, refused, unknown := during(0, 5, Done), during(0, 5, Refused), during(0, 5, Unknown)
	for name, history := range map[string][]TableOp{
		"sound: one of two racing moves":    {move(done, 0, "e2e4"), move(refused, 0, "d2d4"), read(1, ""), read(6, "e2e4")},
		"sound: a time-out that never acts": {move(unknown, 0, "e2e4"), read(9, "")},
		"sound: a time-out that acts late":  {move(unknown, 0, "e2e4"), read(9, ""), read(20, "e2e4")},
		"a time-out that acts and is lost":  {move(unknown, 0, "e2e4"), read(9, "e2e4"), read(20, "")},
		"a lost move":                       {move(done, 0, "e2e4"), read(6, "")},
		"a stale read":                      {move(done, 0, "e2e4"), read(6, ""), read(9, "e2e4")},
		"two writers":                       {move(done, 0, "e2e4"), move(done, 0, "d2d4")},
		"a refusal that acts":               {move(refused, 0, "e2e4"), read(6, "e2e4")},
		"a refusal with no cause":           {move(refused, 0, "e2e4"), read(6, "")},
		"a table that is gone":              {{Call: refused}},
	} {
		found := Table("t", history, time.Minute)
		if expect(t, name, Tables, found); len(found) > 0 && len(found[0].Page) == 0 {
			t.Errorf("%s is not drawn", name)
		}
	}
}

func TestWallets(t *testing.T) {
	op := func(at time.Duration, outcome Outcome, deed Deed, amount, earned, bought int64) WalletOp {
		return WalletOp{during(at, at+5, outcome), deed, amount, Balance{earned, bought}}
	}
	const club, park = 0, 1
	for name, history := range map[string][]WalletOp{
		"sound: bought tokens go first":     {op(0, Done, Purchase, 100, 500, 100), op(10, Done, BuyBoard, club, 300, 0), op(20, Refused, BuyBoard, club, 0, 0)},
		"sound: a time-out paid for it":     {op(0, Unknown, Purchase, 100, 0, 0), op(10, Refused, BuyBoard, park, 0, 0), op(20, Done, BuyBoard, park, 0, 0)},
		"sound: one of two claims":          {op(0, Refused, Claim, 0, 0, 0), op(1, Done, Claim, 0, 700, 0)},
		"a time-out that acts twice":        {op(0, Unknown, Purchase, 100, 0, 0), op(10, Done, Read, 0, 500, 200)},
		"a lost purchase":                   {op(0, Done, Purchase, 100, 500, 100), op(10, Done, Read, 0, 500, 0)},
		"two claims":                        {op(0, Done, Claim, 0, 700, 0), op(1, Done, Claim, 0, 900, 0)},
		"an overdraft":                      {op(0, Done, BuyBoard, park, -100, 0)},
		"a charge for what was turned down": {op(0, Refused, BuyBoard, club, 0, 0), op(10, Done, Read, 0, 200, 0)},
	} {
		expect(t, name, Wallets, Wallet("w", history, time.Minute))
	}
}

func TestASearchThatTimesOutIsNoPass(t *testing.T) {
	// No subset of even purchases is odd, and there are 2⁶⁰ to try.
	history := []WalletOp{{Call: during(10, 11, Done), Deed: Read, Left: Balance{500, 1}}}
	for i := range int64(60) {
		history = append(history, WalletOp{Call: during(0, 1, Unknown), Deed: Purchase, Amount: 2 + 2*i})
	}
	expect(t, "endless", Evidence, Wallet("w", history, 20*time.Millisecond))
}

func TestStreams(t *testing.T) {
	snapshot := func(seq uint64, plies ...string) Update {
		table := &pb.Table{}
		for _, action := range plies {
			table.Plies = append(table.Plies, &pb.Ply{Action: action})
		}
		return Update{Seq: seq, Snapshot: true, Body: table}
	}
	moved := func(seq uint64, action string) Update {
		return Update{Seq: seq, Body: &pb.Moved{Ply: &pb.Ply{Action: action}}}
	}
	changed := func(seq uint64) Update { return Update{Seq: seq, Body: &pb.TableChanged{}} }
	for name, watchers := range map[string][][]Update{
		"sound":                       {{snapshot(1), moved(2, "a"), moved(3, "b")}, {snapshot(1), snapshot(3, "a", "b"), changed(4)}},
		"a gap":                       {{snapshot(1), changed(3)}},
		"a repeat":                    {{snapshot(1), changed(2), changed(2)}},
		"no snapshot first":           {{changed(1)}},
		"a number that goes back":     {{snapshot(3), snapshot(2)}},
		"a game that goes back":       {{snapshot(2, "a"), snapshot(3)}},
		"one number for two updates":  {{snapshot(1), moved(2, "a")}, {snapshot(1), changed(2)}},
		"a ply that is not held":      {{snapshot(1), moved(2, "x")}},
		"a ply beyond what is held":   {{snapshot(3, "a", "b"), moved(4, "c")}},
		"a ply left out, in sequence": {{snapshot(1), moved(2, "b")}},
	} {
		expect(t, name, Streams, Stream("t", watchers, []string{"a", "b"}))
	}
}

func TestClocks(t *testing.T) {
	const s = time.Second
	// Black's first move is sent at 10 s, and White's reply is seen at 15 s.
	history := []TableOp{move(during(10*s, 11*s, Done), 1, "e7e5")}
	for name, c := range map[string]struct {
		charged uint32
		outage  Span
		tested  int
	}{
		"sound: a long thought":       {5000, Span{}, 0},
		"sound: an outage is free":    {2000, Span{11 * s, 14 * s}, 1},
		"sound: only part fell in it": {4000, Span{14 * s, 20 * s}, 1},
		"an outage is charged":        {4900, Span{11 * s, 14 * s}, 1},
		"a jump of the wall clock":    {60_000, Span{}, 0},
	} {
		state := func(plies, white uint32) *pb.Moved {
			return &pb.Moved{State: &pb.TableState{Ply: plies, Clock: &pb.Clock{LeftMs: []uint32{white, 600_000}}}}
		}
		updates := []Update{{At: 11 * s, Body: state(2, 600_000)}, {At: 15 * s, Body: state(3, 600_000-c.charged)}}
		found, tested := Clock("t", history, [][]Update{updates}, []Span{c.outage})
		if expect(t, name, Clocks, found); tested != c.tested {
			t.Errorf("%s: tested %d", name, tested)
		}
	}
}

func TestThinking(t *testing.T) {
	const s = time.Second
	// White is shown Black's first move at 11 s, and replies at 13 s.
	reply := move(during(13*s, 15*s, Done), 2, "g1f3")
	rival, reconnected := reply, reply
	opponents := move(during(10*s, 11*s, Done), 1, "e7e5")
	opponents.Client, reply.Dialled, reconnected.Dialled = 1, 9*s, 10*s+1
	rival.Client, rival.Outcome = 2, Unknown
	for name, c := range map[string]struct {
		charged uint32
		lag     time.Duration
		history []TableOp
		tested  int
	}{
		"sound: the thinking alone":          {2100, 0, []TableOp{reply}, 1},
		"a slow commit is charged":           {2101, 0, []TableOp{reply}, 1},
		"sound: the harness was late":        {2300, s / 10, []TableOp{reply}, 1},
		"sound: another session may have it": {4000, 0, []TableOp{reply, rival}, 0},
		"sound: it came by a new gateway":    {4000, 0, []TableOp{reconnected}, 0},
	} {
		state := func(plies, white uint32) *pb.Moved {
			return &pb.Moved{State: &pb.TableState{Ply: plies, Clock: &pb.Clock{LeftMs: []uint32{white, 600_000}}}}
		}
		updates := []Update{{At: 11 * s, Body: state(2, 600_000)}, {At: 15 * s, Body: state(3, 600_000-c.charged)}}
		found, tested := Thinking("t", append(c.history, opponents), [][]Update{updates}, c.lag)
		if expect(t, name, Clocks, found); tested != c.tested {
			t.Errorf("%s: tested %d", name, tested)
		}
	}
}

func TestReplicas(t *testing.T) {
	replica := func(shard uint32, index uint64, hash string) *adminv1.ReplicaHash {
		return &adminv1.ReplicaHash{Shard: shard, Index: index, Hash: []byte(hash)}
	}
	others := []*adminv1.ReplicaHash{replica(1, 5, "a"), replica(1, 5, "a"), replica(1, 5, "a"), replica(2, 9, "b"), replica(2, 9, "b")}
	for name, last := range map[string]*adminv1.ReplicaHash{"sound": replica(2, 9, "b"), "other data": replica(2, 9, "c"), "another index": replica(2, 8, "b")} {
		found, err := Hashes(append(slices.Clone(others), last), 3)
		if expect(t, name, Replicas, found); err != nil {
			t.Error(err)
		}
	}
	for _, wanting := range [][]*adminv1.ReplicaHash{nil, others, append(slices.Clone(others), &adminv1.ReplicaHash{Shard: 2, Failure: "down"})} {
		if _, err := Hashes(wanting, 3); err == nil {
			t.Errorf("%v passed", wanting)
		}
	}
}
