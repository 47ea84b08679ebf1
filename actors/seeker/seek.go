package seeker

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/conduct"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/seeker/internal/stored"
	"example.com/rookery/actors/table"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// The pool alone decides whether a seek was paired or withdrawn. A new seek
// waits for that word on the old one, so no two are ever out at once.

// echo is how soon after a correspondence game is found another seek is taken
// for a copy of the one that found it. Later it asks for one more game.
const echo = 10 * time.Second

func (d draft) seek(request *pb.Seek, who *nodev1.Vouched) error {
	if err := conduct.MayEnter(who); err != nil {
		return err
	}
	setup, _, err := table.QuickSetup(request.Setup)
	if err == nil {
		setup, err = table.MatchSetup(setup, request.Rated, who.Standing)
	}
	if err != nil {
		return err
	}
	if until := time.UnixMilli(who.Standing.PausedUntilMs); request.Rated && until.After(d.t.Now.Wall) {
		return pb.Code_CODE_PAIRING_PAUSED.Errorf("you have left too many games, so rated pairing is paused until %s", until.UTC().Format(time.RFC3339))
	}
	if f := d.Found; f != nil && f.Table != who.Over && (f.BarsUntilMs == 0 || f.BarsUntilMs > d.t.Now.Wall.UnixMilli()) {
		return nil
	}
	wish := &mail.Enlist{
		Seek: &pb.Seek{Setup: setup, Rated: request.Rated}, Standing: who.Standing,
		Rating: policy.RatingAt(who.Ratings, table.SpeedOf(setup.Time)).GetValue(),
	}
	d.Found, d.AwaySinceNs, d.AskedMs, d.SeekExpiresMs = nil, 0, d.t.Now.Wall.UnixMilli(), 0
	if byCorrespondence(setup) {
		d.SeekExpiresMs = d.t.Now.Wall.Add(d.timers.Correspondence).UnixMilli()
	}
	if d.Seek == nil || d.Withdrawing || !proto.Equal(d.Seek.Seek, wish.Seek) {
		d.enlist(wish)
	}
	return nil
}

// enlist sends a seek to its pool, once any other is out of the way.
func (d draft) enlist(wish *mail.Enlist) {
	if d.Seek != nil {
		d.withdraw()
		d.Next = wish
		return
	}
	d.Seek = wish
	d.t.Send(poolOf(wish.Seek), wish)
}

func (d draft) withdraw() {
	if d.Seek != nil && !d.Withdrawing {
		d.Withdrawing = true
		d.t.Send(poolOf(d.Seek.Seek), &mail.WithdrawSeek{})
	}
	d.Next = nil
}

func (d draft) endSeek(found string) {
	ended, next := d.Seek, d.Next
	d.Seek, d.Next, d.Withdrawing = nil, nil, false
	if found != "" {
		d.find(found, ended.Seek.Setup)
	} else if next != nil {
		d.enlist(next)
	}
}

// find notes a game, and stops looking for another live one.
func (d draft) find(name string, setup *pb.Setup) {
	d.Found = &stored.Found{Table: name}
	if setup.Time.BaseMs == 0 {
		d.Found.BarsUntilMs = d.t.Now.Wall.Add(echo).UnixMilli()
	}
	d.stopAsking()
}

func byCorrespondence(setup *pb.Setup) bool { return setup.GetTime().GetDays() != 0 }

// seekExpiry is when a correspondence seek lapses, or 0 if there is none.
func (d draft) seekExpiry() int64 {
	if d.seeking() && byCorrespondence(cmp.Or(d.Next, d.Seek).Seek.Setup) {
		return d.SeekExpiresMs
	}
	return 0
}

// tellLapsed leaves word of a correspondence seek or challenge that led to no
// game, since its player is seldom there to see it go.
func (d draft) tellLapsed() {
	d.t.Send(address.Player(d.player),
		&mail.Notify{Notification: &pb.Notification{Kind: pb.NotificationKind_NOTIFICATION_KIND_SEEK_LAPSED}})
}

// reconsider has the pool know of blocks that are newer than the seek.
func (d draft) reconsider(standing *nodev1.Standing) {
	if wish := cmp.Or(d.Next, d.Seek); d.seeking() && !slices.Equal(wish.Standing.Blocked, standing.Blocked) {
		d.enlist(&mail.Enlist{Seek: wish.Seek, Rating: wish.Rating, Standing: standing})
	}
}

func (d draft) seeking() bool { return d.Next != nil || d.Seek != nil && !d.Withdrawing }

func poolOf(seek *pb.Seek) actor.ID {
	stakes, control := "casual", seek.Setup.Time
	if seek.Rated {
		stakes = "rated"
	}
	name := fmt.Sprintf("%s-%d-%d-%d-%s", seek.Setup.Variant, control.BaseMs, control.IncrementMs, control.Days, stakes)
	return actor.ID{Kind: address.PoolKind, Name: name}
}
