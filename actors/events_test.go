package actors_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// events describes all that is in the event feed, sorted.
func (l *lobby) events() (all []string) {
	for n := range address.FeedPartitions {
		for _, entry := range l.Must("", address.FeedPartition(n+1), &nodev1.ReadPartition{Limit: 100}).(*nodev1.PartitionPage).Entries {
			if wallet := entry.Event.GetWallet(); wallet != nil {
				all = append(all, fmt.Sprintf("%s %d %+d%s", wallet.Player, wallet.Change.Number, wallet.Change.Earned, wallet.Change.Note))
			} else {
				all = append(all, entry.Event.GetGame().Result.Reason)
			}
		}
	}
	slices.Sort(all)
	return all
}

func TestCrashInTheEventFeed(t *testing.T) {
	crashingLobby(t, func(l *lobby) {
		l.at("link", "ann", &pb.CreateTable{})
		l.at("link", "bob", &pb.JoinTable{})
		l.lose("link", "ann")
		l.Must("", address.Player("ann"), &adminv1.CorrectTokensRequest{Earned: -20, Reference: "ticket", Reason: " oops"})
		l.equal("the feed", l.events(), "[ann 1 +500 ann 2 -20 oops bob 1 +500 resignation]")
	})
}

func TestWhatTheEventFeedHas(t *testing.T) {
	inLobby(t, "a deleted wallet, and no cancelled game", func(l *lobby) {
		l.signUp("ann")
		name, err := l.enter("ann", &pb.PlayComputer{Room: pb.ComputerRoom_COMPUTER_ROOM_CAFE, Seat: new(uint32(0))})
		l.ok(err)
		l.at(name, "ann", &pb.CancelGame{})
		l.Must("ann", address.Player("ann"), &pb.DeleteAccount{})
		l.equal("the feed", l.events(), "[ann 1 +500 ann 2 -50 ann 3 +50 ann 4 -500]")
		l.Advance(8 * 24 * time.Hour)
		l.equal("after a week", l.events(), "[]")
	})
	inLobby(t, "nothing under cluster version 1", func(l *lobby) {
		l.Version = 1
		l.signUp("ann", "bob")
		l.play(l.pair("ann", "bob", ratedBlitz), foolsMate)
		l.equal("the partitions stored", l.Actors(address.EventFeedKind), "[]")
	})
}
