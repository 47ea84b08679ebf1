package tournament

import (
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/internal/conduct"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/table"
	"example.com/rookery/actors/tournament/internal/stored"
	"example.com/rookery/actors/tournament/internal/swiss"
	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// standingRow is the key of what a player's tables need to know of them.
func standingRow(player string) string { return "s/" + player }

func standingOf(t *machine.Turn, player string) *nodev1.Standing {
	standing := &nodev1.Standing{}
	t.Get(standingRow(player), standing)
	return standing
}

// mind follows a change in an entrant's settings or blocks, for their games to come.
func mind(t *machine.Turn, changed *nodev1.Standing) {
	if kept := standingOf(t, changed.Player); kept.Player != "" {
		kept.QuickChat, kept.Blocked = changed.QuickChat, changed.Blocked
		t.Put(standingRow(kept.Player), kept)
	}
}

func mayPlay(who *nodev1.Vouched) error {
	if err := conduct.MayEnter(who); err != nil || who.Standing.GetAccount() {
		return err
	}
	return pb.Code_CODE_ACCOUNT_NEEDED.Errorf("tournaments are for accounts; a guest may watch")
}

// quote checks a request to enter, and prices it.
func (ev *event) quote(t *machine.Turn, request *anypb.Any, standing *nodev1.Standing) (who *nodev1.Vouched, price int64, err error) {
	who = &nodev1.Vouched{}
	if err := request.UnmarshalTo(who); err != nil {
		return nil, 0, err
	}
	who.Standing = standing
	known, limit := ev.entrant(standing.GetPlayer()), swiss.MaxPlayers
	if ev.format() == arenaFormat {
		limit = arenaLimit
	}
	if known == nil || !known.Paired {
		price = ev.fee()
	}
	switch err = mayPlay(who); {
	case err != nil:
	case ev.over():
		err = errOver
	case known != nil && !known.Withdrawn:
		err = pb.Code_CODE_ALREADY_ENTERED.Errorf("you are in this tournament already")
	case ev.Phase == running && (ev.format() != arenaFormat || t.Now.Wall.UnixMilli() >= ev.deadlineMs()):
		err = pb.Code_CODE_ENTRY_CLOSED.Errorf("entries have closed, but you may watch")
	case known == nil && len(ev.Entrants) >= limit:
		err = pb.Code_CODE_FULL.Errorf("this tournament takes %d players, but you may watch", limit)
	case price > 0 && standing.RatedGames < uint64(ev.terms().RatedGames):
		err = pb.Code_CODE_TOO_FEW_RATED_GAMES.Errorf("paid entry needs %d rated games, and you have %d", ev.terms().RatedGames, standing.RatedGames)
	}
	return who, price, err
}

func (ev *event) fee() int64 {
	if ev.Free {
		return 0
	}
	return ev.terms().Fee
}

func (ev *event) enter(t *machine.Turn, entry *mail.Entry) error {
	who, price, err := ev.quote(t, entry.Request, entry.Standing)
	if err != nil {
		return err
	}
	if t.Tokens != price || entry.Bought != 0 {
		return pb.Code_CODE_STALE.Errorf("the fee is now %d earned tokens; ask again", price)
	}
	strength := policy.RatingAt(who.Ratings, table.SpeedOf(ev.terms().Setup.Time))
	ev.admit(t, &stored.Entrant{Player: t.From.Name, Rating: strength.GetValue(), Fee: price}, entry.Standing)
	t.Send(t.From, &mail.Entered{Number: entry.Number, Result: sure(anypb.New(ev.participation(t.From.Name)))})
	if ev.Charter.Queue && len(ev.Entrants) == int(ev.terms().Size) {
		ev.deal(t)
	}
	return nil
}

func (ev *event) admit(t *machine.Turn, e *stored.Entrant, standing *nodev1.Standing) {
	t.Emit(e)
	t.Put(standingRow(e.Player), standing)
	ev.showPrompt(t, e.Player)
	ev.tell(t, e.Player)
}

// deal sends a full queue off to a knockout of its own. That shows its own
// prompts, so that nobody is sent to an event that is not there. The queue's are
// withdrawn from here, since only one sender's letters keep their order.
func (ev *event) deal(t *machine.Turn) {
	letter := &stored.Found{Charter: &stored.Charter{Terms: ev.terms(), StartsMs: t.Now.Wall.UnixMilli()}, Entrants: ev.Entrants}
	for _, e := range ev.Entrants {
		letter.Standings = append(letter.Standings, standingOf(t, e.Player))
		t.Delete(standingRow(e.Player))
		t.Send(playerID(e.Player), &mail.WithdrawPrompt{Key: t.Self().String()})
	}
	t.Pay(eventID(t.NewName()), ev.Escrow, letter)
	t.Emit(&stored.Dealt{})
	for _, e := range letter.Entrants {
		ev.tell(t, e.Player)
	}
}

// caller returns the number of a caller who is still in the event.
func (ev *event) caller(t *machine.Turn) (uint32, error) {
	switch e := ev.entrant(t.Player()); {
	case ev.over():
		return 0, errOver
	case e == nil || e.Withdrawn:
		return 0, pb.Code_CODE_NOT_JOINED.Errorf("you are not in this tournament")
	}
	return ev.numbers[t.Player()], nil
}

func (ev *event) leave(t *machine.Turn) (proto.Message, error) {
	number, err := ev.caller(t)
	if err != nil {
		return nil, err
	}
	ev.withdraw(t, &stored.Withdrew{Player: number})
	return ev.participation(t.Player()), nil
}

// expel takes out an account that was closed or deleted.
func (ev *event) expel(t *machine.Turn, player string) {
	switch e := ev.entrant(player); {
	case e == nil || ev.over():
	case e.Withdrawn:
		t.Emit(&stored.Withdrew{Player: ev.numbers[player], Gone: true})
	default:
		ev.withdraw(t, &stored.Withdrew{Player: ev.numbers[player], Gone: true})
	}
}

func (ev *event) withdraw(t *machine.Turn, withdrew *stored.Withdrew) {
	e := ev.Entrants[withdrew.Player]
	pay(t, e.Player, refundable(e), pb.TokenReason_TOKEN_REASON_REFUND)
	if !e.Paired {
		t.Delete(standingRow(e.Player))
	}
	t.Emit(withdrew)
	t.Send(playerID(e.Player), &mail.WithdrawPrompt{Key: t.Self().String(), StillRanked: e.Paired && !e.Gone})
	ev.tell(t, e.Player)
	if ev.format() == sitAndGo && ev.Phase == running {
		ev.forfeit(t, e)
	}
}

func refundable(e *stored.Entrant) int64 {
	if e.Paired {
		return 0
	}
	return e.Fee
}

// turnAway refunds whoever has waited longest in a queue.
func (ev *event) turnAway(t *machine.Turn) {
	e := ev.Entrants[0]
	t.Send(playerID(e.Player), &mail.Notify{Notification: &pb.Notification{
		Kind: pb.NotificationKind_NOTIFICATION_KIND_TOURNAMENT_CANCELLED, Tournament: ev.name, TournamentName: ev.terms().Name, Amount: e.Fee,
	}})
	ev.withdraw(t, &stored.Withdrew{Player: 0})
}

func (ev *event) pause(t *machine.Turn, paused bool) (proto.Message, error) {
	number, err := ev.caller(t)
	switch {
	case err != nil:
		return nil, err
	case ev.format() != arenaFormat:
		return nil, notOffered.Errorf("only an Arena can be paused")
	}
	t.Emit(&stored.Paused{Player: number, Paused: paused})
	ev.tell(t, t.Player())
	return ev.participation(t.Player()), nil
}
