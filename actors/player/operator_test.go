package player_test

import (
	"testing"

	"example.com/rookery/actors/player"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// rename does what the admin API does.
func (c *club) rename(who, nickname string) pb.Code {
	reply, err := c.Ask("", id(who), &adminv1.RenamePlayerRequest{Nickname: nickname})
	if pending, ok := reply.(*nodev1.Pending); ok {
		return c.operate(who, &nodev1.Await{Number: pending.Number})
	}
	return pb.CodeOf(err)
}

func (c *club) notices(who string) (told []any) {
	for _, n := range c.do(who, &pb.ListNotifications{}).(*pb.NotificationList).Notifications {
		told = append(told, n.Kind, n.Amount)
	}
	return told
}

func TestForcedRename(t *testing.T) {
	crashEverywhere(t, func(c *club) {
		c.account("ann")
		c.account("bob")
		c.equal("a taken name", c.rename("ann", "THE-BOB"), pb.Code_CODE_NICKNAME_TAKEN)
		c.equal("a bad name", c.rename("ann", "a"), pb.Code_CODE_INVALID)
		c.equal("a guest", c.rename("cat", "Someone"), pb.Code_CODE_NOT_FOUND)
		for range 2 {
			c.equal("renaming", c.rename("ann", "Polite"), ok)
		}
		c.equal("notices", c.notices("ann"), []any{pb.NotificationKind_NOTIFICATION_KIND_RENAMED, 0})
		c.equal("changing only the case", c.rename("ann", "POLITE"), ok)
		c.equal("the nickname", c.me("ann").Profile.Nickname, "POLITE")
		c.equal("the new name", c.signUp("cat", "polite"), pb.Code_CODE_NICKNAME_TAKEN)
		c.equal("the old name", c.signUp("cat", "The-ann"), ok)
	})
}

func TestDeletionDuringARenameFreesBothNames(t *testing.T) {
	c := newClub(t, player.Config{})
	c.account("ann")
	c.HoldMail = true
	c.equal("renaming", c.operate("ann", &adminv1.RenamePlayerRequest{Nickname: "Polite"}), ok)
	c.do("ann", &pb.DeleteAccount{})
	c.HoldMail = false
	c.Settle()
	c.equal("the two names", []pb.Code{c.signUp("bob", "Polite"), c.signUp("cat", "The-ann")}, []pb.Code{ok, ok})
}

func TestTokenCorrection(t *testing.T) {
	script(t, func(c *club) {
		c.account("ann")
		correct := func(earned, bought int64, reference, reason string, want pb.Code) {
			c.t.Helper()
			c.equal(reference, c.operate("ann", &adminv1.CorrectTokensRequest{Earned: earned, Bought: bought, Reference: reference, Reason: reason}), want)
		}
		for range 2 {
			correct(70, 5, "up", "A lost prize", ok)
			correct(-570, 0, "down", "An exploit", ok)
		}
		correct(71, 5, "up", "The same reference", pb.Code_CODE_INVALID)
		correct(-1, 0, "below", "Earned tokens are at 0", pb.Code_CODE_LIMIT_REACHED)
		correct(9, -6, "below", "Bought tokens are at 5", pb.Code_CODE_LIMIT_REACHED)
		correct(0, 0, "nothing", "No change", pb.Code_CODE_INVALID)
		correct(1<<62, 0, "vast", "Too many", pb.Code_CODE_INVALID)
		correct(1, 0, "", "No reference", pb.Code_CODE_INVALID)
		correct(1, 0, "silent", " ", pb.Code_CODE_INVALID)
		c.has("ann", 0, 5)

		last := c.do("ann", &pb.GetTokenHistory{}).(*pb.TokenHistory).Changes[0]
		c.equal("the history", []any{last.Number, last.Reason, last.Earned, last.Subject, last.Note},
			[]any{3, pb.TokenReason_TOKEN_REASON_CORRECTION, -570, "down", "An exploit"})
		const corrected = pb.NotificationKind_NOTIFICATION_KIND_CORRECTION
		c.equal("notices", c.notices("ann"), []any{corrected, -570, corrected, 75})
		c.do("ann", &pb.DeleteAccount{})
		books := c.Audit()
		c.equal("the audit", []int64{books.Issued, books.CorrectedUp, books.Spent, books.CorrectedDown}, []int64{575, 75, 575, 570})
	})
}
