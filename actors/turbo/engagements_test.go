package turbo

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/anypb"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// rooms says, for each room among a player's engagements, whether they have joined it.
func (s *script) rooms(who string) (joined []bool) {
	for _, e := range s.me(who).Engagements {
		joined = append(joined, e.GetRoom().Joined)
	}
	return joined
}

func TestAPrivateRoomIsListedForItsHostAndThoseWhoAsk(t *testing.T) {
	run(t, func(s *script) {
		s.Must("host", id, &pb.CreateRoom{StartsInMs: 1000, DurationMs: 10_000})
		s.equal("the host", s.rooms("host"), "[false]")
		s.join("host", "w1", "b1")
		s.equal("the host and a guest", fmt.Sprint(s.rooms("host"), s.rooms("w1")), "[true] []")
		s.equal("something is stored of that guest", s.Stored(playerID(&voter{player: "w1"})).Exists, false)

		listed, _ := anypb.New(&pb.JoinRoom{Listed: true})
		s.Must("w1", id, &nodev1.Vouched{Request: listed})
		s.Must("host", id, &pb.LeaveRoom{})
		s.equal("after asking, and leaving", fmt.Sprint(s.rooms("host"), s.rooms("w1")), "[false] [true]")
		s.Advance(time.Minute)
		s.equal("after the end", fmt.Sprint(s.rooms("host"), s.rooms("w1")), "[] []")
	})
}

func TestACancelledEventLeavesANoticeInItsPlace(t *testing.T) {
	run(t, func(s *script) {
		s.signUp("w1")
		s.open(&adminv1.TurboTerms{Entry: 30})
		s.join("w1")
		s.equal("before", s.rooms("w1"), "[true]")
		s.Must("", id, &adminv1.CancelTurboEventRequest{})
		s.equal("after", s.rooms("w1"), "[]")
		notice := s.own("w1", &pb.ListNotifications{}).(*pb.NotificationList).Notifications[0]
		s.equal("the notice", []any{notice.Kind, notice.Amount}, []any{pb.NotificationKind_NOTIFICATION_KIND_TURBO_CANCELLED, 30})
	})
}

func TestTheLatestToJoinEvenTheTeams(t *testing.T) {
	for version, want := range map[uint32]string{1: "[]", 2: "[w3 w4]"} {
		t.Run(fmt.Sprint("version ", version), func(t *testing.T) {
			run(t, func(s *script) {
				s.Version = version
				s.Must("host", id, &pb.CreateRoom{StartsInMs: 1000})
				s.join(pairs(4)...)
				for _, who := range []string{"b4", "b1", "b2", "b3"} {
					s.Must(who, id, &pb.LeaveRoom{})
				}
				s.begin()
				s.equal("Black", slices.DeleteFunc([]string{"w1", "w2", "w3", "w4"}, func(who string) bool { return s.voter(who).Team == white }), want)
			})
		})
	}
}

func TestAClosedAccountWinsNoMarathon(t *testing.T) {
	run(t, func(s *script) {
		s.signUp(pairs(2)...)
		s.open(&adminv1.TurboTerms{Marathon: true, Entry: 150, DurationMs: millis(9 * time.Minute)})
		s.join(pairs(2)...)
		s.begin()
		s.mates(2)
		s.equal("before", s.standings(0, 2), "[1:b1=14 2:w1=4]")
		s.Must("", playerID(&voter{player: "b1"}), &adminv1.CloseAccountRequest{})
		s.equal("after", s.standings(0, 0), "[1:w1=4 2:w2=0 2:b2=0 4:b1=0]")
		s.Advance(2 * time.Minute)
		s.equal("the runner-up is champion", slices.Contains(s.me("w1").Avatars, "marathon-champion"), true)
	})
}
