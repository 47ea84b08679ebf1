package seeker

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/conduct"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/seeker/internal/stored"
	"example.com/rookery/actors/table"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// The challenged player's seeker alone decides how a challenge ends, so an
// acceptance and a withdrawal that cross have one outcome.

const (
	accepted  = pb.InvitationEnd_INVITATION_END_ACCEPTED
	declined  = pb.InvitationEnd_INVITATION_END_DECLINED
	withdrawn = pb.InvitationEnd_INVITATION_END_WITHDRAWN
	expired   = pb.InvitationEnd_INVITATION_END_EXPIRED

	// receivedLimit is how many challenges may await one player. More are declined.
	receivedLimit = 8
	// seatVersion is the cluster version from which every seeker heeds an invitation's seat.
	seatVersion = 2
)

func (d draft) challenging() bool {
	return d.Sent != nil && d.Sent.End == pb.InvitationEnd_INVITATION_END_UNSPECIFIED
}

func (d draft) challenge(request *pb.Challenge, who *nodev1.Vouched) error {
	if err := conduct.MayMeet(who); err != nil {
		return err
	}
	switch other := who.Opponent; {
	case request.Opponent == d.player:
		return pb.Code_CODE_INVALID.Errorf("you cannot challenge yourself")
	case !other.AcceptChallenges || other.Closed || conduct.Shuns(other, who.Standing):
		// One answer for all, so that a block does not show.
		return pb.Code_CODE_FORBIDDEN.Errorf("that player does not accept your challenges")
	}
	setup, err := table.MatchSetup(request.Setup, request.Rated, who.Standing, who.Opponent)
	if err != nil {
		return err
	}
	if err := d.checkSeat(request); err != nil {
		return err
	}
	challenge := &pb.Challenge{Opponent: request.Opponent, Setup: setup, Rated: request.Rated, Seat: request.Seat}
	switch {
	case !d.challenging():
	case d.Recalling:
		return machine.ErrLater
	case proto.Equal(d.Sent.Challenge, challenge):
		return nil
	default:
		return pb.Code_CODE_LIMIT_REACHED.Errorf("you have a challenge out; withdraw it first")
	}
	stands := d.timers.Challenge
	if byCorrespondence(setup) {
		stands = d.timers.Correspondence
	}
	d.Sent = &pb.Invitation{Id: d.t.NewName(), Challenger: d.player, Challenge: challenge, ExpiresMs: d.t.Now.Wall.Add(stands).UnixMilli()}
	if d.Sent.Seat = request.Seat; request.Seat == nil && (who.Standing.Bot || who.Opponent.Bot) {
		// Programs written for Lichess expect to know their colour before they answer.
		d.Sent.Seat = new(d.t.Rand().Uint32N(2))
	}
	d.AwaySinceNs, d.AskedMs = 0, d.t.Now.Wall.UnixMilli()
	standing := &nodev1.Standing{Player: d.player, Account: who.Standing.Account, QuickChat: who.Standing.QuickChat}
	d.t.Send(seekerOf(request.Opponent), &mail.Invite{Invitation: d.Sent, Standing: standing})
	return nil
}

func (d draft) checkSeat(request *pb.Challenge) error {
	switch {
	case request.Seat == nil:
	case *request.Seat > 1:
		return pb.Code_CODE_INVALID.Errorf("the seats are 0 for White and 1 for Black, not %d", *request.Seat)
	case request.Rated:
		return pb.Code_CODE_INVALID.Errorf("the colours of a rated game are drawn by lot")
	case d.t.Version() < seatVersion:
		return pb.Code_CODE_NOT_OFFERED.Errorf("a colour can be chosen once every node of this cluster has been upgraded")
	}
	return nil
}

func (d draft) recall() {
	if d.challenging() && !d.Recalling {
		d.Recalling = true
		d.t.Send(seekerOf(d.Sent.Challenge.Opponent), &mail.WithdrawInvite{})
	}
}

func (d draft) endChallenge(news *mail.InviteEnded) {
	d.Sent.End, d.Recalling = news.End, false
	if news.Table != "" {
		d.find(news.Table, d.Sent.Challenge.Setup)
	} else if news.End != withdrawn && byCorrespondence(d.Sent.Challenge.Setup) {
		d.tellLapsed()
	}
}

func (d draft) receive(invite *mail.Invite) {
	if len(d.Received) >= receivedLimit {
		d.t.Send(d.t.From, &mail.InviteEnded{End: declined})
		return
	}
	d.Received = append(d.Received, &stored.Received{Invite: invite})
}

// dismiss ends the unanswered challenges that match.
func (d draft) dismiss(end pb.InvitationEnd, matches func(*pb.Invitation) bool) {
	d.Received = slices.DeleteFunc(d.Received, func(r *stored.Received) bool {
		over := r.Table == "" && matches(r.Invite.Invitation)
		if over {
			d.t.Send(seekerOf(r.Invite.Invitation.Challenger), &mail.InviteEnded{End: end})
			d.noteEnd(r.Invite.Invitation, end)
		}
		return over
	})
}

// noteEnd lets the player see why a challenge to them has gone.
func (d draft) noteEnd(invitation *pb.Invitation, end pb.InvitationEnd) {
	ended := proto.CloneOf(invitation)
	ended.End = end
	d.Ended = append(d.Ended[max(0, len(d.Ended)+1-receivedLimit):], ended)
}

func (d draft) answer(request *pb.AnswerChallenge, who *nodev1.Vouched) error {
	named := func(i *pb.Invitation) bool { return i.Id == request.Id }
	at := slices.IndexFunc(d.Received, func(r *stored.Received) bool { return r.Table == "" && named(r.Invite.Invitation) })
	if at < 0 {
		return pb.Code_CODE_STALE.Errorf("that challenge does not stand")
	}
	if !request.Accept {
		d.dismiss(declined, named)
		return nil
	}
	if err := conduct.MayMeet(who); err != nil {
		return err
	}
	r := d.Received[at]
	invitation, challenger := r.Invite.Invitation, r.Invite.Standing
	if conduct.Shuns(who.Standing, challenger) {
		return pb.Code_CODE_FORBIDDEN.Errorf("you block that player")
	}
	if invitation.Challenge.Rated && who.Standing.Bot {
		return policy.ErrRatedBot
	}
	seats := []*pb.Seat{{Player: challenger.Player}, {Player: d.player}}
	if invitation.GetSeat() == 1 {
		slices.Reverse(seats)
	}
	r.Table = invitation.Id
	d.noteEnd(invitation, accepted)
	d.t.Send(address.Table(r.Table), &mail.OpenTable{
		Setup: invitation.Challenge.Setup, Rated: invitation.Challenge.Rated, Public: true, Online: true, Shuffle: invitation.Seat == nil,
		Seats: seats, Standings: []*nodev1.Standing{challenger, who.Standing},
	})
	d.Found = nil
	d.stopAsking()
	return nil
}

// seatChallenger tells both players of the table that has just opened.
func (d draft) seatChallenger() {
	at := slices.IndexFunc(d.Received, func(r *stored.Received) bool { return r.Table == d.t.From.Name })
	invitation := d.Received[at].Invite.Invitation
	d.Received = slices.Delete(d.Received, at, at+1)
	d.t.Send(seekerOf(invitation.Challenger), &mail.InviteEnded{End: accepted, Table: d.t.From.Name})
	d.find(d.t.From.Name, invitation.Challenge.Setup)
}
