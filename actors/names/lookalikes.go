package names

import (
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/names/internal/stored"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// The prefixes of the rows of lookalikes.
const (
	// A skeleton and a player, with no value. Accounts from before this index may share a skeleton.
	skeletonRows = "s/"
	// A player, with the Skeletons that they hold or, during the backfill, ask for.
	heldRows, waitingRows = "h/", "w/"
)

// waitingLimit bounds the claims that wait for the backfill.
const waitingLimit = 100_000

var errLookalike = pb.Code_CODE_NICKNAME_TAKEN.Errorf("that nickname is taken, or looks like one that is")

// lookalikes is the one actor that keeps a new nickname from looking like another. It is not
// sharded, because a name's skeletons are granted together.
type lookalikes struct{ state *stored.Backfill }

func (l *lookalikes) Snapshot() proto.Message { return l.state }

func (l *lookalikes) Apply(event proto.Message, _ machine.Moment) proto.Message {
	l.state = event.(*stored.Backfill)
	return nil
}

func (l *lookalikes) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	player := t.From.Name
	switch c := command.(type) {
	case *mail.ClaimSkeletons:
		return nil, l.claim(t, player, c.Skeletons)
	case *mail.HoldSkeletons:
		hold(t, player, c.Skeletons)
		enlist(t, player, c.Grams)
		if c.Round != 0 {
			l.answered(t, c.Round, func(*stored.Backfill) {})
		} else if len(c.Skeletons) == 0 {
			t.Delete(waitingRows + player)
		}
	case *adminv1.SearchPlayersRequest:
		found, err := search(t, c)
		if err == nil {
			l.begin(t)
			found.Indexing = !l.state.Done
		}
		return found, err
	case *mail.Holders:
		l.askHolders(t, c)
	default:
		return nil, machine.ErrUnknown
	}
	l.begin(t)
	return nil, nil
}

func (l *lookalikes) claim(t *machine.Turn, player string, skeletons []string) error {
	switch {
	case l.state.Done:
		judge(t, player, skeletons)
	case l.state.Waiting >= waitingLimit:
		return pb.Code_CODE_BUSY.Errorf("nicknames are being indexed after an upgrade; try again in a few minutes")
	default:
		t.Put(waitingRows+player, &stored.Skeletons{Skeletons: skeletons})
		l.change(t, func(b *stored.Backfill) { b.Waiting++ })
		l.begin(t)
	}
	return nil
}

// judge answers a claim. What it grants is held beside the player's present name.
func judge(t *machine.Turn, player string, skeletons []string) {
	for _, skeleton := range skeletons {
		prefix := skeletonRows + skeleton + "/"
		for key := range machine.Scan[emptypb.Empty](t, machine.Span{Prefix: prefix}) {
			if strings.TrimPrefix(key, prefix) != player {
				t.Send(address.Player(player), &mail.SkeletonsJudged{Refusal: errLookalike})
				return
			}
		}
	}
	var held stored.Skeletons
	t.Get(heldRows+player, &held)
	hold(t, player, append(held.Skeletons, skeletons...))
	t.Send(address.Player(player), &mail.SkeletonsJudged{})
}

// hold replaces a player's skeletons.
func hold(t *machine.Turn, player string, skeletons []string) {
	if before := new(stored.Skeletons); t.Get(heldRows+player, before) {
		t.Delete(heldRows + player)
		for _, skeleton := range before.Skeletons {
			t.Delete(skeletonRows + skeleton + "/" + player)
		}
	}
	for _, skeleton := range skeletons {
		t.Put(skeletonRows+skeleton+"/"+player, &emptypb.Empty{})
	}
	if len(skeletons) > 0 {
		t.Put(heldRows+player, &stored.Skeletons{Skeletons: skeletons})
	}
}
