package turbo

import (
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/turbo/internal/stored"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// vote records a gateway's batch as one event. A vote names its round and its
// revision, so a batch that comes twice changes nothing the second time.
func (r *room) vote(t *machine.Turn, ballots []*nodev1.Ballot) *nodev1.Verdicts {
	legal := map[string]bool{}
	for _, move := range r.legal() {
		legal[move] = true
	}
	voted, verdicts := &stored.Voted{}, &nodev1.Verdicts{Refused: map[uint32]*pb.Error{}}
	inBatch := make(map[uint32]*pb.Vote, len(ballots))
	for i, ballot := range ballots {
		v, number := r.crowd.find(ballot.Player)
		if v == nil {
			verdicts.Refused[uint32(i)] = pb.Code_CODE_NOT_JOINED.Errorf("join the room before you vote")
			continue
		}
		vote, last := ballot.Vote, v.cast
		if earlier := inBatch[number]; earlier != nil {
			last = castOf(earlier)
		}
		// v.cast is not last if an earlier ballot of this batch has replaced it.
		if c := castOf(vote); c.round != 0 && (c == last || c == v.earlier || c == v.cast && c.round < last.round) {
			continue
		}
		if why := r.judge(v, vote, last, legal); why != nil {
			verdicts.Refused[uint32(i)] = why
			continue
		}
		inBatch[number] = vote
		voted.Voters = append(voted.Voters, number)
		voted.Revisions = append(voted.Revisions, vote.Revision)
		voted.Moves = append(voted.Moves, vote.Move)
	}
	if len(voted.Voters) > 0 {
		t.Emit(voted)
	}
	return verdicts
}

func castOf(v *pb.Vote) cast { return cast{v.GetRound(), v.GetRevision(), choiceOf(v.GetMove())} }

func (r *room) judge(v *voter, vote *pb.Vote, last cast, legal map[string]bool) *pb.Error {
	switch round := vote.GetRound(); {
	case round == 0:
		return pb.Code_CODE_INVALID.Errorf("a vote names its round, and those count from 1")
	case round > r.Round && r.over():
		return errOver
	case round > r.Round:
		return pb.Code_CODE_NOT_STARTED.Errorf("round %d has not opened", round)
	case round != r.openRound():
		return pb.Code_CODE_VOTE_LATE.Errorf("round %d has closed", round)
	case v.out:
		return pb.Code_CODE_ELIMINATED.Errorf("your agreement fell below the line, so you are out; top up, or watch")
	case v.team() != r.toMove():
		return pb.Code_CODE_NOT_YOUR_TURN.Errorf("round %d is the other team's", round)
	case !legal[vote.Move]:
		return pb.Code_CODE_ILLEGAL_MOVE.Errorf("%q is not a legal move in round %d", vote.Move, round)
	case round == last.round && vote.Revision <= last.revision:
		return pb.Code_CODE_STALE.Errorf("your revision %d stands; a change needs a higher one", last.revision)
	}
	return nil
}

// recentRounds is how long a vote in the Marathon shows that its voter is at the board.
const recentRounds = 10

// confirmNotVoting refuses a player whom an engine could help against the other
// team. The Marathon lasts all week, so there it is not enough to have joined.
func (r *room) confirmNotVoting(player string) error {
	switch v, _ := r.crowd.find(player); {
	case v == nil, v.out, r.Phase == waiting, r.over(), r.Engine != 0:
	case r.terms().Marathon && (v.round == 0 || r.Round > v.round+recentRounds):
	default:
		return pb.Code_CODE_PLAYING_LIVE.Errorf("you are playing in the Turbo Live room %s", r.name)
	}
	return nil
}

func (r *room) legal() []string {
	actions := r.game.Legal()
	moves := make([]string, len(actions))
	for i, action := range actions {
		moves[i] = action.String()
	}
	return moves
}
