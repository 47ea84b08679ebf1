package sim

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/internal/testbed"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	marathonVoters = 6
	// firstRounds are played before the power goes, and last a minute each.
	firstRounds = 2*time.Minute + 30*time.Second
	// beforeTheEnd is when the power returns: in time for one more round.
	beforeTheEnd = 70 * time.Second
	weekLength   = 7 * 24 * time.Hour
)

// marathon is the scenario that plays both ends of the weekly Marathon, and
// checks what its end leaves in wallets, on ladders and in the schedule.
type marathon struct {
	world  *world
	run    *loadtest.Run
	event  *pb.TurboEvent
	voters []*client.Client
	teams  []pb.Team
	votes  atomic.Int64
}

func (m *marathon) Prepare(ctx context.Context, run *loadtest.Run) error {
	m.run, m.voters, m.teams = run, make([]*client.Client, marathonVoters), make([]pb.Team, marathonVoters)
	run.AtEnd(m.disconnect)
	if err := m.connect(ctx); err != nil {
		return err
	}
	if m.event = m.listed(ctx, monday); m.event == nil {
		return errors.New("the schedule has no Marathon for this Monday")
	}
	for i, c := range m.voters {
		var joined pb.Voter
		if err := errors.Join(loadtest.SignUp(ctx, c), run.Call(ctx, c, time.Now(), &pb.JoinRoom{Room: m.event.Room}, &joined)); err != nil {
			return err
		}
		m.teams[i] = joined.Team
	}
	opening, cancel := context.WithDeadline(ctx, monday.Add(firstRounds))
	defer cancel()
	m.Play(opening)

	m.disconnect()
	m.world.powerOff()
	time.Sleep(time.Until(monday.Add(weekLength - beforeTheEnd)))
	if err := m.world.start(); err != nil {
		return err
	}
	return m.connect(ctx)
}

// connect signs in again as any voter who has been there before.
func (m *marathon) connect(ctx context.Context) error {
	return loadtest.Each(ctx, len(m.voters), func(ctx context.Context, i int) (err error) {
		urls, options := testbed.URLs(m.world), client.Options{HTTPClient: testbed.HTTP(m.world)}
		if m.voters[i] != nil {
			options.Token = m.voters[i].Token()
		}
		m.voters[i], err = client.Dial(ctx, slices.Concat(urls[i%len(urls):], urls[:i%len(urls)]), options)
		return err
	})
}

func (m *marathon) disconnect() {
	for _, c := range m.voters {
		if c != nil {
			c.Close()
		}
	}
}

// listed returns the Marathon that starts at a time, if the schedule has it.
func (m *marathon) listed(ctx context.Context, starts time.Time) *pb.TurboEvent {
	var list pb.TurboEvents
	if err := m.run.Call(ctx, m.voters[0], time.Now(), &pb.ListTurboEvents{}, &list); err != nil {
		m.run.Error(err)
	}
	for _, e := range list.Events {
		if e.Kind == pb.RoomKind_ROOM_KIND_MARATHON && e.StartsMs == starts.UnixMilli() {
			return e
		}
	}
	return nil
}

// Play votes until the room is settled, or ctx ends.
func (m *marathon) Play(ctx context.Context) {
	bounded, cancel := context.WithDeadline(ctx, monday.Add(weekLength+5*time.Minute))
	defer cancel()
	var all sync.WaitGroup
	for i := range m.voters {
		all.Go(func() {
			if err := m.vote(bounded, i); err != nil && ctx.Err() == nil {
				m.run.Error(fmt.Errorf("voter %d of the Marathon: %w", i, err))
			}
		})
	}
	all.Wait()
}

// vote always takes the first legal move, so that a team agrees and scores.
func (m *marathon) vote(ctx context.Context, voter int) error {
	c := m.voters[voter]
	stream, err := c.Watch(ctx, "room/"+m.event.Room)
	for err == nil {
		var event client.Event
		if event, err = stream.Next(ctx); err != nil {
			break
		}
		round, _ := event.Body.(*pb.RoundOpened)
		if room, ok := event.Body.(*pb.Room); ok {
			if round = room.Round; room.Settled {
				return nil
			}
		}
		if round == nil || round.Team != m.teams[voter] {
			continue
		}
		err = m.run.Call(ctx, c, time.Now(), &pb.Vote{Room: m.event.Room, Round: round.Round, Revision: 1, Move: round.Legal[0]}, nil)
		switch pb.CodeOf(err) {
		case pb.Code_CODE_STALE, pb.Code_CODE_VOTE_LATE, pb.Code_CODE_FINISHED: // A snapshot showed the round again, or it has closed.
			err = nil
		default:
			m.votes.Add(1)
		}
	}
	return err
}

func (*marathon) Target() string { return "" }
func (*marathon) MidPlay() bool  { return true }

func (m *marathon) Verify(ctx context.Context) loadtest.Findings {
	time.Sleep(loadtest.Patience / 3) // for the last letters
	if m.listed(ctx, monday.Add(weekLength)) == nil || m.listed(ctx, monday) != nil {
		m.run.Error(errors.New("the new week's Marathon has not taken the place of the old"))
	}
	for i, c := range m.voters {
		if err := m.verify(ctx, c); err != nil {
			m.run.Error(fmt.Errorf("voter %d of the Marathon: %w", i, err))
		}
	}
	return loadtest.Findings{Figures: []loadtest.Figure{{Name: "votes", Value: int(m.votes.Load())}}}
}

func (m *marathon) verify(ctx context.Context, c *client.Client) error {
	var standings pb.RoomStandings
	payments, err := loadtest.Payments(ctx, c)
	err = errors.Join(err, m.run.Call(ctx, c, time.Now(), &pb.GetRoomStandings{Room: m.event.Room}, &standings))
	points := func(period pb.TurboPeriod) uint32 {
		var ladder pb.Leaderboard
		err = errors.Join(err, m.run.Call(ctx, c, time.Now(), &pb.GetTurboLadder{Period: period}, &ladder))
		return ladder.Own.GetScore()
	}
	thisWeek, lastWeek, ever := points(pb.TurboPeriod_TURBO_PERIOD_THIS_WEEK), points(pb.TurboPeriod_TURBO_PERIOD_LAST_WEEK), points(pb.TurboPeriod_TURBO_PERIOD_ALL_TIME)
	entries := slices.DeleteFunc(payments, func(p *pb.TokenChange) bool { return p.Earned+p.Bought != -int64(m.event.Entry) })
	switch scored := standings.Own.GetPoints(); {
	case err != nil:
		return err
	case !standings.Final || scored == 0:
		return fmt.Errorf("the room is not over, or has lost a matched vote: %v", &standings)
	case thisWeek != 0 || lastWeek != scored || ever != scored:
		return fmt.Errorf("%d points became %d this week, %d last week and %d in all", scored, thisWeek, lastWeek, ever)
	case len(entries) != 1:
		return fmt.Errorf("the entry was paid %d times", len(entries))
	}
	return nil
}
