// Package rating is the actor that holds one account's ratings: a CSR for each
// speed, the practice rating, their histories, and the record in Turbo Live.
// Tables and rooms send it results, and it keeps the leaderboards up to date.
package rating

import (
	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/engagement"
	"example.com/rookery/actors/internal/glicko"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/rating/internal/stored"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

var speeds = []pb.Speed{
	pb.Speed_SPEED_BULLET, pb.Speed_SPEED_BLITZ, pb.Speed_SPEED_RAPID, pb.Speed_SPEED_CLASSICAL, pb.Speed_SPEED_CORRESPONDENCE,
}

// practice names the track of the practice rating. Those of the CSR are named
// by their speeds.
const practice = "practice"

// Kind describes ratings to the host.
func Kind(config Config) machine.Kind {
	config = config.filled()
	scale := &scale{System: config.system(), idlePeriod: config.IdlePeriod}
	return machine.Kind{Name: address.RatingKind, Event: &stored.Event{}, Open: func(player string, snapshot []byte) (machine.Machine, error) {
		c := &card{player: player, scale: scale, State: &stored.State{}}
		err := proto.Unmarshal(snapshot, c.State)
		if c.Tracks == nil {
			c.Tracks = map[string]*stored.Track{}
		}
		if c.Fate == nil {
			c.Fate = &stored.Fate{}
		}
		return c, err
	}}
}

// card is a player's ratings.
type card struct {
	player string
	scale  *scale
	*stored.State
}

func (c *card) Snapshot() proto.Message { return c.State }

func (c *card) Apply(event proto.Message, _ machine.Moment) proto.Message {
	switch e := event.(type) {
	case *stored.Tracked:
		c.Tracks[e.Name] = e.Track
	case *stored.Turbo:
		c.Turbo = e
	case *stored.Fate:
		if c.Fate = e; e.Deleted {
			clear(c.Tracks)
			c.Turbo = nil
		}
	}
	return nil
}

func (c *card) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	switch command := command.(type) {
	case *pb.GetRatings:
		return c.show(t), nil
	case *pb.GetRatingHistory:
		return c.history(t, command)
	case *mail.GetStrength:
		t.Send(t.From, c.strength(address.SpeedName(command.Speed), t.Now.Wall))
	case *mail.RateGame:
		c.rateGame(t, command)
	case *mail.RatePractice:
		c.ratePractice(t, command)
	case *mail.TurboResult:
		c.recordTurbo(t, command)
	case *mail.RefundRating:
		c.refund(t, t.From.Name)
	case *mail.AccountClosed:
		c.close(t, command.NoRefunds)
	case *mail.AccountReopened:
		c.reopen(t)
	case *mail.StopRefunds:
		stopRefunds(t, t.From.Name)
	case *mail.AccountDeleted:
		c.delete(t)
	case *mail.AccountOpened, *nodev1.Bounce:
		// A new account needs no record, and a table that has gone no answer.
	default:
		return nil, machine.ErrUnknown
	}
	return nil, nil
}

func (c *card) show(t *machine.Turn) *pb.Ratings {
	ratings := &pb.Ratings{Turbo: c.turboRecord(t.Now.Wall)}
	for _, speed := range speeds {
		rating := c.describe(address.SpeedName(speed), t.Now.Wall)
		rating.Speed = speed
		ratings.Speeds = append(ratings.Speeds, rating)
		ratings.RatedGames += rating.Games
	}
	if t.Player() == c.player {
		ratings.Practice = c.describe(practice, t.Now.Wall)
	}
	return ratings
}

func (c *card) rateGame(t *machine.Turn, game *mail.RateGame) {
	change := c.play(t, address.SpeedName(game.Speed), game.Opponent, game.Strength, game.Score)
	t.Send(t.From, &mail.GameRated{Change: change})
	if !c.Fate.Deleted {
		c.rank(t, game.Speed)
		c.meet(t, game, change)
	}
	if cheated(c.Fate) {
		// The game was still going when the others were told.
		t.Send(cardOf(game.Opponent), &mail.RefundRating{})
	}
}

func (c *card) ratePractice(t *machine.Turn, game *mail.RatePractice) {
	rated := &mail.PracticeRated{Before: c.strength(practice, t.Now.Wall)}
	rated.Change = c.play(t, practice, "", game.Strength, game.Score)
	if t.Version() >= engagement.Version {
		t.Send(t.From, rated)
	}
}

func cardOf(player string) actor.ID { return address.Rating(player) }

// rank brings a leaderboard up to date.
func (c *card) rank(t *machine.Turn, speed pb.Speed) {
	name := address.SpeedName(speed)
	track := c.Tracks[name]
	if track == nil {
		return
	}
	ranked := !c.Fate.Closed && t.Now.Wall.Before(c.scale.lapses(track))
	switch {
	case ranked:
		t.Send(ladderOf(speed), &mail.Rank{Player: c.player, Score: new(uint32(points(track.Value)))})
	case track.Ranked:
		t.Send(ladderOf(speed), &mail.Rank{Player: c.player})
	}
	if ranked != track.Ranked {
		track = proto.CloneOf(track)
		track.Ranked = ranked
		t.Emit(&stored.Tracked{Name: name, Track: track})
	}
}

func ladderOf(speed pb.Speed) actor.ID {
	return address.Ladder(address.SpeedLadder(speed))
}

func estimate(track *stored.Track) glicko.Rating {
	return glicko.Rating{Value: track.Value, Deviation: track.Deviation, Volatility: track.Volatility}
}

func (c *card) Alarm() (alarm machine.Alarm) {
	if c.Fate.Refunding || c.Fate.Erasing {
		return machine.Alarm{Shard: 1}
	}
	for _, track := range c.Tracks {
		if track.Ranked && (alarm.Wall.IsZero() || c.scale.lapses(track).Before(alarm.Wall)) {
			alarm.Wall = c.scale.lapses(track)
		}
	}
	return alarm
}

func (c *card) Ring(t *machine.Turn) {
	switch {
	case c.Fate.Refunding:
		c.tellRivals(t)
	case c.Fate.Erasing:
		c.erase(t)
	default:
		c.rankAll(t)
	}
}

func (c *card) rankAll(t *machine.Turn) {
	for _, speed := range speeds {
		c.rank(t, speed)
	}
}
