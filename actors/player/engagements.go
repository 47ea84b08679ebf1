package player

import (
	"slices"

	"example.com/rookery/actors/internal/engagement"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/player/internal/stored"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

// engagementLimit has room for a turn in every running game. Like runningLimit,
// it bounds only the list.
const engagementLimit = runningLimit + 50

func (p *player) engagementAt(stream string) int {
	return slices.IndexFunc(p.Engagements, func(e *pb.Engagement) bool { return e.Stream == stream })
}

// engage replaces what the sender of the letter in hand wants of the player.
func (p *player) engage(t *machine.Turn, e *pb.Engagement) {
	stream := t.From.String()
	var before *pb.Engagement
	if at := p.engagementAt(stream); at >= 0 {
		before = p.Engagements[at]
	}
	switch {
	case e == nil && before == nil:
	case e == nil:
		t.Emit(&stored.Disengaged{Stream: stream})
	default:
		if before == nil && len(p.Engagements) >= engagementLimit {
			// An official room stays listed, since it must hear if the account is closed.
			at := slices.IndexFunc(p.Engagements, func(e *pb.Engagement) bool {
				return e.GetRoom() == nil || e.GetRoom().Kind == pb.RoomKind_ROOM_KIND_PRIVATE
			})
			t.Emit(&stored.Disengaged{Stream: p.Engagements[max(at, 0)].Stream})
		}
		e.Stream = stream
		t.Emit(e)
		if seeksLiveGame(e) && !seeksLiveGame(before) {
			p.withdrawRematches(t)
		}
	}
}

func (p *player) applyEngaged(e *pb.Engagement) {
	if at := p.engagementAt(e.Stream); at >= 0 {
		p.Engagements[at] = e
	} else {
		p.Engagements = append(p.Engagements, e)
	}
}

func live(setup *pb.Setup) bool { return setup != nil && setup.Time.GetDays() == 0 }

func seeksLiveGame(e *pb.Engagement) bool {
	s := e.GetSeeker()
	challenging := s.GetSent().GetEnd() == pb.InvitationEnd_INVITATION_END_UNSPECIFIED
	return live(s.GetSeek().GetSetup()) && !s.Withdrawing || challenging && live(s.GetSent().GetChallenge().GetSetup())
}

// stopAsking keeps a live game with another person from being joined by a second
// one that the player asked for earlier, and has forgotten.
func (p *player) stopAsking(t *machine.Turn, game *pb.PlayedGame) {
	other := func(s *pb.Seat) bool { return s.Player != "" && s.Player != p.id }
	if !live(game.Setup) || !slices.ContainsFunc(game.Seats, other) {
		return
	}
	p.withdrawRematches(t)
	if slices.ContainsFunc(p.Engagements, seeksLiveGame) {
		t.Send(address.Seeker(p.id), &mail.PlayerBusy{StartedMs: game.StartedMs})
	}
}

func (p *player) withdrawRematches(t *machine.Turn) {
	for _, e := range p.Engagements {
		if offer := e.GetRematch(); offer != nil && !offer.Awaited && live(offer.Setup) {
			t.Send(placeOf(e), &mail.PlayerBusy{})
		}
	}
}

// quitPlaces tells the account's tables and rooms that it has ended.
func (p *player) quitPlaces(t *machine.Turn) {
	for _, game := range p.Running {
		quit(t, address.Table(game.Table))
	}
	for _, e := range p.Engagements {
		if e.GetTurn() == nil {
			quit(t, placeOf(e))
		}
	}
}

// turnAway answers a place that takes a closed or deleted account on, and reports
// whether the letter was of that kind. It crossed with the account's end.
func turnAway(t *machine.Turn, letter any) bool {
	switch l := letter.(type) {
	case *mail.GameStarted:
	case *mail.Engage:
		if l.Engagement == nil {
			return true
		}
	default:
		return false
	}
	quit(t, t.From)
	return true
}

func quit(t *machine.Turn, place actor.ID) {
	// A seeker hears it with the player's standing.
	if t.Version() >= engagement.Version && place.Kind != address.SeekerKind {
		t.Send(place, &mail.EntrantGone{})
	}
}

func placeOf(e *pb.Engagement) actor.ID {
	id, _ := actor.ParseID(e.Stream) // It was written from an id.
	return id
}
