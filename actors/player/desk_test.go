package player_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/conduct"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// twice gives an operator's command as a gateway may after a lost answer.
func (c *club) twice(who string, command proto.Message) {
	c.t.Helper()
	for range 2 {
		c.Must("", id(who), command)
	}
}

func (c *club) sanctions(who string) (list []string) {
	for _, s := range c.Must("", id(who), &adminv1.GetPlayerRecordRequest{}).(*adminv1.GetPlayerRecordResponse).Sanctions {
		list = append(list, strings.TrimPrefix(s.Kind.String(), "SANCTION_KIND_")+" "+s.Reason)
	}
	return list
}

func (c *club) notes(who string) (list []string) {
	for _, n := range c.do(who, &pb.ListNotifications{}).(*pb.NotificationList).Notifications {
		list = append(list, n.Note)
	}
	return list
}

func (c *club) mayMeet(who string) pb.Code {
	return pb.CodeOf(conduct.MayMeet(&nodev1.Vouched{Standing: c.standing(who)}))
}

func (c *club) in(d time.Duration) int64 { return c.Now().Wall.Add(d).UnixMilli() }

func (c *club) start(table string, players ...string) {
	game := &pb.PlayedGame{Table: table}
	for _, player := range players {
		game.Seats = append(game.Seats, &pb.Seat{Player: player})
	}
	c.Send(address.Table(table), id(players[0]), &mail.GameStarted{Game: game})
}

func TestASuspensionEndsGamesWithPeopleAndThenItself(t *testing.T) {
	script(t, func(c *club) {
		c.account("ann")
		c.start("people", "ann", "bob")
		c.start("solo", "ann", "")
		c.twice("ann", &adminv1.WarnPlayerRequest{Reason: " rude "})
		c.twice("ann", &adminv1.SuspendPlayerRequest{Reason: "ruder", UntilMs: c.in(2 * day), Report: 7})
		c.start("crossed", "ann", "bob")
		for table, want := range map[string]string{"people": "EntrantGone;", "solo": "", "crossed": "EntrantGone;"} {
			c.equal("the table "+table, c.heard(address.TableKind, table), want)
		}
		c.equal("the queue was told", strings.Contains(c.heard(address.ReportsKind, address.Sole), "ResolveReports;"), true)
		c.equal("the record", c.sanctions("ann"), "[SUSPENSION ruder WARNING rude]")
		c.equal("her notices", c.notes("ann"), "[ruder rude]")
		c.equal("her export", len(c.do("ann", &pb.ExportData{}).(*pb.DataExport).Sanctions), 2)

		c.Outage(2*day - time.Second)
		c.equal("just before the end", []any{c.mayMeet("ann"), c.me("ann").Suspension.GetReason()}, "[CODE_SUSPENDED ruder]")
		c.Advance(time.Second)
		c.equal("at the end", []any{c.mayMeet("ann"), c.me("ann").Suspension == nil}, []any{ok, true})
	})
}

func TestReopeningMovesNothingAndIsToldOnce(t *testing.T) {
	crashEverywhere(t, func(c *club) {
		c.account("ann")
		c.twice("ann", &adminv1.ClosePlayerRequest{Reason: "engine", Cheating: true})
		_, err := c.Ask("ann", id("ann"), &nodev1.CheckSignIn{})
		c.equal("what she is told", fmt.Sprint(err, "|", err.(*pb.Error).Note), "UNAUTHENTICATED: this account was closed for cheating: engine|engine") //nolint:errorlint // Ask wraps nothing.
		c.twice("ann", &adminv1.ReopenPlayerRequest{Reason: "appeal"})
		c.equal("the rating was told", c.heard(address.RatingKind, "ann"), "AccountOpened;AccountClosed;AccountReopened;")
		c.equal("the record", c.sanctions("ann"), "[REOPENING appeal CLOSURE engine]")
		c.equal("recovering", c.operate("ann", &nodev1.AddSignIn{CodeHash: []byte("ann"), Id: address.FirstSignIn}), ok)
		c.has("ann", 500, 0)
		c.equal("meeting others", c.mayMeet("ann"), ok)
	})
}

func TestBadSanctionsChangeNothing(t *testing.T) {
	script(t, func(c *club) {
		c.account("ann")
		for _, bad := range []proto.Message{
			&adminv1.WarnPlayerRequest{Reason: " "}, &adminv1.WarnPlayerRequest{Reason: "two\nlines"}, &adminv1.ClosePlayerRequest{Reason: strings.Repeat("x", 501)},
			&adminv1.SuspendPlayerRequest{Reason: "x"}, &adminv1.SuspendPlayerRequest{Reason: "x", UntilMs: c.in(11 * 366 * day)},
			&adminv1.GrantMembershipRequest{Tier: pb.Tier_TIER_PRO, UntilMs: c.in(0)}, &adminv1.GrantMembershipRequest{UntilMs: c.in(day)},
			&nodev1.ResetCode{CodeHash: []byte("new")},
		} {
			c.equal(fmt.Sprintf("%T{%[1]v}", bad), c.operate("ann", bad), pb.Code_CODE_INVALID)
		}
		c.twice("ann", &adminv1.ReopenPlayerRequest{Reason: "it is open"})
		c.equal("the record and the notices", len(c.sanctions("ann"))+len(c.notes("ann")), 0)
	})
}

func TestAtVersion1OnlyTheReleasedClosureIsTakenAndSendsNoNewLetter(t *testing.T) {
	script(t, func(c *club) {
		c.Version = 1
		c.account("ann")
		c.equal("suspending", c.operate("ann", &adminv1.SuspendPlayerRequest{Reason: "x", UntilMs: c.in(day)}), pb.Code_CODE_BUSY)
		_, forGateway := c.Must("", id("ann"), &adminv1.CloseAccountRequest{}).(*adminv1.CloseAccountResponse)
		c.equal("who tells the queue", []any{forGateway, c.heard(address.ReportsKind, address.Sole)}, "[true ]")
		c.Version = 2
		c.Must("", id("ann"), &adminv1.CloseAccountRequest{})
		c.equal("the queue at version 2", c.heard(address.ReportsKind, address.Sole), "ResolveReports;")
	})
}

func TestANewRecoveryCodeVoidsTheOld(t *testing.T) {
	script(t, func(c *club) {
		c.account("ann")
		c.twice("ann", &nodev1.ResetCode{CodeHash: []byte("second"), Reason: "lost"})
		c.equal("her notices", c.notes("ann"), "[lost]")
		c.twice("ann", &nodev1.ResetCode{CodeHash: []byte("third"), Reason: "stolen", SignOut: true})
		c.refuse("ann", &pb.GetMe{}, pb.Code_CODE_UNAUTHENTICATED)
		for code, want := range map[string]pb.Code{"ann": pb.Code_CODE_WRONG_RECOVERY_CODE, "second": pb.Code_CODE_WRONG_RECOVERY_CODE, "third": ok} {
			c.equal("the code "+code, c.operate("ann", &nodev1.AddSignIn{CodeHash: []byte(code), Id: "new"}), want)
		}
	})
}

func TestAMembershipEndsOnItsDate(t *testing.T) {
	script(t, func(c *club) {
		for _, who := range []string{"ann", "bob"} {
			c.account(who)
			c.twice(who, &adminv1.GrantMembershipRequest{Tier: pb.Tier_TIER_MAX, UntilMs: c.in(30 * day)})
		}
		c.twice("bob", &adminv1.SetTierRequest{Tier: pb.Tier_TIER_MAX})
		c.Outage(30*day - time.Second)
		c.equal("just before", []any{c.standing("ann").Tier, c.me("ann").TierUntilMs}, []any{pb.Tier_TIER_MAX, c.in(time.Second)})
		c.Advance(time.Second)
		c.equal("Ann, and Bob whose end was taken away", []any{c.standing("ann").Tier, c.standing("bob").Tier}, "[TIER_FREE TIER_MAX]")
		c.equal("her notices", len(c.notes("ann")), 2)
		c.equal("his notices", len(c.notes("bob")), 2)
	})
}

func TestACheckAgreesWithThePurchase(t *testing.T) {
	script(t, func(c *club) {
		c.account("ann")
		try := func(tokens int64, want string) {
			t.Helper()
			verdict := c.Must("", id("ann"), &adminv1.CheckPurchaseRequest{Tokens: tokens}).(*adminv1.CheckPurchaseResponse)
			c.equal("the check", fmt.Sprint(strings.TrimPrefix(verdict.Obstacle.String(), "PURCHASE_OBSTACLE_"), " ", verdict.GetLeftThisMonth()), want)
			c.equal("the purchase is taken", c.buy("ann", tokens, fmt.Sprint("pay-", tokens)) == ok, verdict.Allowed)
		}
		c.do("ann", &pb.SetSpendingControls{Controls: &pb.SpendingControls{MonthlyLimit: new(int64(100))}})
		try(60, "UNSPECIFIED 100")
		c.do("ann", &pb.ClaimTokens{})
		try(41, "MONTHLY_LIMIT 40")
		try(40, "UNSPECIFIED 40")
		c.do("ann", &pb.SetSpendingControls{Controls: &pb.SpendingControls{PausedUntilMs: c.in(day)}})
		try(1, "PAUSED 0")
		c.Must("", id("ann"), &adminv1.CloseAccountRequest{})
		try(2, "CLOSED 0")

		var references []string
		for request := (&adminv1.ListPurchasesRequest{Limit: 1}); ; {
			page := c.Must("", id("ann"), request).(*adminv1.ListPurchasesResponse)
			for _, change := range page.Purchases {
				references = append(references, change.Subject)
			}
			if request.Before = page.Next; page.Next == 0 {
				break
			}
		}
		c.equal("the purchases", references, "[pay-40 pay-60]")
	})
}

func TestSearchFindsAnyPartOfANicknameWhileItStands(t *testing.T) {
	script(t, func(c *club) {
		find := func(query string, limit uint32) string {
			found, ids := c.Must("", address.Lookalikes(), &adminv1.SearchPlayersRequest{Query: query, Limit: limit}).(*adminv1.SearchPlayersResponse), ""
			for _, p := range found.Players {
				ids += p.Player + " "
			}
			return fmt.Sprint(ids, found.More)
		}
		c.Version = 1
		c.equal("an older account", c.signUp("old", "Hanna"), ok)
		c.Version = 2
		for who, name := range map[string]string{"long": "Ann-Ann", "exact": "Ann", "zoe": "Zoé_7"} {
			c.equal(name, c.signUp(who, name), ok)
		}
		c.equal("ANN", find("ANN", 0), "exact long old false")
		c.equal("two of them", find("ann", 2), "exact long true")
		c.equal("several grams", find("hanna", 0)+", "+find("n-a", 0)+", "+find("anne", 0), "old false, long false, false")
		c.equal("another form of é", find("OE\u0301_", 0), "zoe false")
		c.Must("", id("long"), &adminv1.RenamePlayerRequest{Nickname: "Zofia"})
		c.do("old", &pb.DeleteAccount{})
		c.equal("after a rename and a deletion", find("ann", 0)+", "+find("zof", 0), "exact false, long false")
		c.equal("two characters", find("zo", 0), "long zoe false")
	})
}
