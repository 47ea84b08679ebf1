package turbo

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	pb "example.com/rookery/protos/rookery/v1"
)

const (
	white = pb.Team_TEAM_WHITE
	black = pb.Team_TEAM_BLACK
)

// crowd is a room's players and the tally of the open round. Voters lie in one
// array, so a pass over them allocates nothing and follows no pointer.
type crowd struct {
	numbers map[string]uint32
	voters  []voter
	teams   [black + 1]team
	tally   map[choice]uint32
	// voted has the numbers of those who have voted in the open round.
	voted  []uint32
	escrow int64
	// arrivals is above every voter's arrival.
	arrivals uint32
}

// team sums up its voters.
type team struct {
	players, stillIn uint32
	// measured is how many have an agreement, and sum all of those together.
	measured uint32
	sum      uint64
}

func (t *team) average() uint32 { return uint32(t.sum / uint64(max(t.measured, 1))) }

// averageWithout leaves out one who has an agreement, unless nobody else has.
func (t *team) averageWithout(v *voter) uint32 {
	if t.measured < 2 {
		return t.average()
	}
	return uint32((t.sum - uint64(v.agreement())) / uint64(t.measured-1))
}

type voter struct {
	player string
	// The last vote outlives its round, so that a resend can be acknowledged.
	cast
	// So does the one before, as a resend that is backing off can be overtaken by the next round's vote.
	earlier                    cast
	agreed, counted, fromRound uint32
	points, outAt              uint32
	earned, bought             uint32 // in escrow
	arrival                    uint32 // the order of joining; numbers lose it when someone leaves
	rating, deviation          uint16
	today, topUps              uint8
	black, account             bool
	out, skipsCheck            bool
	listed, expelled           bool
}

// cast is what makes two votes the same.
type cast struct {
	round, revision uint32
	move            choice
}

// choice is a move in UCI, such as "e7e8q".
type choice [5]byte

// choiceOf gives text that no move could be a value that no move has.
func choiceOf(move string) (c choice) {
	if len(move) > len(c) || strings.HasSuffix(move, "\x00") {
		move = "?"
	}
	copy(c[:], move)
	return c
}

func (c choice) String() string { return string(bytes.TrimRight(c[:], "\x00")) }

func (v *voter) team() pb.Team {
	if v.black {
		return black
	}
	return white
}

func (v *voter) agreement() uint32 { return v.agreed / max(v.counted, 1) }
func (v *voter) paid() int64       { return int64(v.earned) + int64(v.bought) }

// find returns nil for a player who has not joined.
func (c *crowd) find(player string) (*voter, uint32) {
	if number, ok := c.numbers[player]; ok {
		return &c.voters[number], number
	}
	return nil, 0
}

func (c *crowd) add(v voter) {
	c.numbers[v.player] = uint32(len(c.voters))
	c.voters = append(c.voters, v)
	c.escrow += v.paid()
	c.arrivals = max(c.arrivals, v.arrival+1)
	t := &c.teams[v.team()]
	if t.players++; !v.out {
		t.stillIn++
	}
	if v.counted > 0 {
		t.measured++
		t.sum += uint64(v.agreement())
	}
}

// remove is for a voter who has not played.
func (c *crowd) remove(number uint32) {
	gone, last := c.voters[number], len(c.voters)-1
	c.voters[number] = c.voters[last]
	c.numbers[c.voters[number].player] = number
	c.voters = slices.Delete(c.voters, last, last+1)
	delete(c.numbers, gone.player)
	c.escrow -= gone.paid()
	c.teams[gone.team()].players--
	c.teams[gone.team()].stillIn--
}

// surplus lists the latest to join the larger team, as many as would even the two.
func (c *crowd) surplus() []uint32 {
	larger, smaller := white, black
	if c.teams[black].players > c.teams[white].players {
		larger, smaller = black, white
	}
	count := (c.teams[larger].players - c.teams[smaller].players) / 2
	if count == 0 {
		return nil
	}
	var numbers []uint32
	for i := range c.voters {
		if c.voters[i].team() == larger {
			numbers = append(numbers, uint32(i))
		}
	}
	slices.SortFunc(numbers, func(a, b uint32) int { return cmp.Compare(c.voters[b].arrival, c.voters[a].arrival) })
	return numbers[:count]
}

// switchSides is for a voter who has not played.
func (c *crowd) switchSides(number uint32) {
	v := &c.voters[number]
	from := &c.teams[v.team()]
	v.black = !v.black
	to := &c.teams[v.team()]
	from.players, from.stillIn, to.players, to.stillIn = from.players-1, from.stillIn-1, to.players+1, to.stillIn+1
}

// regroup deals the teams anew, and forgets all play.
func (c *crowd) regroup(teams []pb.Team) {
	old := c.voters
	*c = crowd{numbers: c.numbers, tally: map[choice]uint32{}}
	for i, v := range old {
		c.add(voter{
			player: v.player, cast: v.cast, black: teams[i] == black, account: v.account,
			earned: v.earned, bought: v.bought, rating: v.rating, deviation: v.deviation,
			listed: v.listed, expelled: v.expelled, out: v.expelled,
		})
	}
}

// measure is the only way that an agreement changes, so the average keeps up.
func (c *crowd) measure(v *voter, agreed, counted uint32) {
	t := &c.teams[v.team()]
	if v.counted == 0 {
		t.measured++
	}
	t.sum -= uint64(v.agreement())
	v.agreed, v.counted = agreed, counted
	t.sum += uint64(v.agreement())
}

func (c *crowd) cast(number uint32, vote cast) {
	v := &c.voters[number]
	if v.round == vote.round {
		c.tally[v.move]--
	} else {
		c.voted, v.earlier = append(c.voted, number), v.cast
	}
	v.cast = vote
	c.tally[vote.move]++
}

func (c *crowd) turnout() uint32 { return uint32(len(c.voted)) }

func (c *crowd) closeRound() {
	clear(c.tally)
	c.voted = c.voted[:0]
}

// candidates lists the moves that have votes, the most popular first.
func (c *crowd) candidates() []*pb.Candidate {
	var ranked []*pb.Candidate
	for move, votes := range c.tally {
		if votes > 0 {
			ranked = append(ranked, &pb.Candidate{Move: move.String(), Votes: votes})
		}
	}
	slices.SortFunc(ranked, func(a, b *pb.Candidate) int {
		return cmp.Or(cmp.Compare(b.Votes, a.Votes), strings.Compare(a.Move, b.Move))
	})
	return ranked
}
