package lichess

import (
	"slices"

	"example.com/rookery/gateway/internal/lichess/shape"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

// events turns a player's two streams, each a series of whole states, into news of what changed.
type events struct {
	r *request
	// running are the games whose start has been told.
	running []string
	// seeker is the last state, or nil before the first.
	seeker *pb.Seeker
}

// streamEvents begins with the games and challenges that stand. Its player is online meanwhile.
func streamEvents(r *request) error {
	f, err := r.follow(address.Player(r.player()), address.Seeker(r.player()))
	if err != nil {
		return err
	}
	defer f.close()
	if err := r.beginStream(typeNDJSON); err != nil {
		return err
	}
	for e := (&events{r: r}); err == nil; {
		var update *pb.Update
		if update, err = f.next(); update.GetMe() != nil {
			err = e.tellGames(update.GetMe())
		} else if update.GetSeeker() != nil {
			err = e.tellChallenges(update.GetSeeker())
		}
	}
	return err
}

func chessTables(me *pb.Me) (tables []string) {
	for _, game := range me.Running {
		if shape.IsChess(game.Setup) {
			tables = append(tables, game.Table)
		}
	}
	return tables
}

func (e *events) tellGames(me *pb.Me) error {
	before := e.running
	e.running = chessTables(me)
	for _, id := range slices.Concat(before, e.running) {
		var err error
		if !slices.Contains(e.running, id) {
			err = e.tellGame("gameFinish", id)
		} else if !slices.Contains(before, id) {
			err = e.tellGame("gameStart", id)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *events) tellGame(kind, id string) error {
	t, summary, err := e.r.summarize(id)
	if pb.CodeOf(err) == pb.Code_CODE_NOT_FOUND {
		return nil // The table has expired.
	} else if err != nil {
		return err
	}
	return e.r.out.line(shape.EventOf(kind, t, summary))
}

func (r *request) summarize(id string) (*pb.Table, shape.Summary, error) {
	t, seat, err := r.ownTable(id)
	if err != nil {
		return nil, shape.Summary{}, err
	}
	opponent, err := r.describeSeat(t, 1-seat)
	return t, shape.SummaryOf(t, seat, opponent), err
}

// invitations lists all that a seeker shows, standing or ended.
func invitations(s *pb.Seeker) []*pb.Invitation {
	all := slices.Concat(s.GetEnded(), s.GetReceived())
	if s.GetSent() != nil {
		all = append(all, s.Sent)
	}
	return all
}

func stands(i *pb.Invitation) bool { return i.End == pb.InvitationEnd_INVITATION_END_UNSPECIFIED }

// challengeNews lists the challenges that were made or refused between two
// states. From no state, it lists those that stand.
func challengeNews(before, after *pb.Seeker) []*pb.Invitation {
	known := invitations(before)
	return slices.DeleteFunc(invitations(after), func(i *pb.Invitation) bool {
		told := slices.ContainsFunc(known, func(old *pb.Invitation) bool { return old.Id == i.Id && old.End == i.End })
		return told || before == nil && !stands(i) || i.End == pb.InvitationEnd_INVITATION_END_ACCEPTED
	})
}

func (e *events) tellChallenges(seeker *pb.Seeker) error {
	news := challengeNews(e.seeker, seeker)
	e.seeker = seeker
	for _, invitation := range news {
		challenge, err := e.r.describeChallenge(invitation)
		if err == nil {
			err = e.r.out.line(shape.ChallengeEventOf(invitation.End, challenge))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
