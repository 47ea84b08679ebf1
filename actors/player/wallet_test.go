package player_test

import (
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const tooFew = pb.Code_CODE_TOO_FEW_TOKENS

func TestClaims(t *testing.T) {
	script(t, func(c *club) {
		c.account("ann")
		c.do("ann", &pb.ClaimTokens{})
		c.Advance(4*time.Hour - time.Second)
		c.refuse("ann", &pb.ClaimTokens{}, pb.Code_CODE_TOO_SOON)
		c.Advance(time.Second)
		c.do("ann", &pb.ClaimTokens{})
		c.has("ann", 900, 0)

		page := c.do("ann", &pb.GetTokenHistory{Limit: 2}).(*pb.TokenHistory).Changes
		c.equal("the first page", []any{len(page), page[0].EarnedAfter, page[1].EarnedAfter}, "[2 900 700]")
		page = c.do("ann", &pb.GetTokenHistory{Before: page[1].Number}).(*pb.TokenHistory).Changes
		c.equal("the second", []any{len(page), page[0].Reason}, "[1 TOKEN_REASON_WELCOME]")
	})
}

func TestPurchaseAndBoards(t *testing.T) {
	crashEverywhere(t, func(c *club) {
		c.account("ann")
		for range 2 {
			c.equal("buying", c.buy("ann", 200, "pay-1"), ok)
		}
		c.equal("another sum", c.buy("ann", 201, "pay-1"), pb.Code_CODE_INVALID)
		c.equal("a negative sum", c.buy("ann", -1, "pay-2"), pb.Code_CODE_INVALID)
		c.has("ann", 500, 200)
		c.refuse("ann", &pb.BuyBoard{Board: "london"}, tooFew)
		c.do("ann", &pb.BuyBoard{Board: "club"})
		c.refuse("ann", &pb.BuyBoard{Board: "club"}, pb.Code_CODE_LIMIT_REACHED)
		c.has("ann", 400, 0)
		c.do("ann", &pb.ChangeSettings{Settings: &pb.Settings{Board: new("club")}})
	})
}

func TestARefusalToMoveTokensOutlastsItsLeader(t *testing.T) {
	script(t, func(c *club) {
		c.account("ann")
		c.do("ann", &pb.ClaimTokens{})
		c.do("ann", &pb.BuyBoard{Board: "club"})
		refuseAll := func() {
			for i, r := range []struct {
				request proto.Message
				want    pb.Code
			}{
				{&pb.BuyBoard{Board: "park"}, tooFew},
				{&nodev1.Pay{Target: "table/t", Price: &nodev1.Price{Tokens: 600, TakesBought: true}}, tooFew},
				{&pb.ClaimTokens{}, pb.Code_CODE_TOO_SOON},
			} {
				_, err := c.AskAs(&nodev1.Caller{Player: "ann", Session: "other", Request: uint64(i + 1)}, address.Player("ann"), r.request)
				c.equal(string(proto.MessageName(r.request)), pb.CodeOf(err), r.want)
			}
		}
		refuseAll()
		c.equal("buying", c.buy("ann", 2000, "a"), ok)
		c.Outage(day)
		refuseAll() // They are delayed copies, each of which would now succeed.
		c.has("ann", 400, 2000)
	})
}

func TestSpendingControls(t *testing.T) {
	script(t, func(c *club) {
		c.account("ann")
		control := func(pause int64) {
			c.do("ann", &pb.SetSpendingControls{Controls: &pb.SpendingControls{MonthlyLimit: new(int64(1000)), PausedUntilMs: pause}})
		}
		control(0)
		c.equal("within the limit", c.buy("ann", 1000, "a"), ok)
		c.equal("over it", c.buy("ann", 1, "b"), pb.Code_CODE_LIMIT_REACHED)
		c.Advance(25 * day)
		control(c.Now().Wall.Add(day).UnixMilli())
		control(0)
		c.equal("paused", c.buy("ann", 1, "b"), pb.Code_CODE_FORBIDDEN)
		c.equal("a repeat while paused", c.buy("ann", 1000, "a"), ok)
		c.Advance(day)
		c.equal("in the next month", c.buy("ann", 1, "b"), ok)
		c.has("ann", 500, 1001)
	})
}

func TestEntryRefundAndPayOut(t *testing.T) {
	crashEverywhere(t, func(c *club) {
		c.account("ann")
		c.buy("ann", 100, "pay")
		c.equal("earned only", c.enter("ann", "a", &nodev1.Price{Tokens: 550}), tooFew)
		c.equal("refused", c.enter("ann", "full", &nodev1.Price{Tokens: 150, TakesBought: true}), pb.Code_CODE_FULL)
		c.has("ann", 500, 100)

		c.equal("entering", c.enter("ann", "a", &nodev1.Price{Tokens: 150, TakesBought: true}), ok)
		c.has("ann", 450, 0)
		c.Must("ann", at("a"), &mail.Credit{Earned: 50, Bought: 100, Reason: pb.TokenReason_TOKEN_REASON_REFUND})
		c.has("ann", 500, 100)

		c.equal("entering", c.enter("ann", "b", &nodev1.Price{Tokens: 200}), ok)
		c.Must("ann", at("b"), &mail.Credit{Earned: 200, RoomWinnings: 200, Reason: pb.TokenReason_TOKEN_REASON_WINNINGS})
		c.has("ann", 700, 100)
	})
}

func TestResendThatHasPaidIsNotRefused(t *testing.T) {
	script(t, func(c *club) {
		c.account("ann")
		caller := &nodev1.Caller{Player: "ann", Session: "other", Request: 1}
		first, _ := c.AskAs(caller, id("ann"), &nodev1.Pay{Target: "booth/a", Price: &nodev1.Price{Tokens: 50}})
		late := &nodev1.Pay{Refusal: pb.Code_CODE_STARTED.Errorf("it has begun")}
		again, err := c.AskAs(caller, id("ann"), late)
		c.equal("the resend", []any{again, err}, []any{first, nil})
		c.refuse("ann", late, pb.Code_CODE_STARTED)
		c.has("ann", 450, 0)
	})
}

func TestDailyCap(t *testing.T) {
	script(t, func(c *club) {
		c.account("ann")
		price := &nodev1.Price{Tokens: 400, WarnAtCap: true}
		winRoom := func() {
			c.equal("entering", c.enter("ann", "a", price), ok)
			c.Must("ann", at("a"), &mail.Credit{Earned: 400, RoomWinnings: 400})
		}
		for range 8 {
			winRoom()
		}
		c.has("ann", 3500, 0)
		c.equal("at the cap", c.enter("ann", "a", price), pb.Code_CODE_WINNINGS_CAPPED)
		price.WarnAtCap = false
		winRoom()
		c.has("ann", 3500, 0)
		c.Advance(12 * time.Hour) // to midnight
		price.WarnAtCap = true
		winRoom()
		c.has("ann", 3900, 0)
	})
}
