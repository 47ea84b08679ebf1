package turbo

import (
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/internal/conduct"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/turbo/internal/stored"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	crowdLimit = 1_000_000
	topUpLimit = 3
)

var (
	errOver      = pb.Code_CODE_FINISHED.Errorf("the event is over")
	errNotJoined = pb.Code_CODE_NOT_JOINED.Errorf("you have not joined this room")
)

// join seats a player in a free room. In another it names the price, which
// then comes in an Entry.
func (r *room) join(t *machine.Turn, who *nodev1.Vouched) (proto.Message, error) {
	var request pb.JoinRoom
	if who.Request != nil {
		if err := who.Request.UnmarshalTo(&request); err != nil {
			return nil, err
		}
	}
	if v, _ := r.crowd.find(t.Player()); v != nil {
		r.list(t, t.Player(), request.Listed)
		return r.private(v, t.Now), nil
	}
	if err := conduct.MayEnter(who); err != nil {
		return nil, err
	}
	if price, err := r.priceOfEntry(t.Now, who.Standing); err != nil || price.Tokens > 0 {
		return price, err
	}
	return r.seat(t, &stored.Joined{Player: t.Player(), Account: who.Standing.GetAccount()}, request.Listed), nil
}

// price checks a request to join or to top up, and says what it costs.
func (r *room) price(now machine.Moment, request *anypb.Any, who *nodev1.Standing) (*nodev1.Price, error) {
	if !request.MessageIs(&pb.TopUp{}) {
		return r.priceOfEntry(now, who)
	}
	v, _ := r.crowd.find(who.GetPlayer())
	if err := r.mayTopUp(v, now); err != nil {
		return nil, err
	}
	if r.shortHanded() {
		return &nodev1.Price{}, nil
	}
	return &nodev1.Price{Tokens: int64(r.terms().Entry)}, nil
}

func (r *room) priceOfEntry(now machine.Moment, who *nodev1.Standing) (*nodev1.Price, error) {
	switch v, _ := r.crowd.find(who.GetPlayer()); {
	case v != nil:
		return nil, pb.Code_CODE_ALREADY_JOINED.Errorf("you have joined already, and have not paid again")
	case r.practice():
		return nil, pb.Code_CODE_FORBIDDEN.Errorf("this is one player's practice; you can still watch")
	case r.over():
		return nil, errOver
	case r.entriesClosed(now):
		return nil, pb.Code_CODE_ENTRY_CLOSED.Errorf("entries closed %v after the start; you can still watch", r.lateEntry())
	case len(r.crowd.voters) >= crowdLimit:
		return nil, pb.Code_CODE_FULL.Errorf("the room has all its %d players; you can still watch", crowdLimit)
	case r.terms().Entry > 0 && !who.GetAccount():
		return nil, pb.Code_CODE_ACCOUNT_NEEDED.Errorf("a paid event is for accounts; sign up, or join a free one")
	}
	return &nodev1.Price{Tokens: int64(r.terms().Entry), TakesBought: true}, nil
}

func (r *room) entriesClosed(now machine.Moment) bool { return r.elapsed(now) >= r.lateEntry() }

// enter takes the payment for an entry or a top-up. A refusal sends it back.
func (r *room) enter(t *machine.Turn, entry *mail.Entry) error {
	price, err := r.price(t.Now, entry.Request, entry.Standing)
	if err != nil {
		return err
	}
	if t.Tokens != price.Tokens || entry.Bought > 0 && !price.TakesBought {
		return pb.Code_CODE_STALE.Errorf("the price is now %d tokens; ask again", price.Tokens)
	}
	var result *pb.Voter
	if v, number := r.crowd.find(t.From.Name); v != nil {
		t.Emit(&stored.ToppedUp{Voter: number, Earned: uint32(t.Tokens), Agreement: r.crowd.teams[v.team()].averageWithout(v)})
		result = r.private(v, t.Now)
	} else {
		var paid nodev1.PaidJoin
		if err := entry.Request.UnmarshalTo(&paid); err != nil {
			return err
		}
		result = r.seat(t, &stored.Joined{
			Player: t.From.Name, Account: true, Earned: uint32(t.Tokens - entry.Bought), Bought: uint32(entry.Bought),
			Rating: uint32(paid.Tsr.GetValue()), Deviation: paid.Tsr.GetDeviation(),
		}, true)
	}
	packed, err := anypb.New(result)
	t.Send(t.From, &mail.Entered{Number: entry.Number, Result: packed})
	return err
}

func (r *room) seat(t *machine.Turn, joined *stored.Joined, listed bool) *pb.Voter {
	joined.Team = white
	if teams := &r.crowd.teams; r.Engine == 0 && teams[black].players < teams[white].players {
		joined.Team = black
	}
	t.Emit(joined)
	r.list(t, joined.Player, listed)
	switch late := r.elapsed(t.Now); {
	case r.Phase == waiting && late >= 0: // it was asleep
		r.start(t, late)
	case r.shortHanded() && len(r.crowd.voters) >= int(r.terms().FewestPlayers):
		r.formTeams(t)
	}
	v, _ := r.crowd.find(joined.Player)
	return r.private(v, t.Now)
}

func (r *room) leave(t *machine.Turn) error {
	v, number := r.crowd.find(t.Player())
	switch {
	case v == nil:
		return errNotJoined
	case r.over():
		return errOver
	case r.Phase != waiting || r.practice():
		return pb.Code_CODE_STARTED.Errorf("the event has begun, so your place stands; you need not vote")
	}
	refund(t, v)
	r.unlist(t, v)
	t.Emit(&stored.Left{Voter: number})
	return nil
}

func (r *room) mayTopUp(v *voter, now machine.Moment) error {
	switch {
	case v == nil || v.expelled:
		return errNotJoined
	case r.over():
		return errOver
	case !v.out:
		return pb.Code_CODE_STILL_IN.Errorf("you are still in, and need no top-up")
	case v.topUps >= topUpLimit:
		return pb.Code_CODE_LIMIT_REACHED.Errorf("you have had all %d top-ups; you can still watch", topUpLimit)
	case !r.terms().Marathon && r.leftToTopUp(v, now) < 0:
		return pb.Code_CODE_TOP_UP_LATE.Errorf("a top-up comes within %v of the cut; you can still watch", span(r.terms().TopUpMs))
	}
	return nil
}

// topUpClock is the time played, less what was given back for outages.
func (r *room) topUpClock(now machine.Moment) time.Duration {
	return now.Shard - time.Duration(r.StartedAt+r.Extended)
}

func (r *room) leftToTopUp(v *voter, now machine.Moment) time.Duration {
	return span(v.outAt) + span(r.terms().TopUpMs) - r.topUpClock(now)
}

func (r *room) toppedUp(e *stored.ToppedUp) {
	v := &r.crowd.voters[e.Voter]
	r.crowd.measure(v, e.Agreement*v.counted, v.counted)
	v.out, v.skipsCheck, v.fromRound = false, true, r.Round+1
	v.topUps++
	v.earned += e.Earned
	r.crowd.escrow += int64(e.Earned)
	r.crowd.teams[v.team()].stillIn++
	r.standings = nil
}
