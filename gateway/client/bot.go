package client

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

const (
	defaultMaxGames = 8
	// startTime is how long an accepted game keeps its place, until the account lists it.
	startTime = 10 * time.Second
)

// ErrNotBot is Bot.Run's refusal of a guest, or of a person's account.
var ErrNotBot = errors.New("client: only a bot account may have a program play for it; send BecomeBot with a new account's API token")

// Bot plays for a bot account.
type Bot struct {
	// Move chooses each move. Games that run together call it concurrently. If
	// it fails, or its move is illegal, the bot resigns that game.
	Move MoveFunc
	// Accept says which challenges and rematches to take. The default is all.
	Accept func(*rookeryv1.Setup) bool
	// MaxGames is the number of games at which it declines more. The default is
	// 8. A socket may watch 32 streams, of which the bot itself needs two.
	MaxGames int
	// Log is told of each game. The default is slog.Default().
	Log *slog.Logger
}

// Run answers challenges and plays all the account's games, those that began
// before it did too. It returns only when ctx or the client ends.
func (b Bot) Run(ctx context.Context, c *Client) error {
	ctx, fail := context.WithCancelCause(ctx)
	r := &botRun{Bot: b, client: c, playing: map[string]bool{}, starting: map[string]time.Time{}}
	r.MaxGames, r.Log = cmp.Or(b.MaxGames, defaultMaxGames), cmp.Or(b.Log, slog.Default())
	defer r.work.Wait()
	defer fail(nil)

	online := false
	for me, err := range follow(ctx, c, "player/"+c.Player(), latest[*rookeryv1.Me]) {
		if err != nil {
			return causeOf(ctx, err)
		}
		if !me.Profile.GetBot() {
			return ErrNotBot
		}
		r.playAll(ctx, me.Running)
		r.answerRematches(ctx, me.Engagements)
		// Challenges wait until the running games have been counted.
		if !online {
			online = true
			r.Log.Info("waiting for challenges", "bot", me.Profile.Nickname)
			r.work.Go(func() { fail(r.answerChallenges(ctx)) })
		}
	}
	panic("unreachable")
}

// botRun is the state of one Bot.Run.
type botRun struct {
	Bot
	client *Client
	work   sync.WaitGroup
	// rematches are the offers that stand and have been answered, by stream.
	rematches map[string]uint32

	mu sync.Mutex
	// playing has the tables that the account lists, and false once their games are over.
	playing map[string]bool
	// starting has when each game was accepted that it does not list yet.
	starting map[string]time.Time
}

// playAll takes its games from the account's list. The seeker's table would not
// do, since that stays set after its game has ended.
func (r *botRun) playAll(ctx context.Context, running []*rookeryv1.PlayedGame) {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.playing, func(id string, live bool) bool {
		return !live && !slices.ContainsFunc(running, func(g *rookeryv1.PlayedGame) bool { return g.Table == id })
	})
	for _, game := range running {
		if _, known := r.playing[game.Table]; !known {
			r.playing[game.Table] = true
			delete(r.starting, game.Table)
			r.work.Go(func() { r.play(ctx, game) })
		}
	}
}

func (r *botRun) play(ctx context.Context, game *rookeryv1.PlayedGame) {
	log := r.Log.With("table", game.Table)
	log.Info("playing", "variant", game.Setup.GetVariant())
	table, err := Play(ctx, r.client, game.Table, r.Move)
	switch {
	case err == nil:
		state := table.State
		log.Info("game over", "reason", cmp.Or(state.Result.GetReason(), "cancelled"), "winners", state.Result.GetWinners())
	case ctx.Err() != nil:
	case errors.Is(err, ErrMove):
		log.Error("resigning", "error", err)
		r.send(ctx, &rookeryv1.Resign{Table: game.Table})
	default:
		log.Error("cannot follow the game", "error", err)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.playing[game.Table] = false
	if err != nil && !errors.Is(err, ErrMove) {
		delete(r.playing, game.Table) // The account's next update tries it again.
	}
}

// takes reports whether to accept a game. If so, it keeps a place under its table's id.
func (r *botRun) takes(table string, setup *rookeryv1.Setup) bool {
	if r.Accept != nil && !r.Accept(setup) {
		return false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.starting, func(_ string, at time.Time) bool { return time.Since(at) > startTime })
	games := len(r.starting)
	for _, live := range r.playing {
		if live {
			games++
		}
	}
	if games < r.MaxGames && table != "" {
		r.starting[table] = time.Now()
	}
	return games < r.MaxGames
}

// answerChallenges watches the seeker, which also shows the bot as online.
func (r *botRun) answerChallenges(ctx context.Context) error {
	var seen []*rookeryv1.Invitation
	for seeker, err := range follow(ctx, r.client, "seeker/"+r.client.Player(), latest[*rookeryv1.Seeker]) {
		if err != nil {
			return err
		}
		for _, invitation := range seeker.Received {
			if !slices.ContainsFunc(seen, func(old *rookeryv1.Invitation) bool { return old.Id == invitation.Id }) {
				r.send(ctx, &rookeryv1.AnswerChallenge{Id: invitation.Id, Accept: r.takes(invitation.Id, invitation.Challenge.GetSetup())})
			}
		}
		seen = seeker.Received
	}
	panic("unreachable")
}

func (r *botRun) answerRematches(ctx context.Context, engagements []*rookeryv1.Engagement) {
	seen := r.rematches
	r.rematches = map[string]uint32{}
	for _, e := range engagements {
		offer := e.GetRematch()
		if !offer.GetAwaited() {
			continue
		}
		if r.rematches[e.Stream] = offer.Offer; seen[e.Stream] != offer.Offer {
			// A rematch's table has no id yet, so no place is kept for it.
			r.send(ctx, &rookeryv1.AnswerOffer{Table: strings.TrimPrefix(e.Stream, "table/"), Offer: offer.Offer, Accept: r.takes("", offer.Setup)})
		}
	}
}

// send makes a request whose refusal is no reason to stop, such as an answer to a challenge that was just withdrawn.
func (r *botRun) send(ctx context.Context, request proto.Message) {
	if err := r.client.Call(ctx, request, nil); err != nil && ctx.Err() == nil {
		r.Log.Warn("a request failed", "request", proto.MessageName(request).Name(), "error", err)
	}
}
