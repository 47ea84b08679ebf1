package strain

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/seat"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// aloneTime is how long the bystanders play before the others arrive.
	aloneTime = 5 * time.Second
	// settleTime is allowed for them to be seated, as they all ask in the same instant.
	settleTime = 5 * time.Second
	// thinking is the mean of 1.5 to 4.5 s.
	thinking = 3 * time.Second
)

type computers struct {
	bystanders
	size    int
	guests  []*client.Client
	arrived time.Time

	counting       sync.Mutex
	replies        []time.Duration
	games, refused int
	engine         string
}

// Computers returns the scenario in which this many guests play in the Café room at once.
func Computers(games int) (loadtest.Scenario, error) {
	if games < 1 {
		return nil, fmt.Errorf("--games must be at least 1, not %d", games)
	}
	return &computers{size: games}, nil
}

func (c *computers) Prepare(ctx context.Context, run *loadtest.Run) (err error) {
	if err := c.connect(ctx, run); err != nil {
		return err
	}
	c.guests, err = run.Connect(ctx, c.size)
	return err
}

func (c *computers) Play(ctx context.Context) {
	c.arrived = time.Now().Add(aloneTime)
	until := c.arrived.Add(c.run.Duration)
	var all sync.WaitGroup
	all.Go(func() { c.play(ctx, until) })
	for i, guest := range c.guests {
		all.Go(func() {
			style := seat.Style{Random: c.run.Random(len(c.clients) + i), Pace: thinking, Plies: pliesInAGame, Until: until, OnReply: c.replied}
			for loadtest.Sleep(ctx, c.arrived) && time.Now().Before(until) {
				if taken, err := c.playComputer(ctx, guest, style); err != nil {
					c.run.Error(err)
					return
				} else if !taken {
					return
				}
			}
		})
	}
	all.Wait()
}

func (c *computers) count(change func()) {
	c.counting.Lock()
	defer c.counting.Unlock()
	change()
}

func (c *computers) replied(took time.Duration) {
	c.count(func() { c.replies = append(c.replies, took) })
}

func (c *computers) playComputer(ctx context.Context, guest *client.Client, style seat.Style) (taken bool, _ error) {
	var seated pb.Seated
	blitz := &pb.Setup{Time: &pb.TimeControl{BaseMs: 5 * 60_000}}
	err := c.run.Call(ctx, guest, time.Now(), &pb.PlayComputer{Room: pb.ComputerRoom_COMPUTER_ROOM_CAFE, Setup: blitz, Seat: new(uint32(0))}, &seated)
	if pb.CodeOf(err) == pb.Code_CODE_LIMIT_REACHED {
		c.count(func() { c.refused++ })
		return false, nil
	} else if err != nil {
		return false, err
	}
	game, err := seat.Play(ctx, c.run, guest, seated.Table, style)
	if err != nil {
		return true, err
	}
	c.count(func() {
		if c.games++; len(game.Plies) > 1 {
			c.engine = game.Seats[1].Engine
		}
	})
	if game.Outcome() == pb.GameOutcome_GAME_OUTCOME_WIN && game.State.Result.Reason == "timeout" {
		return true, fmt.Errorf("the computer lost on time at table %s", game.Id)
	}
	return true, nil
}

func (c *computers) Verify(context.Context) loadtest.Findings {
	if len(c.replies) == 0 {
		c.run.Error(errors.New("the computer never moved"))
		return loadtest.Findings{}
	}
	figures := []loadtest.Figure{
		{Name: "engine", Value: c.engine}, {Name: "games", Value: c.games}, {Name: "refused", Value: c.refused},
		{Name: "replies", Value: len(c.replies)},
		inMilliseconds("reply_p50", percentile(c.replies, 50)),
		inMilliseconds("reply_p99", percentile(c.replies, 99)),
		inMilliseconds("people_alone_p99", c.feel(c.arrived.Add(-aloneTime), c.arrived).p99),
		inMilliseconds("people_p99", c.feel(c.arrived, time.Now()).p99),
	}
	if c.run.Duration >= 2*settleTime {
		figures = append(figures, inMilliseconds("people_settled_p99", c.feel(c.arrived.Add(settleTime), c.arrived.Add(c.run.Duration)).p99))
	}
	return loadtest.Findings{Figures: figures}
}
