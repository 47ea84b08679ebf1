package rating

import (
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/rating/internal/stored"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

// A cheater's card only says who its opponents were. Each of them knows what it
// lost, and forgets that as it takes it back, so a refund cannot come twice.

const (
	rivalRows = "r/"
	// batch is the rows that one step of a long job takes.
	batch = 64
)

// meet notes a rated game in its opponent's row.
func (c *card) meet(t *machine.Turn, game *mail.RateGame, change int32) {
	rival := &stored.Rival{}
	t.Get(rivalRows+game.Opponent, rival)
	if change < 0 {
		if rival.Lost == nil {
			rival.Lost = map[int32]int32{}
		}
		rival.Lost[int32(game.Speed)] -= change
	}
	t.Put(rivalRows+game.Opponent, rival)
	if rival.Cheated {
		c.refund(t, game.Opponent)
	}
}

// refund gives back what was lost to a cheater.
func (c *card) refund(t *machine.Turn, cheater string) {
	if c.Fate.Deleted {
		return
	}
	rival := &stored.Rival{}
	t.Get(rivalRows+cheater, rival)
	t.Put(rivalRows+cheater, &stored.Rival{Cheated: true})
	for _, speed := range speeds {
		lost, name := rival.Lost[int32(speed)], address.SpeedName(speed)
		if lost == 0 {
			continue
		}
		track := proto.CloneOf(c.Tracks[name])
		track.Value += float64(lost)
		change := c.move(t, name, track, &pb.RatingChange{Cause: pb.RatingCause_RATING_CAUSE_REFUND, Opponent: cheater})
		c.rank(t, speed)
		t.Send(address.Player(c.player), &mail.Notify{Notification: &pb.Notification{
			Kind: pb.NotificationKind_NOTIFICATION_KIND_RATING_REFUND, Speed: speed, Amount: int64(change),
		}})
	}
}

// stopRefunds keeps what was given back, and lets later losses stand.
func stopRefunds(t *machine.Turn, reopened string) {
	if rival := new(stored.Rival); t.Get(rivalRows+reopened, rival) && rival.Cheated {
		rival.Cheated = false
		t.Put(rivalRows+reopened, rival)
	}
}

func cheated(fate *stored.Fate) bool { return fate.Closed && !fate.NoRefunds }

func (c *card) close(t *machine.Turn, noRefunds bool) {
	if cheated(c.Fate) {
		return
	}
	fate := proto.CloneOf(c.Fate)
	if fate.Closed, fate.NoRefunds = true, noRefunds; !noRefunds {
		fate.Refunding, fate.Cursor = true, ""
	}
	t.Emit(fate)
	c.rankAll(t)
	c.leaveTurboLadders(t)
}

func (c *card) reopen(t *machine.Turn) {
	fate := proto.CloneOf(c.Fate)
	if cheated(fate) {
		fate.Refunding, fate.Cursor = true, ""
	}
	fate.Closed, fate.NoRefunds = false, false
	t.Emit(fate)
	c.rankAll(t)
	c.rejoinTurboLadders(t)
}

// tellRivals writes to the next few opponents of an account that cheated, or was reopened after that.
func (c *card) tellRivals(t *machine.Turn) {
	fate, told := proto.CloneOf(c.Fate), 0
	var letter proto.Message = &mail.StopRefunds{}
	if cheated(fate) {
		letter = &mail.RefundRating{}
	}
	for key := range machine.Scan[stored.Rival](t, machine.Span{Prefix: rivalRows, After: fate.Cursor}) {
		t.Send(cardOf(strings.TrimPrefix(key, rivalRows)), letter)
		fate.Cursor = key
		if told++; told == batch {
			break
		}
	}
	if told < batch {
		fate.Refunding, fate.Cursor = false, ""
	}
	t.Emit(fate)
}

// delete forgets all but the fact of it, which keeps a game that ends later
// from starting a new record.
func (c *card) delete(t *machine.Turn) {
	for _, speed := range speeds {
		if c.Tracks[address.SpeedName(speed)].GetRanked() {
			t.Send(ladderOf(speed), &mail.Rank{Player: c.player})
		}
	}
	c.leaveTurboLadders(t)
	fate := proto.CloneOf(c.Fate)
	fate.Deleted, fate.Erasing = true, true
	t.Emit(fate)
}

// erase deletes the next few rows.
func (c *card) erase(t *machine.Turn) {
	erased := 0
	for key := range machine.Scan[emptypb.Empty](t, machine.Span{}) {
		t.Delete(key)
		if erased++; erased == batch {
			return
		}
	}
	t.Emit(&stored.Fate{Closed: c.Fate.Closed, NoRefunds: c.Fate.NoRefunds, Deleted: true})
	t.Compact()
}
