package rating_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/ladder"
	"example.com/rookery/actors/rating"
	"example.com/rookery/internal/actor"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	blitz = pb.Speed_SPEED_BLITZ
	rapid = pb.Speed_SPEED_RAPID
	day   = 24 * time.Hour
)

type league struct {
	*hosttest.World
	t     *testing.T
	games int
}

func newLeague(t *testing.T) *league {
	return &league{t: t, World: hosttest.New(t, rating.Kind(rating.Config{}), ladder.Kind(), hosttest.Mailbox("table"), hosttest.Mailbox("player"))}
}

// script runs a test as it stands, and again in a forgetful world.
func script(t *testing.T, run func(l *league)) {
	t.Parallel()
	for _, forgetful := range []bool{false, true} {
		l := newLeague(t)
		l.Forgetful = forgetful
		run(l)
	}
}

func card(player string) actor.ID  { return actor.ID{Kind: "rating", Name: player} }
func owner(player string) actor.ID { return actor.ID{Kind: "player", Name: player} }

func (l *league) equal(what string, got, want any) {
	l.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		l.t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// play gives a player a result against a settled rating, and returns the change.
func (l *league) play(player string, speed pb.Speed, score float64, opponent string, strength int32) int32 {
	l.games++
	table := actor.ID{Kind: "table", Name: fmt.Sprint(l.games)}
	l.Send(table, card(player), &mail.RateGame{Speed: speed, Opponent: opponent, Score: score, Strength: &mail.Strength{Value: float64(strength), Deviation: 50}})
	return hosttest.Last[*mail.GameRated](l.Letters(table)).Change
}

// establish has a player draw their way to 1500 with no question mark.
func (l *league) establish(player string) {
	for l.rating(player, blitz).Provisional {
		l.play(player, blitz, 0.5, "sparring", 1500)
	}
}

func (l *league) rating(player string, speed pb.Speed) *pb.Rating {
	return l.Must("anyone", card(player), &pb.GetRatings{}).(*pb.Ratings).Speeds[speed-1]
}

func (l *league) board() (lines []string) {
	for _, p := range l.Must("anyone", actor.ID{Kind: "ladder", Name: "csr-blitz"}, &pb.GetLeaderboard{}).(*pb.Leaderboard).Places {
		lines = append(lines, fmt.Sprint(p.Player, " ", p.Score))
	}
	return lines
}

func (l *league) addsUp(player string) {
	l.t.Helper()
	var sum int32
	for request := (&pb.GetRatingHistory{Speed: blitz, Limit: 3}); ; {
		page := l.Must(player, card(player), request).(*pb.RatingHistory)
		for _, change := range page.Changes {
			sum += change.Change
		}
		if request.Before = page.Next; page.Next == 0 {
			break
		}
	}
	l.equal("the sum of the history", sum, l.rating(player, blitz).Value)
}

func (l *league) refunds(player string) (told []string) {
	for _, n := range hosttest.All[*mail.Notify](l.Letters(owner(player))) {
		told = append(told, fmt.Sprint(n.Notification.Speed, " ", n.Notification.Amount))
	}
	return told
}

func TestANewSpeedStartsFromTheOthers(t *testing.T) {
	script(t, func(l *league) {
		l.establish("ann")
		l.play("ann", rapid, 1, "bob", 2200)
		l.Send(owner("ann"), card("ann"), &mail.RatePractice{Strength: &mail.Strength{Value: 3200, Deviation: 60}, Score: 1})
		b, r, bullet := l.rating("ann", blitz), l.rating("ann", rapid), l.rating("ann", pb.Speed_SPEED_BULLET)
		mean := (float64(b.Value)*float64(b.Games) + float64(r.Value)) / float64(b.Games+1)
		l.equal("bullet", fmt.Sprint(bullet.Value, bullet.Provisional), fmt.Sprintf("%.0f true", mean))
		l.equal("practice games", l.Must("ann", card("ann"), &pb.GetRatings{}).(*pb.Ratings).Practice.Games, 1)
		l.equal("others see the practice rating", l.Must("bob", card("ann"), &pb.GetRatings{}).(*pb.Ratings).Practice != nil, false)
	})
}

func TestAtTheFloorALossChangesNothing(t *testing.T) {
	script(t, func(l *league) {
		l.play("bob", blitz, 1, "ann", 2500)
		l.equal("a provisional peak", l.rating("bob", blitz).Peak, 0)

		l.establish("ann")
		for l.rating("ann", blitz).Value > 1100 {
			l.play("ann", blitz, 0, "bob", 800)
		}
		for range 2 {
			l.equal("the change", l.play("ann", blitz, 0, "bob", 800), 0)
		}
		l.equal("the board", l.board(), "[ann 1100]")
		l.addsUp("ann")
	})
}

func TestIdleTimeTakesARatingOffTheBoard(t *testing.T) {
	script(t, func(l *league) {
		l.play("ann", blitz, 0.5, "bob", 1500)
		l.equal("the board while provisional", l.board(), "[]")
		for range 30 {
			l.play("ann", blitz, 0.5, "bob", 1500)
		}
		days := 0
		for ; !l.rating("ann", blitz).Provisional; days += 10 {
			l.equal("the board", l.board(), "[ann 1500]")
			l.Advance(10 * day)
		}
		l.equal("the board once it is provisional again", l.board(), "[]")
		l.equal("that took months", days > 200 && days < 500, true)
	})
}

func TestACheatersOpponentsGetBackWhatTheyLost(t *testing.T) {
	script(t, func(l *league) {
		l.establish("ann")
		l.establish("cheat")
		lost := -l.play("ann", blitz, 0, "cheat", 1500) - l.play("ann", blitz, 0, "cheat", 1500)
		l.play("ann", blitz, 0, "bob", 1500)
		l.play("bob", blitz, 1, "cheat", 1500)
		l.play("cheat", blitz, 1, "ann", 1500)
		l.play("cheat", blitz, 0, "bob", 1500)
		before := l.rating("ann", blitz).Value

		l.Send(owner("cheat"), card("cheat"), &mail.AccountClosed{})
		l.equal("the board", l.board(), []string{fmt.Sprint("ann ", before+lost)})
		l.equal("Ann's notices", l.refunds("ann"), []string{fmt.Sprint(blitz, " ", lost)})
		l.equal("the notices of one who lost nothing", l.refunds("bob"), "[]")

		// Games that were still going, whichever side hears of them first.
		l.play("cheat", blitz, 1, "cat", 1500)
		l.play("cat", blitz, 0, "cheat", 1500)
		l.play("dan", blitz, 0, "cheat", 1500)
		l.play("cheat", blitz, 1, "dan", 1500)
		l.play("cheat", blitz, 1, "ann", 1500)
		l.equal("Cat and Dan", []int32{l.rating("cat", blitz).Value, l.rating("dan", blitz).Value}, "[1500 1500]")
		l.equal("the board at the end", l.board(), []string{fmt.Sprint("ann ", before+lost)})
		l.addsUp("ann")
	})
}

func TestRefundsSurviveCrashesAndDeletion(t *testing.T) {
	t.Parallel()
	const victims = 70 // more than one step's worth
	run := func(crash int, landing bool) (commits int) {
		l := newLeague(t)
		for i := range victims {
			l.play("cheat", blitz, 1, fmt.Sprint("v", i), 1500)
			l.play(fmt.Sprint("v", i), blitz, 0, "cheat", 1500)
		}
		before := l.Commits()
		l.CrashAt(crash, landing)
		l.HoldMail = true
		l.Send(owner("cheat"), card("cheat"), &mail.AccountClosed{})
		l.Send(owner("cheat"), card("cheat"), &mail.AccountDeleted{})
		l.HoldMail = false
		l.Settle()
		for i := range victims {
			victim := fmt.Sprint("v", i)
			l.equal(victim+"'s rating and notices", fmt.Sprint(l.rating(victim, blitz).Value, len(l.refunds(victim))), "1500 1")
		}
		return l.Commits() - before
	}
	// The first few are the cursor's, and the rest repeat for each victim.
	for n, commits := 1, run(0, false); n <= commits; n += 1 + n/4*60 {
		run(n, false)
		run(n, true)
	}
}

func TestDeletionErases(t *testing.T) {
	script(t, func(l *league) {
		for range 80 {
			l.play("ann", blitz, 0.5, "sparring", 1500)
		}
		l.Send(owner("ann"), card("ann"), &mail.AccountDeleted{})
		l.equal("a game that ends later", l.play("ann", blitz, 1, "sparring", 1500), 0)
		l.equal("the board", l.board(), "[]")
		l.equal("games", l.rating("ann", blitz).Games, 0)
		l.equal("an opponent is stored", bytes.Contains(l.Stored(card("ann")).Bytes, []byte("sparring")), false)
	})
}

func TestNewSettingsLeaveRatingsAsTheyWere(t *testing.T) {
	l, config := newLeague(t), rating.DefaultConfig()
	l.establish("ann")
	config.Start, config.Provisional = 1200, 60
	l.Replace(rating.Kind(config), ladder.Kind())
	ann, bob := l.rating("ann", blitz), l.rating("bob", blitz)
	l.equal("ann, and a newcomer", []any{ann.Value, ann.Provisional, bob.Value}, []any{1500, true, 1200})
	l.equal("the leaderboard", l.board(), []string{})
}
