package turbo

import (
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	pb "example.com/rookery/protos/rookery/v1"
)

func (r *room) Admit(t *machine.Turn) (proto.Message, error) {
	if v, _ := r.crowd.find(t.Player()); v != nil {
		return r.private(v, t.Now), nil
	}
	return nil, r.exists()
}

func (r *room) getVoter(t *machine.Turn) (proto.Message, error) {
	if v, _ := r.crowd.find(t.Player()); v != nil {
		return r.private(v, t.Now), nil
	}
	return nil, errNotJoined
}

// private is the only thing that has an open vote, and goes only to its voter.
func (r *room) private(v *voter, now machine.Moment) *pb.Voter {
	own := &pb.Voter{
		Team: v.team(), Round: v.round, Revision: v.revision, Move: v.move.String(),
		Through: r.Last.GetRound(), Agreed: v.agreed, Counted: v.counted, FromRound: v.fromRound,
		SkipsCheck: v.skipsCheck, Out: v.out, Points: v.points, TopUps: uint32(v.topUps),
		MayTopUp: v.out && r.mayTopUp(v, now) == nil,
	}
	if own.MayTopUp && !r.terms().Marathon {
		own.TopUpInMs = millis(r.leftToTopUp(v, now))
	}
	return own
}

func (r *room) View(now machine.Moment) proto.Message {
	terms, elapsed := r.terms(), r.elapsed(now)
	view := &pb.Room{
		Id: r.name, Kind: r.Created.Kind, Level: r.Created.Level, Engine: r.Engine, Rules: r.rules(),
		DurationMs: terms.DurationMs, WindowMs: terms.WindowMs, Entry: terms.Entry, TopUpMs: terms.TopUpMs,
		Finished: r.over(), Cancelled: r.Cancelled, Settled: r.Phase >= settled,
		WhitePlayers: r.crowd.teams[white].players, BlackPlayers: r.crowd.teams[black].players,
		Teams: []*pb.TeamFigures{r.figures(white), r.figures(black)},
		Fen:   r.game.FEN(), Moves: r.Moves, Last: r.Last, Games: r.Games,
	}
	if !r.over() {
		view.StartsInMs, view.LeftMs = millis(-elapsed), millis(r.duration()-max(elapsed, 0))
		view.EntriesCloseMs = now.Wall.Add(r.lateEntry() - elapsed).UnixMilli()
	}
	if r.Phase == voting || r.Phase == thinking && r.toMove() == r.Engine {
		view.Round = r.opened(now)
	}
	return view
}

func (r *room) figures(team pb.Team) *pb.TeamFigures {
	t, side := &r.crowd.teams[team], r.side(team)
	return &pb.TeamFigures{
		Team: team, Players: t.players, StillIn: t.stillIn, Moves: side.Moves, Wins: side.Wins,
		Average: t.average(), Line: r.line(team), NextCheck: r.nextCheck(side.Moves),
	}
}

func (r *room) opened(now machine.Moment) *pb.RoundOpened {
	opened := &pb.RoundOpened{Round: r.Round, Team: r.toMove(), Fen: r.game.FEN(), Engine: r.toMove() == r.Engine}
	if !opened.Engine {
		opened.Legal, opened.ClosesInMs = r.legal(), r.closesIn(now)
	}
	return opened
}

func (r *room) closesIn(now machine.Moment) uint32 {
	return millis(time.Duration(r.ClosesAt) - now.Shard)
}

func (r *room) turnout() *pb.Turnout {
	return &pb.Turnout{
		Round: r.Round, Votes: r.crowd.turnout(),
		WhitePlayers: r.crowd.teams[white].players, BlackPlayers: r.crowd.teams[black].players,
	}
}
