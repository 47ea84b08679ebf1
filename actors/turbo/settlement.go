package turbo

import (
	"fmt"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/turbo/internal/stored"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// settledAtOnce is the voters that one step of settlement takes.
	settledAtOnce = 64
	topPlaces     = 10
)

func playerID(v *voter) actor.ID { return address.Player(v.player) }

func (r *room) cancel(t *machine.Turn) error {
	switch {
	case r.Cancelled:
		return nil
	case r.over():
		return pb.Code_CODE_FORBIDDEN.Errorf("the event has been played to its end")
	}
	t.Emit(&stored.Finished{Cancelled: true})
	if r.official() {
		t.Send(scheduleID, &mail.UnlistRoom{})
	}
	return nil
}

func (r *room) finished(e *stored.Finished, at machine.Moment) proto.Message {
	if e.Game != nil {
		r.endGame(e.Game)
	}
	r.crowd.closeRound()
	r.Phase, r.FinishedMs, r.Cancelled, r.standings = settling, at.Wall.UnixMilli(), e.Cancelled, nil
	return r.View(at)
}

// settle takes the next few voters.
func (r *room) settle(t *machine.Turn) {
	from, to := r.Settled, min(r.Settled+settledAtOnce, uint32(len(r.crowd.voters)))
	for number := from; number < to; number++ {
		v := &r.crowd.voters[number]
		if r.unlist(t, v); r.Cancelled || r.shortHanded() {
			refund(t, v)
		} else {
			t.Spend(v.paid())
			r.award(t, v)
		}
	}
	if t.Emit(&stored.Released{From: from, To: to}); r.Phase == settled {
		r.releaseHost(t)
		t.Compact()
	}
}

// refundAll is for the few of a short-handed event, who play on.
func (r *room) refundAll(t *machine.Turn) {
	for i := range r.crowd.voters {
		refund(t, &r.crowd.voters[i])
	}
	t.Emit(&stored.Released{To: uint32(len(r.crowd.voters))})
}

// refund needs an event that takes the voter's tokens out of escrow.
func refund(t *machine.Turn, v *voter) {
	if v.paid() > 0 {
		t.Pay(playerID(v), v.paid(), &mail.Credit{Earned: int64(v.earned), Bought: int64(v.bought), Reason: pb.TokenReason_TOKEN_REASON_REFUND})
	}
}

func (r *room) released(e *stored.Released, at machine.Moment) proto.Message {
	for number := e.From; number < e.To; number++ {
		v := &r.crowd.voters[number]
		r.crowd.escrow -= v.paid()
		v.earned, v.bought = 0, 0
	}
	if r.Phase != settling {
		return nil
	}
	if r.Settled = e.To; int(e.To) < len(r.crowd.voters) {
		return nil
	}
	r.Phase = settled
	return r.View(at)
}

func (r *room) award(t *machine.Turn, v *voter) {
	avatar := func(name string, earned bool) {
		if earned {
			t.Send(playerID(v), &mail.AwardAvatar{Avatar: name})
		}
	}
	survived := !v.out && v.round > 0
	if r.practice() {
		avatar("boss-slayer", r.Created.Level == pb.TurboLevel_TURBO_LEVEL_BOSS && r.side(white).Wins > 0 && survived && !v.simulated())
	}
	if !r.official() || !v.account || v.expelled {
		return
	}
	s := r.ranked()
	result := &mail.TurboResult{
		StartsMs: r.Created.StartsMs, Points: v.points, Survived: survived,
		// In a small field, or a tie at nothing, a place alone would come free.
		TopTen: v.points > 0 && s.rank(v) <= topPlaces, Won: v.points > 0 && s.rank(v) == 1,
	}
	if field := float64(len(s.order)); r.terms().Entry > 0 {
		result.Field, result.Score = &mail.Strength{Value: s.ratings / field, Deviation: s.deviations / field}, s.share(v)
	}
	t.Send(address.Rating(v.player), result)
	avatar("marathon-champion", r.terms().Marathon && result.Won)
	avatar("marathon-top-10", r.terms().Marathon && result.TopTen)
}

func (r *room) Holds() int64 { return r.crowd.escrow }

// Audit proves the escrow from what each voter has paid.
func (r *room) Audit(*machine.Turn) error {
	var sum int64
	for i := range r.crowd.voters {
		v := &r.crowd.voters[i]
		owed := int64(r.terms().Entry) * int64(1+v.topUps)
		if i < int(r.Settled) {
			owed = 0
		}
		if sum += v.paid(); v.paid() != owed && !r.shortHanded() {
			return fmt.Errorf("it holds %d tokens of %s, not %d", v.paid(), v.player, owed)
		}
	}
	if sum != r.crowd.escrow {
		return fmt.Errorf("its escrow is %d, but its voters have paid %d", r.crowd.escrow, sum)
	}
	return nil
}
