package player

import (
	"strings"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/player/internal/stored"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	largestPurchase = 1_000_000
	referenceLength = 128
	reasonLength    = 256
)

// serveOperator has the admin API's requests. They have no ids, so each is safe
// to repeat by its own terms.
func (p *player) serveOperator(t *machine.Turn, command proto.Message) (proto.Message, error) {
	switch c := command.(type) {
	case *nodev1.Await:
		return await(t, c.Number)
	case *pb.GetSavedGame:
		return p.savedGame(t, c.Id)
	case *adminv1.GetPlayerRequest, *adminv1.GetPlayerRecordRequest:
		if p.CreatedMs == 0 && !p.Deleted {
			return nil, notFound.Errorf("nothing is stored of the player %s", p.id)
		}
		if _, whole := c.(*adminv1.GetPlayerRecordRequest); whole {
			return desk{p, t}.describe(), nil
		}
		return &adminv1.GetPlayerResponse{Me: p.me(t.Now.Wall), CreatedMs: p.CreatedMs, UsedMs: p.UsedMs}, nil
	case *adminv1.DeleteAccountRequest:
		if p.Account != nil {
			p.delete(t)
		}
		if p.Deleted {
			return &adminv1.DeleteAccountResponse{}, nil
		}
	}
	if p.Account == nil {
		return nil, notFound.Errorf("the player %s has no account", p.id)
	}
	switch c := command.(type) {
	case *adminv1.SetTierRequest:
		err := desk{p, t}.grant(c.Tier, 0)
		return &adminv1.SetTierResponse{Profile: p.profile()}, err
	case *adminv1.CheckPurchaseRequest:
		return desk{p, t}.checkPurchase(c.Tokens)
	case *adminv1.ListPurchasesRequest:
		return purchases(t, c), nil
	case *adminv1.CreditPurchaseRequest:
		return desk{p, t}.purchase(c)
	case *adminv1.CorrectTokensRequest:
		return p.correct(t, c)
	case *adminv1.RenamePlayerRequest:
		return p.rename(t, c.Nickname)
	case *adminv1.CloseAccountRequest:
		return desk{p, t}.closeForCheating(), nil
	}
	return desk{p, t}.serve(command)
}

func (p *player) correct(t *machine.Turn, c *adminv1.CorrectTokensRequest) (proto.Message, error) {
	switch {
	case c.Earned == 0 && c.Bought == 0 || min(c.Earned, c.Bought) < -largestPurchase || max(c.Earned, c.Bought) > largestPurchase:
		return nil, invalid.Errorf("a correction adds or takes 1 to %d tokens", largestPurchase)
	case c.Reference == "" || len(c.Reference) > referenceLength || !printable(c.Reference):
		return nil, invalid.Errorf("a correction needs a reference of up to %d printable bytes", referenceLength)
	case strings.TrimSpace(c.Reason) == "" || len(c.Reason) > reasonLength || !printable(c.Reason):
		return nil, invalid.Errorf("a correction needs a reason, in one line of up to %d bytes", reasonLength)
	}
	if earlier := new(pb.TokenChange); t.Get(correctionRows+c.Reference, earlier) {
		if earlier.Earned != c.Earned || earlier.Bought != c.Bought {
			return nil, invalid.Errorf("the correction %q was of %+d earned and %+d bought tokens", c.Reference, earlier.Earned, earlier.Bought)
		}
		return &adminv1.CorrectTokensResponse{Change: earlier, Repeated: true}, nil
	}
	if p.Account.Bot {
		return nil, errBotWallet
	}
	if a := p.Account; a.Earned+c.Earned < 0 || a.Bought+c.Bought < 0 {
		return nil, limitReached.Errorf("the player has only %d earned and %d bought tokens", a.Earned, a.Bought)
	}
	t.Correct(c.Earned)
	t.Correct(c.Bought)
	change := p.transactNoting(t, pb.TokenReason_TOKEN_REASON_CORRECTION, c.Reference, c.Reason, &stored.Transacted{Earned: c.Earned, Bought: c.Bought})
	t.Put(correctionRows+c.Reference, change)
	p.notify(t, &pb.Notification{Kind: pb.NotificationKind_NOTIFICATION_KIND_CORRECTION, Amount: c.Earned + c.Bought})
	return &adminv1.CorrectTokensResponse{Change: change}, nil
}
