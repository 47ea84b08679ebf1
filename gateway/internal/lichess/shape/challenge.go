package shape

import (
	"fmt"

	"example.com/rookery/internal/policy"
	pb "example.com/rookery/protos/rookery/v1"
)

// Challenge is an invitation to a game.
type Challenge struct {
	ID          string      `json:"id"`
	URL         string      `json:"url"`
	Status      string      `json:"status"`
	Direction   string      `json:"direction"`
	Challenger  Player      `json:"challenger"`
	Challenged  Player      `json:"destUser"`
	Variant     Variant     `json:"variant"`
	Rated       bool        `json:"rated"`
	Speed       string      `json:"speed"`
	Perf        PerfIcon    `json:"perf"`
	TimeControl TimeControl `json:"timeControl"`
	// Color is what the challenger asked for, and FinalColor what they will have, if that is settled.
	Color      string `json:"color"`
	FinalColor string `json:"finalColor,omitempty"`
	Reason     string `json:"declineReason,omitempty"`
	ReasonKey  string `json:"declineReasonKey,omitempty"`
}

// PerfIcon adds a glyph of Lichess's own font, which is always empty here.
type PerfIcon struct {
	PerfName
	Icon string `json:"icon"`
}

// TimeControl is a challenge's, in seconds or days.
type TimeControl struct {
	Type        string  `json:"type"`
	Limit       uint32  `json:"limit,omitempty"`
	Increment   *uint32 `json:"increment,omitempty"`
	Show        string  `json:"show,omitempty"`
	DaysPerTurn uint32  `json:"daysPerTurn,omitempty"`
}

func timeControlOf(c *pb.TimeControl) TimeControl {
	switch {
	case c.GetDays() != 0:
		return TimeControl{Type: "correspondence", DaysPerTurn: c.Days}
	case c.GetBaseMs() == 0:
		return TimeControl{Type: "unlimited"}
	}
	increment := c.IncrementMs / 1000
	return TimeControl{Type: "clock", Limit: c.BaseMs / 1000, Increment: &increment, Show: fmt.Sprintf("%.3g+%d", float64(c.BaseMs)/60_000, increment)}
}

// challengeEnds have a challenge's status, and the event that tells of it. The
// start of its game tells of an acceptance.
var challengeEnds = map[pb.InvitationEnd]struct{ status, event string }{
	pb.InvitationEnd_INVITATION_END_UNSPECIFIED: {"created", "challenge"},
	pb.InvitationEnd_INVITATION_END_ACCEPTED:    {"accepted", ""},
	pb.InvitationEnd_INVITATION_END_DECLINED:    {"declined", "challengeDeclined"},
	pb.InvitationEnd_INVITATION_END_WITHDRAWN:   {"canceled", "challengeCanceled"},
	pb.InvitationEnd_INVITATION_END_EXPIRED:     {"canceled", "challengeCanceled"},
}

// ChallengeStatus names what has become of a challenge.
func ChallengeStatus(end pb.InvitationEnd) string { return challengeEnds[end].status }

// ChallengeOf describes an invitation to one of its two players.
func ChallengeOf(i *pb.Invitation, viewer, site string, challenger, challenged Player) Challenge {
	setup := i.Challenge.Setup
	speed := policy.SpeedOf(setup.Time)
	c := Challenge{
		ID: i.Id, URL: site + "/table/" + i.Id, Status: ChallengeStatus(i.End), Direction: "in", Challenger: challenger, Challenged: challenged,
		Variant: variantOf(setup), Rated: i.Challenge.Rated, Speed: speedKey(speed), Perf: PerfIcon{PerfName: perfName(setup, speed)},
		TimeControl: timeControlOf(setup.Time), Color: "random",
	}
	if i.Challenger == viewer {
		c.Direction = "out"
	}
	if i.Challenge.Seat != nil {
		c.Color = Colors[*i.Challenge.Seat]
	}
	if i.Seat != nil {
		c.FinalColor = Colors[*i.Seat]
	}
	if i.End == pb.InvitationEnd_INVITATION_END_DECLINED {
		c.Reason, c.ReasonKey = "The challenge was declined.", "generic"
	}
	return c
}

// ChallengeEvent is news of a challenge, on the stream of events.
type ChallengeEvent struct {
	Type      string    `json:"type"`
	Challenge Challenge `json:"challenge"`
	Compat    *Compat   `json:"compat,omitempty"`
}

// ChallengeEventOf tells of a challenge that was made, or that ended with no game.
func ChallengeEventOf(end pb.InvitationEnd, c Challenge) ChallengeEvent {
	e := ChallengeEvent{Type: challengeEnds[end].event, Challenge: c}
	if end == pb.InvitationEnd_INVITATION_END_UNSPECIFIED {
		e.Compat = &Compat{true, true}
	}
	return e
}
