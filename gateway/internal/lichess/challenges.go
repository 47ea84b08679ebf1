package lichess

import (
	"context"
	"time"

	"example.com/rookery/gateway/internal/lichess/shape"
	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/policy"
	pb "example.com/rookery/protos/rookery/v1"
)

// challengeTime is how long Lichess keeps a live challenge whose maker has no stream open.
const challengeTime = 20 * time.Second

var errNoChallenge = pb.Code_CODE_NOT_FOUND.Errorf("you have no such challenge; it may have been answered, withdrawn or left to expire")

func (r *request) describeChallenge(i *pb.Invitation) (shape.Challenge, error) {
	speed := policy.SpeedOf(i.Challenge.Setup.Time)
	challenger, err := r.describe(i.Challenger, speed)
	if err != nil {
		return shape.Challenge{}, err
	}
	challenged, err := r.describe(i.Challenge.Opponent, speed)
	return shape.ChallengeOf(i, r.player(), r.site(), challenger, challenged), err
}

func createChallenge(r *request) error {
	p := &r.params
	wanted := &pb.Challenge{Setup: p.setup("clock.limit", 1000, "clock.increment"), Rated: p.flag("rated", false), Seat: p.seat()}
	streamed := p.flag("keepAliveStream", false)
	p.refuseIf(p.has("fen"), "a challenge from a position")
	p.refuseIf(p.has("rules"), "a challenge with extra rules")
	if p.err != nil {
		return p.err
	}
	opponent, err := r.find(r.in.PathValue("name"))
	if err != nil {
		return err
	}
	wanted.Opponent = opponent.Profile.Player
	seeker, err := rpc.As[*pb.Seeker](r.command(wanted))
	if err != nil {
		return err
	}
	challenge, err := r.describeChallenge(seeker.Sent)
	if err != nil {
		return err
	}
	if !streamed {
		r.attendBriefly(challenge.ID)
		return r.out.json(challenge)
	}
	if err := r.beginStream(typeNDJSON); err != nil {
		return err
	}
	if err := r.out.line(challenge); err != nil {
		return err
	}
	end, err := r.attend(challenge.ID)
	if err != nil {
		return err
	}
	return r.out.line(map[string]string{"done": shape.ChallengeStatus(end)})
}

// attend watches the caller's seeker, which keeps their challenge alive, until that ends.
func (r *request) attend(id string) (pb.InvitationEnd, error) {
	seeker, err := r.awaitSeeker(func(s *pb.Seeker) bool { return s.Sent.GetId() != id || !stands(s.Sent) })
	if seeker.GetSent().GetId() != id {
		return pb.InvitationEnd_INVITATION_END_WITHDRAWN, err
	}
	return seeker.Sent.End, err
}

// attendBriefly attends for challengeTime after the response, as one more of the address's sockets.
func (r *request) attendBriefly(id string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.ctx), challengeTime)
	after := &request{env: r.env, in: r.in, client: r.client}
	leave, err := after.enter(ctx)
	if err != nil {
		cancel()
		return
	}
	go func() {
		defer cancel()
		defer leave()
		_, _ = after.attend(id)
	}()
}

// awaitSeeker watches the caller's seeker until it passes a test.
func (r *request) awaitSeeker(done func(*pb.Seeker) bool) (*pb.Seeker, error) {
	var f *feed
	if err := r.persist(func() (err error) { f, err = r.follow(address.Seeker(r.player())); return err }); err != nil {
		return nil, err
	}
	defer f.close()
	for {
		if update, err := f.next(); err != nil || done(update.GetSeeker()) {
			return update.GetSeeker(), err
		}
	}
}

func listChallenges(r *request) error {
	me, err := ask[*pb.Me](r, &pb.GetMe{})
	if err != nil {
		return err
	}
	lists := map[string][]shape.Challenge{"in": {}, "out": {}}
	for _, engagement := range me.Engagements {
		for _, invitation := range challengeNews(nil, engagement.GetSeeker()) {
			challenge, err := r.describeChallenge(invitation)
			if err != nil {
				return err
			}
			lists[challenge.Direction] = append(lists[challenge.Direction], challenge)
		}
	}
	return r.out.json(lists)
}

// acceptChallenge answers once the table is there, since its stream may be asked for at once.
func acceptChallenge(r *request) error {
	id := r.in.PathValue("id")
	_, err := r.command(&pb.AnswerChallenge{Id: id, Accept: true})
	if pb.CodeOf(err) == pb.Code_CODE_STALE {
		// This may be a resend, whose first try made the table.
		if _, _, err = r.ownTable(id); err != nil && !retryable(err) {
			return errNoChallenge
		}
	}
	if err != nil {
		return err
	}
	for pause := 2 * time.Millisecond; pause < rpc.Timeout/2; pause *= 2 {
		if _, _, err := r.ownTable(id); pb.CodeOf(err) != pb.Code_CODE_NOT_FOUND || !clock.Sleep(r.ctx, pause) {
			break
		}
	}
	return r.out.ok()
}

func declineChallenge(r *request) error {
	err := r.do(&pb.AnswerChallenge{Id: r.in.PathValue("id")})
	if pb.CodeOf(err) == pb.Code_CODE_STALE {
		return errNoChallenge
	}
	return err
}

// cancelChallenge aborts the game of a challenge that has been accepted, as Lichess does.
func cancelChallenge(r *request) error {
	id := r.in.PathValue("id")
	seeker, err := r.awaitSeeker(func(*pb.Seeker) bool { return true })
	switch {
	case err != nil:
		return err
	case seeker.Sent.GetId() != id:
		return errNoChallenge
	case seeker.Sent.End == pb.InvitationEnd_INVITATION_END_ACCEPTED:
		return r.do(&pb.CancelGame{Table: id})
	}
	return r.do(&pb.CancelChallenge{})
}
