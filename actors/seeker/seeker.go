// Package seeker is the actor through which one player finds a game of chess.
// It holds their one seek and their challenges, whatever number of tabs they
// have open, and knows that they are there because they watch it.
package seeker

import (
	"cmp"
	"errors"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/engagement"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/seeker/internal/stored"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// Timers are the limits of time that an operator may change. One that is zero
// takes its default.
type Timers struct {
	// Grace is how long a seek or a challenge outlives its player's last watch.
	// The default is 5 s.
	Grace time.Duration
	// Challenge is how long a challenge to a live game stands. The default is 1 min.
	Challenge time.Duration
	// Correspondence is how long a seek or a challenge for such a game stands,
	// whether or not its player is there. The default is 7 days.
	Correspondence time.Duration
}

// DefaultTimers returns the defaults.
func DefaultTimers() Timers {
	return Timers{Grace: 5 * time.Second, Challenge: time.Minute, Correspondence: 7 * 24 * time.Hour}
}

// Check refuses timers that no seeker could keep to.
func (t Timers) Check() error {
	if min(t.Grace, t.Challenge, t.Correspondence) < 0 {
		return errors.New("the times of seeks and challenges cannot be negative")
	}
	return nil
}

// Kind describes seekers to the host.
func Kind(timers Timers) machine.Kind {
	usual := DefaultTimers()
	timers = Timers{
		Grace: cmp.Or(timers.Grace, usual.Grace), Challenge: cmp.Or(timers.Challenge, usual.Challenge),
		Correspondence: cmp.Or(timers.Correspondence, usual.Correspondence),
	}
	return machine.Kind{Name: address.SeekerKind, Event: &stored.Event{}, Open: func(player string, snapshot []byte) (machine.Machine, error) {
		s := &seeker{player: player, timers: timers, state: &stored.State{}}
		return s, proto.Unmarshal(snapshot, s.state)
	}}
}

type seeker struct {
	player string
	timers Timers
	state  *stored.State
}

// draft is a copy of the state for one decision to change. It becomes the next
// event, if it then differs.
type draft struct {
	*stored.State
	t      *machine.Turn
	player string
	timers Timers
}

func (s *seeker) draft(t *machine.Turn) draft {
	return draft{State: proto.CloneOf(s.state), t: t, player: s.player, timers: s.timers}
}

func (s *seeker) adopt(d draft) {
	if proto.Equal(d.State, s.state) {
		return
	}
	if now := pending(d.State); !proto.Equal(now, pending(s.state)) {
		var e *pb.Engagement
		if now != nil {
			e = &pb.Engagement{ExpiresMs: engagement.Expiry(d.t.Now.Wall.Add(s.timers.Correspondence)), Kind: &pb.Engagement_Seeker{Seeker: now}}
		}
		engagement.Set(d.t, s.player, e)
	}
	d.ChangedNs, d.ChangedMs = int64(d.t.Now.Shard), d.t.Now.Wall.UnixMilli()
	d.t.Emit(d.State)
}

// pending is the view while a seek or a challenge stands, and otherwise nil.
func pending(state *stored.State) *pb.Seeker {
	if d := (draft{State: state}); d.seeking() || d.challenging() || len(view(state).Received) > 0 {
		return view(state)
	}
	return nil
}

func (s *seeker) Apply(event proto.Message, _ machine.Moment) proto.Message {
	before := view(s.state)
	s.state = event.(*stored.State)
	if after := view(s.state); !proto.Equal(before, after) {
		return after
	}
	return nil
}

func (s *seeker) Snapshot() proto.Message           { return s.state }
func (s *seeker) View(machine.Moment) proto.Message { return view(s.state) }
func (s *seeker) Dead() bool                        { return s.state.Dead }

func (s *seeker) Admit(t *machine.Turn) (proto.Message, error) {
	if t.Player() != "" && t.Player() != s.player {
		return nil, pb.Code_CODE_FORBIDDEN.Errorf("a seeker's stream is for its own player alone")
	}
	return nil, nil
}

func view(state *stored.State) *pb.Seeker {
	v := &pb.Seeker{
		Seek: cmp.Or(state.Next, state.Seek).GetSeek(), Withdrawing: state.Withdrawing && state.Next == nil,
		Table: state.Found.GetTable(), Sent: state.Sent, Ended: state.Ended, SeekExpiresMs: draft{State: state}.seekExpiry(),
	}
	for _, r := range state.Received {
		if r.Table == "" {
			v.Received = append(v.Received, r.Invite.Invitation)
		}
	}
	return v
}

func (s *seeker) Decide(t *machine.Turn, command proto.Message) (_ proto.Message, err error) {
	d := s.draft(t)
	d.Dead = false
	if t.Caller == nil {
		// Any letter has the actor stored, and so must start its time to expiry.
		d.ChangedMs = cmp.Or(d.ChangedMs, t.Now.Wall.UnixMilli())
		err = d.hear(command)
	} else {
		err = d.serve(command)
	}
	if err != nil {
		return nil, err
	}
	s.adopt(d)
	return view(s.state), nil
}

func (d draft) serve(command proto.Message) (err error) {
	who, vouched := command.(*nodev1.Vouched)
	if vouched {
		if command, err = who.Request.UnmarshalNew(); err != nil {
			return err
		}
		// A block may have overtaken this request on its way from the gateway.
		if standing := who.Standing; d.BlockedAsOfNs != 0 && standing != nil && standing.AsOfNs <= d.BlockedAsOfNs {
			standing.Blocked = d.Blocked
		}
		// So may the news that the player has become a bot.
		if d.Bot && who.Standing != nil {
			who.Standing.Bot = true
		}
	}
	switch request := command.(type) {
	case *pb.Seek:
		return d.seek(request, who)
	case *pb.Challenge:
		return d.challenge(request, who)
	case *pb.AnswerChallenge:
		return d.answer(request, who)
	case *nodev1.Standing:
		d.shun(request)
	case *pb.CancelSeek:
		if request.Only == nil || proto.Equal(request.Only, cmp.Or(d.Next, d.Seek).GetSeek()) {
			d.withdraw()
		}
	case *pb.CancelChallenge:
		d.recall()
	default:
		return machine.ErrUnknown
	}
	return nil
}

func (d draft) hear(letter proto.Message) error {
	switch letter := letter.(type) {
	case *mail.SeekEnded:
		d.endSeek(letter.Table)
	case *mail.Invite:
		d.receive(letter)
	case *mail.WithdrawInvite:
		d.dismiss(withdrawn, func(i *pb.Invitation) bool { return i.Challenger == d.t.From.Name })
	case *mail.TableOpened:
		d.seatChallenger()
	case *mail.InviteEnded:
		d.endChallenge(letter)
	case *mail.PlayerBusy:
		if d.AskedMs < letter.StartedMs {
			d.stopAsking()
		}
	case *nodev1.Standing:
		d.Blocked, d.BlockedAsOfNs = letter.Blocked, max(letter.AsOfNs, 1)
		d.shun(letter)
	case *mail.StandingChanged:
		d.mind(letter.Standing)
	case *nodev1.Bounce:
		if !letter.Letter.MessageIs(&mail.Enlist{}) {
			return machine.ErrUnknown
		}
		d.endSeek("")
	default:
		return machine.ErrUnknown
	}
	return nil
}

func seekerOf(player string) actor.ID { return address.Seeker(player) }
