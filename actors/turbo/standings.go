package turbo

import (
	"cmp"

	pb "example.com/rookery/protos/rookery/v1"
)

const (
	usualPage = 10
	pageLimit = 100
)

// standings orders a crowd by counting, as merits are few and small.
type standings struct {
	// order has the voters' numbers, the best first.
	order []uint32
	// ahead and level say, for each merit, how many have more and as much.
	ahead, level []uint32
	// The sums of the field's TSR.
	ratings, deviations float64
}

// merit orders voters by points, then by fewer top-ups. The expelled come last.
func (v *voter) merit() uint32 {
	if v.expelled {
		return 0
	}
	return 1 + v.points*(topUpLimit+1) + topUpLimit - uint32(v.topUps)
}

func (r *room) ranked() *standings {
	if r.standings == nil {
		r.standings = rank(r.crowd.voters)
	}
	return r.standings
}

func rank(voters []voter) *standings {
	s := &standings{order: make([]uint32, len(voters))}
	for i := range voters {
		v := &voters[i]
		for int(v.merit()) >= len(s.level) {
			s.level = append(s.level, 0)
		}
		s.level[v.merit()]++
		s.ratings, s.deviations = s.ratings+float64(v.rating), s.deviations+float64(v.deviation)
	}
	s.ahead = make([]uint32, len(s.level))
	for merit := len(s.level) - 2; merit >= 0; merit-- {
		s.ahead[merit] = s.ahead[merit+1] + s.level[merit+1]
	}
	placed := make([]uint32, len(s.level))
	for i := range voters {
		merit := voters[i].merit()
		s.order[s.ahead[merit]+placed[merit]] = uint32(i)
		placed[merit]++
	}
	return s
}

func (s *standings) rank(v *voter) uint32 { return s.ahead[v.merit()] + 1 }

// share is how much of the rest of the field a voter is ahead of. Those who are
// level count as half.
func (s *standings) share(v *voter) float64 {
	others, ahead, level := float64(len(s.order)-1), float64(s.ahead[v.merit()]), float64(s.level[v.merit()]-1)
	return (others - ahead - level/2) / others
}

func (s *standings) place(v *voter) *pb.RoomPlace {
	place := &pb.RoomPlace{Rank: s.rank(v), Team: v.team(), Points: v.points, TopUps: uint32(v.topUps), Agreement: v.agreement(), Out: v.out}
	if !v.simulated() {
		place.Player = v.player
	}
	return place
}

func (r *room) page(player string, request *pb.GetRoomStandings) *pb.RoomStandings {
	s := r.ranked()
	page := &pb.RoomStandings{Players: uint32(len(s.order)), Final: r.over()}
	if v, _ := r.crowd.find(player); v != nil {
		page.Own = s.place(v)
	}
	from := min(request.Offset, page.Players)
	to := min(from+min(cmp.Or(request.Limit, usualPage), pageLimit), page.Players)
	for _, number := range s.order[from:to] {
		page.Places = append(page.Places, s.place(&r.crowd.voters[number]))
	}
	return page
}
