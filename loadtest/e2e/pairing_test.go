//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest/local"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// viaProxy adds the headers that a proxy would.
type viaProxy struct{ country, address string }

func (p viaProxy) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("X-Country", p.country)
	r.Header.Set("X-Forwarded-For", p.address)
	return http.DefaultTransport.RoundTrip(r)
}

// dial connects a guest, or with a nickname a new account.
func (p viaProxy) dial(t *testing.T, n *local.Node, nickname string) *client.Client {
	t.Helper()
	c := dial(t, client.Options{Pinned: true, HTTPClient: &http.Client{Transport: p}}, n.URL())
	if nickname != "" {
		check(t, c.Call(deadline(t), &rookeryv1.SignUp{Nickname: nickname}, nil))
	}
	return c
}

func TestPairing(t *testing.T) {
	c := newCluster(t, 3, "--trusted-proxies", "127.0.0.0/8", "--country-header", "X-Country", "--countries", "GB,PL",
		"--sockets-per-address", "2", "--stockfish", "none", "--seek-widening", "1000")
	c.tell(t, []story{
		{"the country limit", countryLimit},
		{"a rated game across nodes", ratedGameAcrossNodes},
		{"a challenge from Players online", challengeFromPlayersOnline},
		{"a paid room", paidRoom},
	})
}

// seekerUntil watches a player's seeker, and returns a function that waits for it.
func seekerUntil(t *testing.T, c *client.Client) func(func(*rookeryv1.Seeker) bool) *rookeryv1.Seeker {
	t.Helper()
	stream, err := c.Watch(deadline(t), "seeker/"+c.Player())
	check(t, err)
	return func(ready func(*rookeryv1.Seeker) bool) *rookeryv1.Seeker {
		t.Helper()
		for {
			event, err := stream.Next(deadline(t))
			check(t, err)
			if seeker, ok := event.Body.(*rookeryv1.Seeker); ok && ready(seeker) {
				return seeker
			}
		}
	}
}

func countryLimit(t *testing.T, c cluster) {
	node := c.Nodes()[0]
	home, abroad := viaProxy{"gb", "192.0.2.1"}.dial(t, node, ""), viaProxy{"FR", "192.0.2.2"}.dial(t, node, "")
	var link rookeryv1.Seated
	check(t, home.Call(deadline(t), &rookeryv1.CreateTable{}, &link))
	for _, request := range []proto.Message{
		&rookeryv1.Seek{}, &rookeryv1.QuickTable{}, &rookeryv1.CreateTable{},
		&rookeryv1.JoinTable{Table: link.Table}, &rookeryv1.Challenge{Opponent: home.Player()},
	} {
		if err := abroad.Call(deadline(t), request, nil); rookeryv1.CodeOf(err) != rookeryv1.Code_CODE_COUNTRY_BARRED {
			t.Errorf("a %T from abroad got %v", request, err)
		}
	}
	check(t, abroad.Call(deadline(t), &rookeryv1.PlayComputer{Room: rookeryv1.ComputerRoom_COMPUTER_ROOM_BEAST}, nil))
	check(t, abroad.Call(deadline(t), &rookeryv1.CreateTable{Seats: []*rookeryv1.Sitter{{Me: true}, {Me: true}}}, nil))
	// A third socket from the proxy, but the first from its client.
	viaProxy{"PL", "192.0.2.3"}.dial(t, node, "")
}

func ratedGameAcrossNodes(t *testing.T, c cluster) {
	ann, bob := viaProxy{"GB", "192.0.2.4"}.dial(t, c.Nodes()[1], "Ann"), viaProxy{"PL", "192.0.2.5"}.dial(t, c.Nodes()[2], "Bob")
	anns, bobs, seek, table := seekerUntil(t, ann), seekerUntil(t, bob), &rookeryv1.Seek{Rated: true}, ""
	for range 2 {
		check(t, ann.Call(deadline(t), seek, nil))
		check(t, bob.Call(deadline(t), seek, nil))
		table = anns(func(s *rookeryv1.Seeker) bool { return s.Table != "" && s.Table != table }).Table
		bobs(func(s *rookeryv1.Seeker) bool { return s.Table == table })
		var again rookeryv1.Seeker
		if check(t, ann.Call(deadline(t), seek, &again)); again.Table != table || again.Seek != nil {
			t.Fatalf("a seek in the middle of a game got %v", &again)
		}
		waitFor(t, "the game", func() bool { return slices.Equal(runningTables(me(t, ann)), []string{table}) })
		seated(t, ann, bob).play(t, 2)
		check(t, bob.Call(deadline(t), &rookeryv1.Resign{Table: table}, nil))
	}
	eventually(t, func() error {
		var ratings rookeryv1.Ratings
		check(t, bob.Call(deadline(t), &rookeryv1.GetRatings{Player: ann.Player()}, &ratings))
		if blitz := ratings.Speeds[1]; blitz.Games != 2 || blitz.Value <= 1662 {
			return fmt.Errorf("after two wins Ann has %v", blitz)
		}
		return nil
	})
	var board rookeryv1.Leaderboard
	if check(t, ann.Call(deadline(t), &rookeryv1.GetLeaderboard{Speed: rookeryv1.Speed_SPEED_BLITZ}, &board)); board.Players != 0 {
		t.Errorf("provisional ratings are ranked: %v", &board)
	}
	exportsRatings(t, ann, table)
}

// exportsRatings checks the export of a player whose ratings are two games of Blitz.
func exportsRatings(t *testing.T, c *client.Client, lastTable string) {
	var export rookeryv1.DataExport
	check(t, c.Call(deadline(t), &rookeryv1.ExportData{}, &export))
	runs := export.RatingHistory
	if len(runs) != 1 || runs[0].Speed != rookeryv1.Speed_SPEED_BLITZ || len(runs[0].Changes) != 3 || export.Next != "" {
		t.Fatalf("the export has the history %v, and then %q", runs, export.Next)
	}
	changes := runs[0].Changes
	if sum := changes[0].Change + changes[1].Change + changes[2].Change; changes[0].Table != lastTable || sum != export.Ratings.Speeds[1].Value {
		t.Errorf("the history %v does not lead to %v by the game %s", changes, export.Ratings.Speeds[1], lastTable)
	}
}

func challengeFromPlayersOnline(t *testing.T, c cluster) {
	cat, dan := viaProxy{"GB", "192.0.2.6"}.dial(t, c.Nodes()[0], "Cat"), viaProxy{"GB", "192.0.2.7"}.dial(t, c.Nodes()[1], "")
	cats, dans := seekerUntil(t, cat), seekerUntil(t, dan)
	check(t, cat.Call(deadline(t), &rookeryv1.ChangeSettings{Settings: &rookeryv1.Settings{ShowOnline: new(true), AcceptChallenges: new(true)}}, nil))
	listed := func(want int) {
		eventually(t, func() error {
			var list rookeryv1.OnlineList
			check(t, dan.Call(deadline(t), &rookeryv1.ListOnline{}, &list))
			if len(list.Players) != want || want > 0 && list.Players[0].Rating.GetValue() != 1500 {
				return fmt.Errorf("online are %v, want %d", &list, want)
			}
			return nil
		})
	}
	listed(1)
	check(t, dan.Call(deadline(t), &rookeryv1.Challenge{Opponent: cat.Player()}, nil))
	cats(func(s *rookeryv1.Seeker) bool { return len(s.Received) == 1 })
	check(t, cat.Call(deadline(t), &rookeryv1.Block{Player: dan.Player()}, nil))
	if end := dans(func(s *rookeryv1.Seeker) bool { return s.Sent.GetEnd() != 0 }).Sent.End; end != rookeryv1.InvitationEnd_INVITATION_END_DECLINED {
		t.Errorf("a block ended the challenge as %v", end)
	}
	cat.Close()
	listed(0)
}

func paidRoom(t *testing.T, c cluster) {
	eve := viaProxy{"FR", "192.0.2.8"}.dial(t, c.Nodes()[2], "Eve")
	holds := func(want int64) error {
		var me rookeryv1.Me
		if check(t, eve.Call(deadline(t), &rookeryv1.GetMe{}, &me)); me.Wallet.Earned != want {
			return fmt.Errorf("the wallet is %v, want %d", me.Wallet, want)
		}
		return nil
	}
	var rooms rookeryv1.ComputerRooms
	var seated rookeryv1.Seated
	check(t, eve.Call(deadline(t), &rookeryv1.ListComputerRooms{}, &rooms))
	check(t, eve.Call(deadline(t), &rookeryv1.PlayComputer{Room: rooms.Rooms[1].Room}, &seated))
	check(t, holds(450))
	check(t, eve.Call(deadline(t), &rookeryv1.CancelGame{Table: seated.Table}, nil))
	eventually(t, func() error { return holds(500) })
}
