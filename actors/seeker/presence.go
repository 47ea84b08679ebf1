package seeker

import (
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// vigil is an alarm with nothing to do. Having one keeps a seeker loaded, on
	// a new leader too, so that it sees its player go.
	vigil = time.Hour
	// keep is how long a seeker with nothing to remember outlives its last use.
	keep = 24 * time.Hour
	// keepLine is that for one whose player is to be listed, which must outlast
	// an unused account.
	keepLine = 3 * 365 * keep
)

// asking reports whether the player wants a game that they must be there for.
func (d draft) asking() bool { return d.seekingLive() || d.challengingLive() }

func (d draft) seekingLive() bool { return d.seeking() && d.seekExpiry() == 0 }

func (d draft) challengingLive() bool {
	return d.challenging() && !d.Recalling && !byCorrespondence(d.Sent.Challenge.Setup)
}

// stopAsking takes those wishes back. One for correspondence stands.
func (d draft) stopAsking() {
	if d.seekingLive() {
		d.withdraw()
	}
	if d.challengingLive() {
		d.recall()
	}
}

// mind follows a change in the player's settings or account.
func (d draft) mind(standing *nodev1.Standing) {
	d.Line, d.Bot = nil, standing.Bot
	if standing.ShowOnline && !standing.Closed {
		d.Line = &pb.OnlinePlayer{Player: d.player, AcceptsChallenges: standing.AcceptChallenges, Bot: standing.Bot}
	}
	d.dismiss(declined, func(i *pb.Invitation) bool {
		return !standing.AcceptChallenges || standing.Closed || standing.Bot && i.Challenge.Rated
	})
	if standing.Closed || standing.Bot {
		d.withdraw()
	}
	if standing.Closed || standing.Bot && d.Sent.GetChallenge().GetRated() {
		d.recall()
	}
}

// shun applies the player's blocks to what stands already.
func (d draft) shun(standing *nodev1.Standing) {
	if standing.Closed {
		// A deleted account's standing would not pass for a rated seek's.
		d.mind(standing)
		return
	}
	d.dismiss(declined, func(i *pb.Invitation) bool { return slices.Contains(standing.Blocked, i.Challenger) })
	if slices.Contains(standing.Blocked, d.Sent.GetChallenge().GetOpponent()) {
		d.recall()
	}
	d.reconsider(standing)
}

// Attend follows the player's coming and going. One who is cut off stays as
// they were.
func (s *seeker) Attend(t *machine.Turn) {
	d, presence := s.draft(t), t.Presence(s.player)
	switch {
	case !d.asking() || presence == actor.Present:
		d.AwaySinceNs = 0
	case presence == actor.Absent && d.AwaySinceNs == 0:
		d.AwaySinceNs = max(int64(t.Now.Shard), 1)
	}
	line := d.Line
	if presence == actor.Absent || presence == actor.CutOff && d.Listed == nil {
		line = nil
	}
	if !proto.Equal(line, d.Listed) {
		if d.Listed != nil && (line == nil || line.Bot != d.Listed.Bot) {
			t.Send(address.RosterOf(d.Listed.Bot), &mail.ShowOnline{})
		}
		if d.Listed = line; line != nil {
			t.Send(address.RosterOf(line.Bot), &mail.ShowOnline{Line: line})
		}
	}
	s.adopt(d)
}

func (s *seeker) Alarm() (alarm machine.Alarm) {
	d := draft{State: s.state}
	switch {
	case d.AwaySinceNs != 0:
		alarm.Shard = time.Duration(d.AwaySinceNs) + s.timers.Grace
	case d.asking() || d.Listed != nil:
		alarm.Shard = time.Duration(d.ChangedNs) + vigil
	case d.idle() && d.Line != nil:
		alarm.Wall = time.UnixMilli(d.ChangedMs).Add(keepLine)
	case d.idle():
		alarm.Wall = time.UnixMilli(d.ChangedMs).Add(keep)
	}
	ringBy := func(ms int64) {
		if at := time.UnixMilli(ms); ms != 0 && (alarm.Wall.IsZero() || at.Before(alarm.Wall)) {
			alarm.Wall = at
		}
	}
	ringBy(d.seekExpiry())
	for _, r := range d.Received {
		if r.Table == "" {
			ringBy(r.Invite.Invitation.ExpiresMs)
		}
	}
	return alarm
}

func (d draft) idle() bool {
	return d.ChangedMs != 0 && !d.Dead && d.Seek == nil && !d.challenging() && len(d.Received) == 0 && d.Listed == nil
}

func (s *seeker) Ring(t *machine.Turn) {
	d := s.draft(t)
	d.Dead = d.idle() && t.Presence(s.player) == actor.Absent
	d.dismiss(expired, func(i *pb.Invitation) bool { return i.ExpiresMs <= t.Now.Wall.UnixMilli() })
	if d.AwaySinceNs != 0 && time.Duration(d.AwaySinceNs)+s.timers.Grace <= t.Now.Shard {
		d.AwaySinceNs = 0
		d.stopAsking()
	}
	if lapses := d.seekExpiry(); lapses != 0 && lapses <= t.Now.Wall.UnixMilli() {
		d.withdraw()
		d.tellLapsed()
	}
	d.ChangedNs, d.ChangedMs = int64(t.Now.Shard), t.Now.Wall.UnixMilli()
	s.adopt(d)
}
