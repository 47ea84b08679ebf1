package tournament

import (
	"cmp"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/tournament/internal/prizes"
	"example.com/rookery/actors/tournament/internal/stored"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// charterOf checks the terms and the start of a new event.
func (ev *event) charterOf(t *machine.Turn, asked *pb.TournamentTerms, startsMs int64) (*stored.Charter, error) {
	terms, err := readTerms(asked)
	switch {
	case err != nil:
		return nil, err
	case ev.Phase != blank:
		return nil, invalid.Errorf("the tournament %s exists already", ev.name)
	case terms.Format == sitAndGo:
		return &stored.Charter{Terms: terms, Queue: true}, nil
	case startsMs <= t.Now.Wall.UnixMilli() || startsMs > t.Now.Wall.Add(longestNotice).UnixMilli():
		return nil, invalid.Errorf("a tournament starts in the future, and within a week")
	}
	return &stored.Charter{Terms: terms, StartsMs: startsMs}, nil
}

// create makes a member's own Swiss.
func (ev *event) create(t *machine.Turn, who *nodev1.Vouched) (proto.Message, error) {
	var request pb.CreateTournament
	if err := cmp.Or(who.Request.UnmarshalTo(&request), mayPlay(who)); err != nil {
		return nil, err
	}
	if who.Standing.Tier < pb.Tier_TIER_PRO {
		return nil, pb.Code_CODE_MEMBERSHIP_NEEDED.Errorf("making a tournament needs Pro; joining one is free")
	}
	name, err := readMembersName(request.Name)
	if err != nil {
		return nil, err
	}
	terms := &pb.TournamentTerms{Name: name, Format: swissFormat, Setup: &pb.Setup{Time: request.Time}, Rounds: request.Rounds, BreakMs: request.BreakMs}
	charter, err := ev.charterOf(t, terms, cmp.Or(request.StartsMs, t.Now.Wall.Add(defaultNotice).UnixMilli()))
	if err != nil {
		return nil, err
	}
	charter.Host, charter.Private = t.Player(), request.Private
	ev.found(t, &stored.Found{Charter: charter})
	return ev.View(t.Now), nil
}

// openOfficial may be asked twice, since the operator's calls have no ids.
func (ev *event) openOfficial(t *machine.Turn, request *adminv1.OpenTournamentRequest) (proto.Message, error) {
	if ev.Phase == blank {
		starts := t.Now.Wall.Add(cmp.Or(duration(request.StartsInMs), defaultNotice))
		charter, err := ev.charterOf(t, request.Terms, starts.UnixMilli())
		if err != nil {
			return nil, err
		}
		ev.found(t, &stored.Found{Charter: charter})
	}
	return &adminv1.OpenTournamentResponse{Tournament: ev.view()}, nil
}

func (ev *event) found(t *machine.Turn, letter *stored.Found) {
	letter.Charter.Rules = ev.config.rules()
	t.Emit(letter.Charter)
	if ev.Charter.Private {
		ev.claimCode(t)
	}
	for i, e := range letter.Entrants {
		ev.admit(t, e, letter.Standings[i])
	}
	if len(letter.Entrants) > 0 {
		ev.start(t)
	} else {
		ev.list(t)
		ev.engageHost(t)
	}
}

// claimCode draws a code and asks for it. If it is taken the letter comes back.
func (ev *event) claimCode(t *machine.Turn) {
	t.Emit(&stored.Coded{Code: address.DrawCode(t.Rand())})
	t.Send(ev.codeID(), &mail.ClaimCode{})
}

func (ev *event) codeID() actor.ID { return address.Code(ev.Code.Code) }

func (ev *event) requireHost(t *machine.Turn) error {
	switch {
	case ev.Charter.Host == "" || t.Player() != ev.Charter.Host:
		return pb.Code_CODE_FORBIDDEN.Errorf("only the tournament's host may do that")
	case ev.over():
		return errOver
	case ev.Phase != open:
		return pb.Code_CODE_STARTED.Errorf("the tournament has started")
	}
	return nil
}

func (ev *event) startByHost(t *machine.Turn) error {
	if err := ev.requireHost(t); err != nil {
		return err
	}
	if len(ev.Entrants) < 2 {
		return pb.Code_CODE_TOO_SOON.Errorf("a tournament needs two players, and this has %d", len(ev.Entrants))
	}
	ev.start(t)
	return nil
}

func (ev *event) start(t *machine.Turn) {
	if len(ev.Entrants) < 2 {
		ev.cancel(t, tooFewPlayers, "fewer than two players entered")
		return
	}
	t.Emit(&stored.Started{Free: len(ev.Entrants) < prizes.MinField, Early: t.Now.Wall.UnixMilli() < ev.Charter.StartsMs})
	ev.list(t)
	ev.engageHost(t)
	ev.pairNow(t)
}
