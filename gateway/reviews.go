package gateway

import (
	"cmp"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"
	"google.golang.org/protobuf/proto"

	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// analyse takes the requests that give an engine's opinion, which must not reach
// a player who could use it against somebody.
func (c *call) analyse(request proto.Message) (proto.Message, error) {
	if err := c.refuseInLiveGame(); err != nil {
		return nil, err
	}
	switch r := request.(type) {
	case *rookeryv1.StartReview:
		return c.startReview(r)
	case *rookeryv1.Evaluate:
		return c.evaluate(r)
	}
	return c.read(nodev1.ReviewKind, c.caller.Player, request)
}

func (c *call) refuseInLiveGame() error {
	me, err := as[*rookeryv1.Me](c.read(nodev1.PlayerKind, c.caller.Player, &rookeryv1.GetMe{}))
	if err != nil {
		return err
	}
	another := func(seat *rookeryv1.Seat) bool { return seat.Player != "" && seat.Player != c.caller.Player }
	for _, game := range me.Running {
		if game.Setup.GetTime().GetDays() != 0 || !slices.ContainsFunc(game.Seats, another) {
			continue
		}
		// The table is asked, since its letter could come later than a player who has just seen the end.
		_, err := c.read(tableKind, game.Table, &nodev1.ConfirmInPlay{})
		if code := rookeryv1.CodeOf(err); code != rookeryv1.Code_CODE_FINISHED && code != rookeryv1.Code_CODE_NOT_FOUND {
			return cmp.Or[error](err, rookeryv1.Code_CODE_PLAYING_LIVE.Errorf("finish your game at table %s first", game.Table))
		}
	}
	return nil
}

// refuseInTurboEvent asks every event in play, since only a room knows who has joined it.
func (c *call) refuseInTurboEvent() error {
	list, err := as[*rookeryv1.TurboEvents](c.read(nodev1.TurboScheduleKind, nodev1.Sole, &rookeryv1.ListTurboEvents{}))
	if err != nil {
		return err
	}
	var rooms errgroup.Group
	for _, event := range list.Events {
		if event.StartsMs > time.Now().UnixMilli() {
			continue
		}
		rooms.Go(func() error {
			_, err := c.read(roomKind, event.Room, &nodev1.ConfirmNotVoting{})
			if rookeryv1.CodeOf(err) == rookeryv1.Code_CODE_NOT_FOUND {
				return nil
			}
			return err
		})
	}
	return rooms.Wait()
}

// getGame prefers the caller's own copy, which outlasts the table.
func (c *call) getGame(id string) (*rookeryv1.SavedGame, error) {
	game, err := as[*rookeryv1.SavedGame](c.read(nodev1.PlayerKind, c.caller.Player, &rookeryv1.GetSavedGame{Id: id}))
	if rookeryv1.CodeOf(err) == rookeryv1.Code_CODE_NOT_FOUND {
		game, err = as[*rookeryv1.SavedGame](c.read(tableKind, id, &rookeryv1.GetGame{}))
	}
	if err != nil {
		return nil, err
	}
	game.Pgn = ""
	return game, nil
}

func (c *call) startReview(r *rookeryv1.StartReview) (_ proto.Message, err error) {
	var game proto.Message
	switch source := r.Source.(type) {
	case *rookeryv1.StartReview_Played:
		game, err = c.getGame(source.Played)
	case *rookeryv1.StartReview_Imported:
		game = source.Imported
	default:
		err = rookeryv1.Code_CODE_INVALID.Errorf("give either a game that was played or an imported one")
	}
	if err != nil {
		return nil, err
	}
	return c.askAnalyst(c.socket.address.reviews, "reviews", game)
}

func (c *call) evaluate(r *rookeryv1.Evaluate) (proto.Message, error) {
	if _, err := c.askAnalyst(c.socket.address.evaluations, "evaluations", r); err != nil {
		return nil, err
	}
	return c.read(nodev1.ReviewKind, c.caller.Player, &nodev1.AwaitEvaluation{Question: r})
}

// askAnalyst charges the caller's address for work once it has been taken on, so
// that waiting for a busy node costs nothing. What slips in together is a debt.
func (c *call) askAnalyst(allowance *rate.Limiter, what string, work proto.Message) (proto.Message, error) {
	if allowance.Tokens() < 1 {
		return nil, rookeryv1.Code_CODE_RATE_LIMITED.Errorf("an address may ask for %d %s an hour", allowance.Burst(), what)
	}
	if err := c.refuseInTurboEvent(); err != nil {
		return nil, err
	}
	reply, err := c.ask(nodev1.ReviewKind, c.caller.Player, work)
	if err == nil {
		allowance.ReserveN(time.Now(), 1)
	}
	return reply, err
}
