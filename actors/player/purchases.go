package player

import (
	"cmp"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/player/internal/stored"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// changesScanned bounds the history that one page of purchases passes over.
const changesScanned = 5000

func checkAmount(tokens int64) error {
	if tokens < 1 || tokens > largestPurchase {
		return invalid.Errorf("a purchase is of 1 to %d tokens, not %d", largestPurchase, tokens)
	}
	return nil
}

// obstacle is why the account would not take a purchase now. The check and the purchase share it.
func (d desk) obstacle(tokens int64) (adminv1.PurchaseObstacle, *pb.Error) {
	bought, controls := d.boughtThisMonth(d.t.Now.Wall).Tokens, d.Account.Controls
	switch {
	case d.Account.Closed:
		return adminv1.PurchaseObstacle_PURCHASE_OBSTACLE_CLOSED, forbidden.Errorf("this account is closed")
	case d.Account.Bot:
		return adminv1.PurchaseObstacle_PURCHASE_OBSTACLE_BOT, errBotWallet
	case d.t.Now.Wall.UnixMilli() < controls.GetPausedUntilMs():
		return adminv1.PurchaseObstacle_PURCHASE_OBSTACLE_PAUSED, forbidden.Errorf("the player has paused purchases until %s", date(controls.PausedUntilMs))
	case controls != nil && controls.MonthlyLimit != nil && bought+tokens > *controls.MonthlyLimit:
		return adminv1.PurchaseObstacle_PURCHASE_OBSTACLE_MONTHLY_LIMIT,
			limitReached.Errorf("the player has a limit of %d tokens a month, and has bought %d", *controls.MonthlyLimit, bought)
	}
	return adminv1.PurchaseObstacle_PURCHASE_OBSTACLE_UNSPECIFIED, nil
}

func (d desk) checkPurchase(tokens int64) (proto.Message, error) {
	if err := checkAmount(tokens); err != nil {
		return nil, err
	}
	obstacle, why := d.obstacle(tokens)
	verdict := &adminv1.CheckPurchaseResponse{Allowed: why == nil, Obstacle: obstacle, Message: why.GetMessage()}
	if controls := d.Account.Controls; controls != nil && controls.MonthlyLimit != nil {
		verdict.LeftThisMonth = new(max(0, *controls.MonthlyLimit-d.boughtThisMonth(d.t.Now.Wall).Tokens))
	}
	return verdict, nil
}

func (d desk) purchase(c *adminv1.CreditPurchaseRequest) (proto.Message, error) {
	t := d.t
	if err := checkAmount(c.Tokens); err != nil {
		return nil, err
	}
	if c.Reference == "" || len(c.Reference) > referenceLength || !printable(c.Reference) {
		return nil, invalid.Errorf("a purchase needs a reference of up to %d printable bytes", referenceLength)
	}
	if earlier := new(pb.TokenChange); t.Get(purchaseRows+c.Reference, earlier) {
		if earlier.Bought != c.Tokens {
			return nil, invalid.Errorf("the payment %q was for %d tokens, not %d", c.Reference, earlier.Bought, c.Tokens)
		}
		return &adminv1.CreditPurchaseResponse{Change: earlier, Repeated: true}, nil
	}
	if _, why := d.obstacle(c.Tokens); why != nil {
		return nil, why
	}
	month := d.boughtThisMonth(t.Now.Wall)
	month.Tokens += c.Tokens
	t.Issue(c.Tokens)
	change := d.transact(t, pb.TokenReason_TOKEN_REASON_PURCHASE, c.Reference, &stored.Transacted{Bought: c.Tokens, Purchases: month})
	t.Put(purchaseRows+c.Reference, change)
	d.notify(t, &pb.Notification{Kind: pb.NotificationKind_NOTIFICATION_KIND_PURCHASE, Amount: c.Tokens})
	return &adminv1.CreditPurchaseResponse{Change: change}, nil
}

func purchases(t *machine.Turn, r *adminv1.ListPurchasesRequest) *adminv1.ListPurchasesResponse {
	page, span, scanned := &adminv1.ListPurchasesResponse{}, machine.Span{Prefix: historyRows, Reverse: true}, 0
	if r.Before != 0 {
		span.After = row(historyRows, r.Before)
	}
	for _, change := range machine.Scan[pb.TokenChange](t, span) {
		if change.Reason == pb.TokenReason_TOKEN_REASON_PURCHASE {
			page.Purchases = append(page.Purchases, change)
		}
		if scanned++; scanned == changesScanned || len(page.Purchases) == int(min(cmp.Or(r.Limit, 50), 200)) {
			page.Next = change.Number
			break
		}
	}
	return page
}
