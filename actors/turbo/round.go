package turbo

import (
	"math/rand/v2"
	"time"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/turbo/internal/stored"
	"example.com/rookery/games"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	turnoutEvery = 500 * time.Millisecond
	// A turnout goes to every voter, and in a large crowd would hold up their joins
	// and votes. So each one past largeCrowd adds turnoutDelay, up to slowestTurnout.
	largeCrowd     = 10_000
	turnoutDelay   = 100 * time.Microsecond
	slowestTurnout = 3 * time.Second
	// lateStart is the delay of a start that is put down to an outage.
	lateStart = 500 * time.Millisecond
)

// Alarm is on the wall clock while nobody plays, so that such a room leaves memory.
func (r *room) Alarm() machine.Alarm {
	switch r.Phase {
	case waiting:
		if len(r.crowd.voters) == 0 { // it sleeps
			return machine.Alarm{Shard: r.turnoutAt, Wall: r.starts().Add(r.duration())}
		}
		return machine.Alarm{Shard: r.turnoutAt, Wall: r.starts()}
	case voting, thinking:
		if r.turnoutAt != 0 {
			return machine.Alarm{Shard: min(r.turnoutAt, time.Duration(r.ClosesAt))}
		}
		return machine.Alarm{Shard: time.Duration(r.ClosesAt)}
	case settling:
		return machine.Alarm{Shard: 1}
	case settled:
		return machine.Alarm{Wall: time.UnixMilli(r.FinishedMs).Add(r.config.Keep)}
	default:
		return machine.Alarm{}
	}
}

func (r *room) Ring(t *machine.Turn) {
	switch {
	case r.Phase == settling:
		r.settle(t)
	case r.Phase == settled:
		t.Emit(&stored.Expired{})
	case r.turnoutAt != 0 && r.turnoutAt <= t.Now.Shard && !r.due(t.Now):
		r.turnoutAt = 0
		t.Announce(r.turnout())
	case r.Phase == waiting && len(r.crowd.voters) == 0:
		r.releaseHost(t)
		t.Emit(&stored.Expired{})
	case r.Phase == waiting:
		r.startWhenDue(t)
	case r.gatewayJustLost(t):
		r.extend(t)
	case r.Phase == thinking:
		r.giveUpSearch(t)
	case r.crowd.turnout() == 0 || r.practice():
		t.Emit(&stored.Lapsed{GivesUpAt: int64(t.Now.Shard + longestSearch)})
	default:
		r.move(t, r.winner())
		r.next(t)
	}
}

// due reports whether the alarm has more to ring for than the turnout.
func (r *room) due(now machine.Moment) bool {
	if r.Phase == waiting {
		return !r.Alarm().Wall.After(now.Wall)
	}
	return time.Duration(r.ClosesAt) <= now.Shard
}

func (r *room) turnoutChanged(at machine.Moment) {
	if r.turnoutAt == 0 {
		r.turnoutAt = at.Shard + turnoutPause(len(r.crowd.voters))
	}
}

func turnoutPause(voters int) time.Duration {
	return min(turnoutEvery+time.Duration(max(voters-largeCrowd, 0))*turnoutDelay, slowestTurnout)
}

// lot is a round's chance, from the event's seed.
func (r *room) lot() *rand.Rand { return rand.New(rand.NewPCG(r.Created.Seed, uint64(r.Round))) }

// winner is the most popular move, with a tie drawn by lot.
func (r *room) winner() string {
	ranked, tied := r.crowd.candidates(), 1
	for tied < len(ranked) && ranked[tied].Votes == ranked[0].Votes {
		tied++
	}
	return ranked[r.lot().IntN(tied)].Move
}

// move closes the round, and checks the team if that is due.
func (r *room) move(t *machine.Turn, move string) {
	team, after := r.toMove(), r.game.Clone()
	played := &stored.Played{Move: move, Counts: r.crowd.turnout() > 0 && len(r.game.Legal()) > 1}
	played.AbsenceCounts = played.Counts && !r.terms().Marathon && !r.Excused
	play(after, move)
	if result, over := after.Result(); over {
		played.Game = &pb.RoomGame{Reason: result.Reason.String()}
		if len(result.Winners) > 0 {
			played.Game.Winner = teamOf(result.Winners[0])
		}
	}
	checkAt := r.nextCheck(r.side(team).Moves)
	t.Emit(played)
	closed := &stored.Closed{}
	if r.side(team).Moves == checkAt && team != r.Engine {
		closed.Line = new(r.line(team))
	}
	t.Emit(closed)
}

// next opens a round, or ends the event if its time is up.
func (r *room) next(t *machine.Turn) {
	if r.elapsed(t.Now) >= r.duration() || r.practice() && len(r.Games) > 0 {
		t.Emit(&stored.Finished{Game: judgeOnMaterial(r.game)})
		return
	}
	if r.shortHanded() && r.crowd.escrow > 0 && r.entriesClosed(t.Now) {
		r.refundAll(t)
	}
	if r.toMove() == r.Engine {
		t.Emit(&stored.Opened{ClosesAt: int64(t.Now.Shard + longestSearch), Engine: true})
	} else {
		t.Emit(&stored.Opened{ClosesAt: int64(t.Now.Shard + r.window())})
	}
}

func judgeOnMaterial(game *games.Game) *pb.RoomGame {
	if game.Len() == 0 {
		return nil
	}
	judged := &pb.RoomGame{Reason: "material"}
	if lead := game.Material(0) - game.Material(1); lead > 0 {
		judged.Winner = white
	} else if lead < 0 {
		judged.Winner = black
	}
	return judged
}

func (r *room) inRound() bool { return r.Phase == voting || r.Phase == thinking }
