package player_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/player"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestTwoAskForOneNickname(t *testing.T) {
	crashEverywhere(t, func(c *club) {
		c.HoldMail = true
		c.do("ann", &nodev1.OpenAccount{Nickname: "Straße"})
		c.do("bob", &nodev1.OpenAccount{Nickname: "STRASSE"})
		c.refuse("bob", &nodev1.OpenAccount{Nickname: "Other"}, pb.Code_CODE_BUSY)
		c.HoldMail = false
		c.Settle()
		winner, loser := "ann", "bob"
		if !c.standing(winner).Account {
			winner, loser = loser, winner
		}
		c.has(winner, 500, 0)
		c.equal("the loser is a guest", c.me(loser).Wallet == nil, true)
		c.refuse(loser, &nodev1.Await{Number: 1}, pb.Code_CODE_NICKNAME_TAKEN)
		c.equal("a second account", c.signUp(winner, "Other"), pb.Code_CODE_FORBIDDEN)
		c.equal("another name", c.signUp(loser, "Other"), ok)
		c.equal("issued", c.Audit().Issued, 1000)
		c.equal("the rating heard", c.heard(address.RatingKind, winner), "AccountOpened;")
	})
}

func TestGuests(t *testing.T) {
	script(t, func(c *club) {
		c.do("ann", &nodev1.CheckSignIn{})
		c.refuse("ann", &pb.ClaimTokens{}, pb.Code_CODE_ACCOUNT_NEEDED)
		c.equal("a purchase", c.buy("bob", 1, "pay"), pb.Code_CODE_NOT_FOUND)
		c.equal("a paid entry", c.enter("bob", "a", &nodev1.Price{Tokens: 1}), pb.Code_CODE_ACCOUNT_NEEDED)
		c.equal("stored", c.Actors(""), "[]")

		c.play("ann", "t1", win, &mail.GameEnded{})
		c.play("bob", "t1", loss, &mail.GameEnded{})
		c.Send(at("a"), id("cat"), &mail.ShowPrompt{Prompt: &pb.Prompt{Key: "k"}, Challenger: "ann"})
		c.equal("a challenge of a stranger", c.heard("booth", "a"), "Bounce;")
		c.account("ann")
		c.Advance(181 * day)
		c.equal("those left", c.Actors(address.PlayerKind), []actor.ID{id("ann")})
		c.equal("the games kept", len(c.do("ann", &pb.ListSavedGames{}).(*pb.SavedGameList).Games), 1)
	})
}

func (c *club) hello(who, signIn string) pb.Code {
	_, err := c.AskAs(&nodev1.Caller{Player: who, SignIn: signIn}, id(who), &nodev1.CheckSignIn{})
	return pb.CodeOf(err)
}

func (c *club) recover(who, hash, signIn string) pb.Code {
	_, err := c.Ask("guest", id(who), &nodev1.AddSignIn{CodeHash: []byte(hash), Id: signIn})
	return pb.CodeOf(err)
}

func (c *club) revoked() (all []string) {
	news := c.Must("", address.Revocations(), &nodev1.FollowRevocations{})
	for _, r := range news.(*nodev1.Revocations).Revocations {
		all = append(all, r.Player+"/"+r.SignIn)
	}
	return all
}

const unauthenticated = pb.Code_CODE_UNAUTHENTICATED

func TestSignIns(t *testing.T) {
	script(t, func(c *club) {
		c.equal("a guest's empty code", c.recover("bob", "", "tablet"), pb.Code_CODE_WRONG_RECOVERY_CODE)
		c.account("ann")
		c.equal("a wrong code", c.recover("ann", "bob", "tablet"), pb.Code_CODE_WRONG_RECOVERY_CODE)
		c.equal("before recovery", c.hello("ann", "tablet"), unauthenticated)
		c.equal("the code", c.recover("ann", "ann", "tablet"), ok)
		c.do("ann", &nodev1.ReplaceCode{CodeHash: []byte("new")})
		c.equal("the old code", c.recover("ann", "ann", "laptop"), pb.Code_CODE_WRONG_RECOVERY_CODE)

		list := c.do("ann", &pb.ListSignIns{}).(*pb.SignInList).SignIns
		c.equal("the list", []any{len(list), list[0].Device, list[0].Current, list[1].Current}, "[2 phone true false]")
		c.do("ann", &pb.RevokeSignIn{Id: list[0].Id})
		c.equal("the guest's token", c.hello("ann", ""), unauthenticated)
		c.equal("the tablet", c.hello("ann", "tablet"), ok)

		for i := range 20 {
			c.Advance(time.Second)
			c.equal("one more", c.recover("ann", "new", fmt.Sprint("s", i)), ok)
		}
		c.equal("the gateways hear", c.revoked(), "[ann/first ann/tablet]")
	})
}

func TestNobodyElseReadsOrChanges(t *testing.T) {
	script(t, func(c *club) {
		c.account("ann")
		for _, command := range []proto.Message{
			&pb.GetMe{}, &pb.ExportData{}, &pb.GetTokenHistory{}, &pb.ListSignIns{}, &pb.DeleteAccount{},
			&pb.ClaimTokens{}, &nodev1.Pay{}, &nodev1.Await{Number: 1}, &nodev1.ReplaceCode{},
			&adminv1.CreditPurchaseRequest{Tokens: 1, Reference: "r"},
		} {
			_, err := c.Ask("bob", id("ann"), command)
			c.equal(fmt.Sprintf("%T", command), pb.CodeOf(err), pb.Code_CODE_FORBIDDEN)
		}
		_, err := c.Watch("bob", id("ann"))
		c.equal("watching", pb.CodeOf(err), pb.Code_CODE_FORBIDDEN)
		c.equal("the profile", c.Must("bob", id("ann"), &nodev1.GetProfile{}).(*pb.Profile).Nickname, "The-ann")
	})
}

func TestDeletion(t *testing.T) {
	crashEverywhere(t, func(c *club) {
		c.equal("signing up", c.signUp("ann", "Zugzwang"), ok)
		c.equal("taken", c.signUp("bob", "Zugzwang"), pb.Code_CODE_NICKNAME_TAKEN)
		c.do("ann", &pb.ChangeSettings{Settings: &pb.Settings{ShowOnline: new(true)}})
		c.equal("entering", c.enter("ann", "a", &nodev1.Price{Tokens: 100}), ok)
		c.HoldMail = true
		c.do("ann", &nodev1.Pay{Target: "booth/full", Price: &nodev1.Price{Tokens: 50}})
		c.do("ann", &pb.DeleteAccount{})
		for _, actor := range c.Actors("") {
			if bytes.Contains(bytes.ToLower(c.Stored(actor).Bytes), []byte("zugzwang")) {
				c.t.Fatalf("%s still has the nickname", actor)
			}
		}
		c.HoldMail = false
		c.Must("ann", at("a"), &mail.Credit{Earned: 100, RoomWinnings: 100})
		c.play("ann", "t1", win, &mail.GameEnded{})
		c.Advance(time.Hour)

		report := c.Audit()
		c.equal("issued and spent", []int64{report.Issued, report.Spent}, "[500 500]")
		c.equal("rows", c.Stored(id("ann")).Rows, 0)
		c.equal("the token", c.hello("ann", ""), unauthenticated)
		c.equal("the code", c.recover("ann", "ann", "s"), pb.Code_CODE_WRONG_RECOVERY_CODE)
		c.equal("the profile", proto.Equal(c.Must("", id("ann"), &nodev1.GetProfile{}), &pb.Profile{Player: "ann", Deleted: true}), true)
		c.equal("the gateways hear", c.revoked(), "[ann/]")
		c.equal("the rating heard", c.heard(address.RatingKind, "ann"), "AccountOpened;AccountDeleted;")
		c.equal("the reviews heard", c.heard(address.ReviewKind, "ann"), "AccountDeleted;")
		c.equal("Players online heard", c.heard(address.SeekerKind, "ann"), "StandingChanged;StandingChanged;")
		c.equal("the name is free", c.signUp("bob", "zugzwang"), ok)
	})
}

func TestLongHistoryIsExportedAndSwept(t *testing.T) {
	c := newClub(t, player.Config{})
	c.AfterCommit = nil
	c.account("ann")
	for i := range 1100 {
		c.equal("buying", c.buy("ann", 1, fmt.Sprintf("%0128d", i)), ok)
	}
	c.play("ann", "t1", win, &mail.GameEnded{})
	pages, games, changes := 0, 0, 0
	for page := new(pb.DataExport); pages == 0 || page.Next != ""; pages++ {
		page = c.do("ann", &pb.ExportData{After: page.Next}).(*pb.DataExport)
		games, changes = games+len(page.Games), changes+len(page.TokenHistory)
	}
	c.equal("pages, games and changes", []int{pages, games, changes}, "[2 1 1101]")
	c.refuse("ann", &pb.ExportData{After: "o/"}, pb.Code_CODE_INVALID)
	c.equal("notifications", len(c.do("ann", &pb.ListNotifications{}).(*pb.NotificationList).Notifications), 100)
	c.do("ann", &pb.DeleteAccount{})
	c.Advance(time.Hour)
	c.equal("rows", c.Stored(id("ann")).Rows, 0)
}

func TestUnusedAccountsExpire(t *testing.T) {
	script(t, func(c *club) {
		c.account("ann")
		c.account("bob")
		c.Advance(730 * day)
		c.equal("on the last day", c.hello("ann", ""), ok)
		c.Advance(2 * day)
		c.equal("used", c.hello("ann", ""), ok)
		c.equal("unused", c.hello("bob", ""), unauthenticated)
		c.equal("the name is free", c.signUp("cat", "The-bob"), ok)
	})
}

func TestClosingACheater(t *testing.T) {
	crashEverywhere(t, func(c *club) {
		c.account("ann")
		for range 2 {
			c.equal("closing", c.operate("ann", &adminv1.CloseAccountRequest{}), ok)
		}
		c.equal("the rating heard", c.heard(address.RatingKind, "ann"), "AccountOpened;AccountClosed;")
		c.equal("the gateways hear", c.revoked(), "[ann/]")
		c.equal("the token", c.hello("ann", ""), unauthenticated)
		c.equal("the code", c.recover("ann", "ann", "s"), pb.Code_CODE_FORBIDDEN)
		c.equal("the name", c.signUp("bob", "The-ann"), pb.Code_CODE_NICKNAME_TAKEN)
		c.equal("a guest", c.operate("bob", &adminv1.CloseAccountRequest{}), pb.Code_CODE_NOT_FOUND)
	})
}

func TestMembershipsAndAvatars(t *testing.T) {
	script(t, func(c *club) {
		c.account("ann")
		c.equal("free avatars", len(c.me("ann").Avatars), 24)
		c.refuse("ann", &pb.SetAvatar{Avatar: "dragon"}, pb.Code_CODE_MEMBERSHIP_NEEDED)
		c.refuse("ann", &pb.SetAvatar{Avatar: "boss-slayer"}, pb.Code_CODE_LOCKED)
		c.refuse("ann", &pb.SetAvatar{Avatar: "<b>"}, pb.Code_CODE_INVALID)
		c.operate("ann", &adminv1.SetTierRequest{Tier: pb.Tier_TIER_MAX})
		c.Send(at("a"), id("ann"), &mail.AwardAvatar{Avatar: "boss-slayer"})
		c.do("ann", &pb.SetAvatar{Avatar: "dragon"})
		c.equal("with Max", []any{len(c.me("ann").Avatars), c.me("ann").Profile.Avatar}, "[31 dragon]")
		c.operate("ann", &adminv1.SetTierRequest{})
		c.equal("after it", c.me("ann").Profile.Avatar, "")
		c.do("ann", &pb.ReadNotifications{Through: 1})
		news := c.do("ann", &pb.ListNotifications{}).(*pb.NotificationList).Notifications
		c.equal("the news", []any{news[0].Tier, news[0].Read, news[1].Read, c.me("ann").UnreadNotifications}, "[TIER_FREE false true 1]")
	})
	c := newClub(t, player.Config{DefaultTier: pb.Tier_TIER_MAX})
	c.equal("a guest, by default", c.standing("bob").Tier, pb.Tier_TIER_MAX)
}

func TestSettings(t *testing.T) {
	script(t, func(c *club) {
		change := func(s *pb.Settings) proto.Message { return &pb.ChangeSettings{Settings: s} }
		start := c.standing("ann")
		c.equal("at first", []bool{start.ShowOnline, start.AcceptChallenges, start.QuickChat}, "[false false true]")
		watcher, _ := c.Watch("ann", id("ann"))
		c.do("ann", change(&pb.Settings{Language: new("pl"), Extra: map[string]string{"a": "1", "b": "2"}}))
		c.do("ann", change(&pb.Settings{Volume: new(uint32(0)), Extra: map[string]string{"a": ""}}))
		s := hosttest.Last[*pb.Me](watcher.Updates).Settings
		c.equal("the stream", []any{*s.Language, *s.Volume, *s.Sound, s.Extra}, "[pl 0 true map[b:2]]")

		many := map[string]string{}
		for i := range 32 {
			many[fmt.Sprint(i)] = "x"
		}
		c.refuse("ann", change(&pb.Settings{Extra: many}), pb.Code_CODE_LIMIT_REACHED)
		c.refuse("ann", change(&pb.Settings{Board: new("rome")}), pb.Code_CODE_LOCKED)
		for _, bad := range []*pb.Settings{
			{Language: new("xx")}, {Notation: new("")}, {Volume: new(uint32(101))}, {Board: new("moon")},
			{MoveSound: new("")}, {Extra: map[string]string{"k": fmt.Sprintf("%0129d", 0)}},
		} {
			c.refuse("ann", change(bad), pb.Code_CODE_INVALID)
		}
	})
}

func TestBlocksAndChallenges(t *testing.T) {
	script(t, func(c *club) {
		challenge := func(from string) int {
			prompt := &pb.Prompt{Key: from, ExpiresMs: c.Now().Wall.Add(time.Minute).UnixMilli()}
			c.Send(at(from), id("ann"), &mail.ShowPrompt{Prompt: prompt, Challenger: from})
			return len(c.me("ann").Prompts)
		}
		c.refuse("ann", &pb.Block{Player: "ann"}, pb.Code_CODE_INVALID)
		for _, other := range []string{"dan", "bob", "bob"} {
			c.do("ann", &pb.Block{Player: other})
		}
		c.equal("blocked", c.standing("ann").Blocked, "[bob dan]")
		c.equal("challenges off", challenge("cat"), 0)
		c.do("ann", &pb.ChangeSettings{Settings: &pb.Settings{AcceptChallenges: new(true)}})
		c.equal("blocked", challenge("bob"), 0)
		c.equal("welcome", challenge("cat"), 1)
		c.do("ann", &pb.Unblock{Player: "bob"})
		c.equal("unblocked", challenge("bob"), 2)
		c.Send(at("cat"), id("ann"), &mail.WithdrawPrompt{Key: "cat"})
		c.equal("one withdrawn", len(c.me("ann").Prompts), 1)
		c.Advance(time.Minute)
		c.equal("one expired", len(c.me("ann").Prompts), 0)
	})
}
