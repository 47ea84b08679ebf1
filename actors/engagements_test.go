package actors_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/protos/oneof"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const week = 7 * 24 * time.Hour

var (
	threeDays  = &pb.Setup{Time: &pb.TimeControl{Days: 3}}
	askRematch = &pb.MakeOffer{Kind: pb.OfferKind_OFFER_KIND_REMATCH}
)

// engaged checks the kinds of a player's engagements, and returns the last.
func (l *lobby) engaged(who, want string) (last *pb.Engagement) {
	l.t.Helper()
	var kinds []string
	for _, last = range l.me(who).Engagements {
		kinds = append(kinds, string(oneof.Get(last).ProtoReflect().Descriptor().Name()))
	}
	l.equal(who+"'s engagements", strings.Join(kinds, " "), want)
	return last
}

func (l *lobby) notified(who string) (kinds []pb.NotificationKind) {
	for _, n := range l.Must(who, actorOf("player", who), &pb.ListNotifications{}).(*pb.NotificationList).Notifications {
		kinds = append(kinds, n.Kind)
	}
	return kinds
}

func TestEngagements(t *testing.T) {
	inLobby(t, "a waiting table is listed until it starts or closes", func(l *lobby) {
		l.at("link", "ann", &pb.CreateTable{})
		e := l.engaged("ann", "WaitingTable")
		l.equal("the table", fmt.Sprint(e.Stream, " ", e.GetWaiting().Hosting, e.GetWaiting().OpenSeats), "table/link true 1")
		l.at("link", "bob", &pb.JoinTable{})
		l.engaged("ann", "")
		l.engaged("bob", "")

		l.at("unused", "cat", &pb.CreateTable{})
		l.Advance(2 * time.Hour)
		l.engaged("cat", "")
	})
	inLobby(t, "a quick table is listed until its seat is lost", func(l *lobby) {
		l.ok(l.try("ann", "quick", "wild", &pb.QuickTable{Setup: &pb.Setup{Variant: "wild"}}))
		l.equal("quick", l.engaged("ann", "WaitingTable").GetWaiting().Quick, true)
		l.Advance(5 * time.Second)
		l.engaged("ann", "")
	})
	inLobby(t, "a correspondence game says whose move it is, and by when", func(l *lobby) {
		l.signUp("ann", "bob")
		name := l.pair("ann", "bob", &pb.Seek{Setup: threeDays})
		white, black := l.table(name).Seats[0].Player, l.table(name).Seats[1].Player
		turn := func(who string) string {
			turn := l.engaged(who, "CorrespondenceTurn").GetTurn()
			return fmt.Sprint(turn.Yours, time.UnixMilli(turn.DeadlineMs).Sub(hosttest.Start).Hours(), turn.DrawOffered)
		}
		l.equal("at the start", []string{turn(white), turn(black)}, "[true 72 false false 72 false]")
		l.Advance(time.Hour)
		l.play(name, "e2e4 e7e5 g1f3")
		l.at(name, white, &pb.MakeOffer{Kind: pb.OfferKind_OFFER_KIND_DRAW})
		l.equal("after three plies", []string{turn(white), turn(black)}, "[false 73 false true 73 true]")
		l.Advance(72 * time.Hour)
		l.engaged(black, "")
	})
	inLobby(t, "a live move writes to nobody", func(l *lobby) {
		l.signUp("ann", "bob")
		name := l.pair("ann", "bob", ratedBlitz)
		l.HoldMail = true
		l.play(name, "e2e4 e7e5")
		before := l.Commits()
		l.HoldMail = false
		l.Settle()
		l.equal("commits for letters", l.Commits()-before, 0)
	})
	inLobby(t, "none is sent before the cluster has reached version 2", func(l *lobby) {
		l.Version = 1
		l.signUp("ann", "bob")
		l.at("link", "ann", &pb.CreateTable{})
		name := l.pair("ann", "bob", &pb.Seek{Setup: threeDays})
		l.engaged("ann", "")
		l.Must("", actorOf("player", "bob"), &adminv1.DeleteAccountRequest{})
		l.equal("the game", l.table(name).State.Phase, pb.Phase_PHASE_PLAYING)

		l.Version = 2
		l.play(name, "e2e4")
		l.equal("the game, once its table has written to a deleted account", l.table(name).State.Phase, pb.Phase_PHASE_CANCELLED)
	})
	inLobby(t, "one whose end was never told expires", func(l *lobby) {
		l.at("link", "ann", &pb.CreateTable{})
		l.Version = 1
		l.at("link", "ann", &pb.LeaveTable{})
		l.engaged("ann", "WaitingTable")
		l.Advance(3 * time.Hour)
		l.engaged("ann", "")
	})
}

func TestTheOldestEngagementMakesWay(t *testing.T) {
	l := newLobby(t)
	for i := range 151 {
		l.at(fmt.Sprint("t", i), "ann", &pb.CreateTable{})
	}
	listed := l.me("ann").Engagements
	l.equal("how many, and the first", fmt.Sprint(len(listed), " ", listed[0].Stream), "150 table/t1")
}

func TestNoSecondGameComesOfAForgottenWish(t *testing.T) {
	offer := func(l *lobby) string {
		l.signUp("ann", "bob", "cat")
		name := l.pair("ann", "bob", ratedBlitz)
		l.lose(name, "bob")
		l.at(name, "ann", askRematch)
		l.equal("awaited", []bool{l.engaged("ann", "RematchOffer").GetRematch().Awaited, l.engaged("bob", "RematchOffer").GetRematch().Awaited}, "[false true]")
		return name
	}
	playFriend := func(l *lobby) {
		l.Advance(time.Second)
		l.at("link", "cat", &pb.CreateTable{})
		l.at("link", "ann", &pb.JoinTable{})
	}
	inLobby(t, "a seek withdraws one's own rematch, and not the other's", func(l *lobby) {
		name := offer(l)
		l.ok(l.seek("bob", &pb.Seek{}))
		l.equal("offers", len(l.table(name).State.Offers), 1)
		l.ok(l.seek("ann", ratedBlitz))
		l.refused(pb.Code_CODE_STALE, l.try("bob", "table", name, &pb.AnswerOffer{Offer: 1, Accept: true}))
		l.engaged("ann", "Seeker")
	})
	inLobby(t, "so does another game", func(l *lobby) {
		name := offer(l)
		playFriend(l)
		l.equal("offers", len(l.table(name).State.Offers), 0)
		l.engaged("bob", "")
	})
	inLobby(t, "which also withdraws a live seek", func(l *lobby) {
		l.signUp("ann", "cat")
		l.ok(l.seek("ann", ratedBlitz))
		playFriend(l)
		l.equal("her seek stands", l.seeker("ann").Seek != nil, false)
		l.engaged("ann", "")
	})
}

func TestCorrespondenceWishesStandForAWeek(t *testing.T) {
	lapsed := []pb.NotificationKind{pb.NotificationKind_NOTIFICATION_KIND_SEEK_LAPSED}
	inLobby(t, "a seek is paired with its player away", func(l *lobby) {
		l.signUp("ann", "bob")
		l.ok(l.seek("ann", &pb.Seek{Setup: threeDays}))
		l.depart("ann")
		l.Advance(week - time.Second)
		l.equal("its seeker is kept in memory", l.Stored(actorOf("seeker", "ann")).Awake, false)
		l.equal("its expiry", l.engaged("ann", "Seeker").GetSeeker().SeekExpiresMs, hosttest.Start.Add(week).UnixMilli())
		l.ok(l.seek("bob", &pb.Seek{Setup: threeDays}))
		l.engaged("ann", "CorrespondenceTurn")
	})
	inLobby(t, "it outlasts a live game, and then lapses with a notice", func(l *lobby) {
		l.signUp("ann", "bob")
		l.change("ann", &pb.ChangeSettings{Settings: &pb.Settings{AcceptChallenges: new(true)}})
		l.ok(l.seek("ann", &pb.Seek{Setup: threeDays}))
		l.ok(l.challenge("bob", &pb.Challenge{Opponent: "ann"}))
		l.ok(l.try("ann", "seeker", "ann", &pb.AnswerChallenge{Id: l.seeker("bob").Sent.Id, Accept: true}))
		l.lose(l.seeker("ann").Table, "bob")
		l.engaged("ann", "Seeker")
		l.Advance(week)
		l.engaged("ann", "")
		l.equal("notices", l.notified("ann"), lapsed)
	})
	inLobby(t, "so does a challenge", func(l *lobby) {
		l.signUp("ann", "bob")
		l.change("bob", &pb.ChangeSettings{Settings: &pb.Settings{AcceptChallenges: new(true)}})
		l.ok(l.challenge("ann", &pb.Challenge{Opponent: "bob", Setup: threeDays}))
		l.depart("ann")
		l.Advance(week - time.Second)
		l.equal("challenges", len(l.engaged("bob", "Seeker").GetSeeker().Received), 1)
		l.Advance(time.Second)
		l.engaged("bob", "")
		l.equal("notices", l.notified("ann"), lapsed)
	})
}

func TestGamesThatWereNotPlayed(t *testing.T) {
	for _, moves := range []string{"", "e2e4"} {
		inLobby(t, "a resignation cancels after "+moves, func(l *lobby) {
			l.signUp("ann", "bob")
			name := l.pair("ann", "bob", ratedBlitz)
			l.play(name, moves)
			l.at(name, "ann", &pb.Resign{})
			l.equal("the table", l.table(name).State.Cancelled, "player")
			l.equal("games, XP and rated games", fmt.Sprint(l.me("bob").Games, l.me("bob").Xp, l.ratings("bob").RatedGames), "0 0 0")
		})
	}
	inLobby(t, "a draw with no move gives no XP in a variant either", func(l *lobby) {
		l.at("link", "ann", &pb.CreateTable{Setup: &pb.Setup{Variant: "wild"}})
		l.at("link", "bob", &pb.JoinTable{})
		for _, who := range []string{"ann", "bob"} {
			l.at("link", who, &pb.MakeOffer{Kind: pb.OfferKind_OFFER_KIND_DRAW})
		}
		l.equal("the result and XP", fmt.Sprint(l.table("link").State.Result.Reason, " ", l.me("ann").Xp), "agreement 0")
	})
}

func TestAnAccountThatEndsLeavesItsTables(t *testing.T) {
	inLobby(t, "deleted", func(l *lobby) {
		l.signUp("ann", "bob")
		name := l.pair("ann", "bob", &pb.Seek{Setup: threeDays, Rated: true})
		l.play(name, "e2e4 e7e5")
		l.at("link", "bob", &pb.CreateTable{})
		l.Must("bob", actorOf("player", "bob"), &pb.DeleteAccount{})
		game := l.table(name)
		l.equal("the winner", game.Seats[game.State.GetResult().GetWinners()[0]].Player, "ann")
		l.equal("his waiting table", l.table("link").State.Phase, pb.Phase_PHASE_CANCELLED)
		l.engaged("ann", "")
	})
}

func TestARoomTellsItsStakes(t *testing.T) {
	enter := func(l *lobby, control *pb.TimeControl) string {
		l.signUp("ann")
		name, err := l.enter("ann", &pb.PlayComputer{Room: pb.ComputerRoom_COMPUTER_ROOM_CAFE, Seat: new(uint32(0)), Setup: &pb.Setup{Time: control}})
		l.ok(err)
		return name
	}
	stakes := func(l *lobby, name string) string {
		state := l.table(name).State
		return fmt.Sprint(state.Cancellable, state.Stakes.Entry, state.Stakes.Prize, state.Stakes.FreeCancelMs, state.Stakes.Refunded)
	}
	for wait, want := range map[time.Duration]string{time.Minute: "true 50 100 30000 false, false 50 100 0 true", 2 * time.Minute: "true 50 100 0 false, false 50 100 0 false"} {
		inLobby(t, fmt.Sprint("a cancel after ", wait), func(l *lobby) {
			name := enter(l, &pb.TimeControl{})
			l.Advance(wait)
			before := stakes(l, name)
			l.at(name, "ann", &pb.CancelGame{})
			l.equal("before and after", before+", "+stakes(l, name), want)
		})
	}
	inLobby(t, "an undo", func(l *lobby) {
		name := enter(l, &pb.TimeControl{})
		l.HoldJobs = true
		l.play(name, "e2e4")
		l.at(name, "ann", &pb.Undo{})
		l.equal("the stakes", stakes(l, name), "false 50 50 0 false")
	})
	inLobby(t, "a win on time", func(l *lobby) {
		name := enter(l, &pb.TimeControl{BaseMs: 60_000})
		l.play(name, "e2e4")
		l.HoldJobs = true
		l.play(name, "a2a3")
		l.search(name, "h7h6", 2*time.Minute)
		saved := l.Must("ann", actorOf("player", "ann"), &pb.GetSavedGame{Id: name}).(*pb.SavedGame).Game
		l.equal("tokens and XP", fmt.Sprint(saved.Tokens, saved.Xp), "50 35")
		rating := l.table(name).Seats[0].Rating
		l.equal("the practice rating", fmt.Sprint(rating.GetValue(), rating.GetValue()+rating.GetChange()), fmt.Sprint(1500, l.ratings("ann").Practice.Value))
	})
}
