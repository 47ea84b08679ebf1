package turbo

import "example.com/rookery/actors/turbo/internal/stored"

// The bits of a stored voter's flags. Top-ups take eight.
const (
	blackFlag = 1 << iota
	accountFlag
	outFlag
	skipsCheckFlag
	topUpFlag
	listedFlag   = topUpFlag << 8
	expelledFlag = listedFlag << 1
)

func (v *voter) flags() uint32 {
	flags := uint32(v.topUps) * topUpFlag
	for bit, set := range [...]bool{v.black, v.account, v.out, v.skipsCheck} {
		if set {
			flags |= 1 << bit
		}
	}
	if v.listed {
		flags |= listedFlag
	}
	if v.expelled {
		flags |= expelledFlag
	}
	return flags
}

func column[T any](c *crowd, fact func(*voter) T) []T {
	facts := make([]T, len(c.voters))
	for i := range facts {
		facts[i] = fact(&c.voters[i])
	}
	return facts
}

func moveColumn(c *crowd, move func(*voter) *choice) []byte {
	moves := make([]byte, 0, len(c.voters)*len(choice{}))
	for i := range c.voters {
		moves = append(moves, move(&c.voters[i])[:]...)
	}
	return moves
}

func (c *crowd) save(withArrivals bool) *stored.Crowd {
	saved := &stored.Crowd{
		Moves:      moveColumn(c, func(v *voter) *choice { return &v.move }),
		Flags:      column(c, (*voter).flags),
		Players:    column(c, func(v *voter) string { return v.player }),
		Rounds:     column(c, func(v *voter) uint32 { return v.round }),
		Revisions:  column(c, func(v *voter) uint32 { return v.revision }),
		Agreed:     column(c, func(v *voter) uint32 { return v.agreed }),
		Counted:    column(c, func(v *voter) uint32 { return v.counted }),
		FromRounds: column(c, func(v *voter) uint32 { return v.fromRound }),
		Points:     column(c, func(v *voter) uint32 { return v.points }),
		Today:      column(c, func(v *voter) uint32 { return uint32(v.today) }),
		Earned:     column(c, func(v *voter) uint32 { return v.earned }),
		Bought:     column(c, func(v *voter) uint32 { return v.bought }),
		Ratings:    column(c, func(v *voter) uint32 { return uint32(v.rating) }),
		Deviations: column(c, func(v *voter) uint32 { return uint32(v.deviation) }),
		OutAt:      column(c, func(v *voter) uint32 { return v.outAt }),

		EarlierMoves:     moveColumn(c, func(v *voter) *choice { return &v.earlier.move }),
		EarlierRounds:    column(c, func(v *voter) uint32 { return v.earlier.round }),
		EarlierRevisions: column(c, func(v *voter) uint32 { return v.earlier.revision }),
	}
	if withArrivals {
		saved.Arrivals = column(c, func(v *voter) uint32 { return v.arrival })
	}
	return saved
}

// restore tallies the votes of one round again, unless that is 0.
func restore(s *stored.Crowd, round uint32) crowd {
	size := len(s.GetPlayers())
	c := crowd{numbers: make(map[string]uint32, size), voters: make([]voter, 0, size), tally: map[choice]uint32{}}
	for i, player := range s.GetPlayers() {
		flags := s.Flags[i]
		v := voter{
			player: player, cast: cast{s.Rounds[i], s.Revisions[i], choice(s.Moves[i*len(choice{}):])},
			agreed: s.Agreed[i], counted: s.Counted[i], fromRound: s.FromRounds[i],
			points: s.Points[i], today: uint8(s.Today[i]), outAt: s.OutAt[i],
			earned: s.Earned[i], bought: s.Bought[i], rating: uint16(s.Ratings[i]), deviation: uint16(s.Deviations[i]),
			black: flags&blackFlag != 0, account: flags&accountFlag != 0, out: flags&outFlag != 0,
			skipsCheck: flags&skipsCheckFlag != 0, topUps: uint8(flags / topUpFlag),
			listed: flags&listedFlag != 0, expelled: flags&expelledFlag != 0, arrival: uint32(i),
		}
		if len(s.EarlierRounds) > 0 {
			v.earlier = cast{s.EarlierRounds[i], s.EarlierRevisions[i], choice(s.EarlierMoves[i*len(choice{}):])}
		}
		if len(s.Arrivals) > 0 {
			v.arrival = s.Arrivals[i]
		}
		if c.add(v); round != 0 && v.round == round {
			c.tally[v.move]++
			c.voted = append(c.voted, uint32(i))
		}
	}
	return c
}
