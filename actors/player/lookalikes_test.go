package player_test

import (
	"fmt"
	"testing"
	"time"

	"example.com/rookery/actors/player"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	taken        = pb.Code_CODE_NICKNAME_TAKEN
	cyrillicPope = "\u0420\u043e\u0440\u0435"
)

func (c *club) renamed(who, nickname string) string {
	c.t.Helper()
	c.operate(who, &adminv1.RenamePlayerRequest{Nickname: nickname})
	return c.do(who, &nodev1.GetProfile{}).(*pb.Profile).Nickname
}

func TestLookalikeIsTakenWhileItsTwinLasts(t *testing.T) {
	script(t, func(c *club) {
		c.equal("the first", c.signUp("ann", "Pope"), ok)
		c.equal("in Cyrillic", c.signUp("bob", cyrillicPope), taken)
		c.equal("another", c.signUp("bob", "İlker"), ok)
		c.equal("without its dot", c.signUp("cat", "ilker"), taken)
		c.equal("by a rename", c.renamed("bob", cyrillicPope), "İlker")
		c.equal("after a refused rename", c.signUp("cat", "ilker"), taken)
		c.equal("one's own lookalike", c.renamed("ann", "P0pe"), "P0pe")
		c.equal("a new name", c.renamed("ann", "Annabel"), "Annabel")
		c.equal("after a rename", c.signUp("cat", cyrillicPope), ok)
		c.do("bob", &pb.DeleteAccount{})
		c.equal("after a deletion", c.signUp("dan", "ilker"), ok)
	})
}

func TestOlderAccountsKeepTheirNamesAndGainProtection(t *testing.T) {
	// No tokens are at stake here, so no commit is audited.
	older := func(c *club) { c.Version, c.AfterCommit = 1, nil }
	crashEverywhereAfter(t, older, func(c *club) {
		c.equal("the first", c.signUp("ann", "Pope"), ok)
		c.equal("its twin", c.signUp("bob", cyrillicPope), ok)
		c.equal("in capitals", c.signUp("cat", "POPE"), taken)
		c.equal("what an older release cannot read", c.Stored(address.Lookalikes()).Exists, false)
		c.Version = 2
		c.equal("the very first claim", c.signUp("cat", "P0pe"), taken)
		c.equal("a twin in capitals", c.renamed("ann", "POPE"), "POPE")
		c.do("ann", &pb.DeleteAccount{})
		c.equal("while one twin is left", c.signUp("cat", "Pope"), taken)
		c.Version = 1 // as a new leader may briefly see it
		c.do("bob", &pb.DeleteAccount{})
		c.equal("when both are gone", c.signUp("cat", "Pope"), ok)
	})
}

func TestBackfillReadsEveryPageAndAnswersEveryClaim(t *testing.T) {
	const accounts, claims = 1300, 300 // over a page for each shard, and over a turn's claims
	c := newClub(t, player.Config{})
	c.Version, c.AfterCommit = 1, nil
	for i := range accounts {
		c.equal("an older account", c.signUp(fmt.Sprint("old", i), fmt.Sprint("Pope", i)), ok)
	}
	c.Version, c.HoldMail = 2, true
	for i := range claims {
		c.do(fmt.Sprint("new", i), &nodev1.OpenAccount{Nickname: fmt.Sprint("P0pe", accounts-claims/2+i)})
	}
	c.HoldMail = false
	c.Settle()
	c.Advance(time.Second)
	for i := range claims {
		c.equal(fmt.Sprint("claim ", i), c.standing(fmt.Sprint("new", i)).Account, i >= claims/2)
	}
	for i := range accounts {
		c.equal(fmt.Sprint("lookalike ", i), c.signUp("late", fmt.Sprint(cyrillicPope, i)), taken)
	}
}
