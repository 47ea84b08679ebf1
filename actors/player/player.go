// Package player is one guest or account: its nickname, sign-ins, settings,
// wallet and games. Nothing is stored of a guest until there is something to
// keep, and a guest who signs up stays the same actor.
package player

import (
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/player/internal/stored"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const day = 24 * time.Hour

const (
	invalid      = pb.Code_CODE_INVALID
	forbidden    = pb.Code_CODE_FORBIDDEN
	notFound     = pb.Code_CODE_NOT_FOUND
	limitReached = pb.Code_CODE_LIMIT_REACHED
	locked       = pb.Code_CODE_LOCKED
)

// The prefixes of a player's rows. Package scorebook has those that begin with g, h and i.
const (
	cancelledRow     = "a"
	correctionRows   = "c/"
	notificationRows = "n/"
	outcomeRows      = "o/"
	purchaseRows     = "p/"
	rankedRows       = "r/"
	sanctionRows     = "s/"
	historyRows      = "t/"
)

func row(prefix string, number uint64) string { return fmt.Sprintf("%s%020d", prefix, number) }

// putNewest writes a numbered row, and drops the one that is now too old.
func putNewest(t *machine.Turn, prefix string, number, kept uint64, value proto.Message) {
	t.Put(row(prefix, number), value)
	if number > kept {
		t.Delete(row(prefix, number-kept))
	}
}

// Kind describes players to the host.
func Kind(config Config) machine.Kind {
	config = config.filled()
	return machine.Kind{Name: address.PlayerKind, Event: &stored.Event{}, Open: func(id string, snapshot []byte) (machine.Machine, error) {
		p := &player{State: &stored.State{}, id: id, config: &config}
		return p, proto.Unmarshal(snapshot, p.State)
	}}
}

type player struct {
	*stored.State
	id     string
	config *Config
}

func (p *player) Snapshot() proto.Message { return p.State }

func (p *player) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	if t.From != (actor.ID{}) {
		return nil, p.readLetter(t, command)
	}
	switch c := command.(type) {
	case *nodev1.GetProfile:
		return p.profile(), nil
	case *nodev1.GetStanding:
		return p.standing(t.Now), nil
	case *nodev1.AddSignIn:
		return &pb.SignIn{Id: c.Id}, p.addSignIn(t, c)
	case *pb.FindPlayer:
		return p.page(t)
	case *pb.ListGames:
		return p.listGames(t, c)
	}
	if t.Caller == nil {
		return p.serveOperator(t, command)
	}
	if err := p.authorize(t); err != nil {
		return nil, err
	}
	if p.Account != nil && movesTokens(command) {
		t.StoreRefusal()
	}
	return p.serveOwner(t, command)
}

// serveOwner has the requests that a guest may make too.
func (p *player) serveOwner(t *machine.Turn, command proto.Message) (proto.Message, error) {
	switch c := command.(type) {
	case *nodev1.CheckSignIn:
		p.noteUse(t)
		return nil, nil
	case *nodev1.CheckApiToken:
		return p.checkAPIToken(t, c.Hash)
	case *nodev1.OpenAccount:
		return p.signUp(t, c)
	case *nodev1.Pay:
		return p.pay(t, c)
	case *nodev1.Await:
		return await(t, c.Number)
	case *pb.GetMe:
		return p.View(t.Now), nil
	case *pb.ChangeSettings:
		return onceDelivered(t), p.changeSettings(t, c.Settings)
	case *pb.SetAvatar:
		return nil, p.setAvatar(t, c.Avatar)
	case *pb.ListSavedGames:
		return listSavedGames(t), nil
	case *pb.GetSavedGame:
		return p.savedGame(t, c.Id)
	case *pb.ListNotifications:
		return &pb.NotificationList{Notifications: p.notifications(t)}, nil
	case *pb.ReadNotifications:
		p.markRead(t, c.Through)
		return nil, nil
	case *pb.Block:
		return onceDelivered(t), p.setBlock(t, c.Player, true)
	case *pb.Unblock:
		return onceDelivered(t), p.setBlock(t, c.Player, false)
	case *pb.ListBlocks:
		return &pb.BlockList{Players: p.Blocked}, nil
	case *pb.GetPuzzleProgress:
		return p.puzzleProgress(), nil
	case *nodev1.PuzzleHand:
		return firstUntried(t, c.Ids), nil
	case *nodev1.NotePuzzle:
		return p.notePuzzle(t, c), nil
	case *pb.ExportData:
		return p.export(t, c.After)
	}
	if p.Account == nil {
		return nil, errGuest
	}
	return p.serveAccount(t, command)
}

var errGuest = pb.Code_CODE_ACCOUNT_NEEDED.Errorf("this is for accounts; sign up first")

func (p *player) serveAccount(t *machine.Turn, command proto.Message) (proto.Message, error) {
	switch c := command.(type) {
	case *nodev1.ReplaceCode:
		t.Emit(&stored.CodeReplaced{CodeHash: c.CodeHash})
		return &nodev1.KeptCode{CodeHash: c.CodeHash}, nil
	case *pb.ListSignIns:
		return &pb.SignInList{SignIns: p.signIns(t)}, nil
	case *pb.RevokeSignIn:
		return nil, p.revoke(t, c.Id)
	case *nodev1.AddApiToken:
		return p.addAPIToken(t, c)
	case *pb.ListApiTokens:
		return &pb.ApiTokenList{ApiTokens: apiTokens(p.Account)}, nil
	case *pb.RevokeApiToken:
		return nil, p.revokeAPIToken(t, c.Id)
	case *nodev1.Vouched:
		if c.Request.MessageIs(&pb.BecomeBot{}) {
			return nil, p.becomeBot(t, c.Ratings)
		}
	case *pb.DeleteAccount:
		p.delete(t)
		return nil, nil
	case *pb.ClaimTokens:
		return p.claim(t)
	case *pb.BuyBoard:
		return p.buyBoard(t, c.Board)
	case *pb.SetSpendingControls:
		return p.setControls(t, c.Controls)
	case *pb.GetTokenHistory:
		return history(t, c), nil
	}
	return nil, machine.ErrUnknown
}

func (p *player) readLetter(t *machine.Turn, letter proto.Message) error {
	if prompt, ok := letter.(*mail.ShowPrompt); ok {
		return p.showPrompt(t, prompt)
	}
	desk{p, t}.leaveIfSuspended(letter)
	if p.gone() && turnAway(t, letter) {
		return nil
	}
	if ask, ok := letter.(*mail.ReportSkeletons); ok {
		p.reportSkeletons(t, ask.Round)
		return nil
	}
	if p.Deleted {
		t.Spend(t.Tokens)
		return nil
	}
	switch l := letter.(type) {
	case *mail.SkeletonsJudged:
		if l.Refusal == nil {
			p.claimKey(t)
		} else {
			p.turnDown(t, l.Refusal)
		}
	case *mail.NameGranted:
		if p.Account == nil {
			p.open(t)
		} else {
			p.takeName(t)
		}
	case *mail.Entered:
		settle(t, l.Number, &stored.Outcome{Result: l.Result})
	case *nodev1.Bounce:
		return p.bounced(t, l)
	case *mail.Credit:
		p.credit(t, l)
	case *mail.GameStarted:
		p.gameStarted(t, l.Game)
	case *mail.GameEnded:
		p.gameEnded(t, l)
	case *mail.GameRevised:
		p.scorebook(t).Revise(l.Saved)
	case *mail.Engage:
		p.engage(t, l.Engagement)
	case *mail.Notify:
		p.notify(t, l.Notification)
	case *mail.WithdrawPrompt:
		p.withdrawPrompt(t, l)
	case *mail.AwardAvatar:
		p.awardAvatar(t, l.Avatar)
	default:
		return machine.ErrUnknown
	}
	p.begin(t)
	return nil
}

// begin starts a guest's time to expiry. The host stores any actor that has had
// a letter, and without this it would be there for ever.
func (p *player) begin(t *machine.Turn) {
	if p.CreatedMs == 0 {
		t.Emit(&stored.Used{})
	}
}

func (p *player) bounced(t *machine.Turn, bounce *nodev1.Bounce) error {
	letter, err := bounce.Letter.UnmarshalNew()
	if err != nil {
		return err
	}
	switch l := letter.(type) {
	case *mail.ClaimName, *mail.ClaimSkeletons:
		p.turnDown(t, bounce.Error)
	case *mail.Entry:
		p.credit(t, &mail.Credit{Bought: l.Bought, Reason: pb.TokenReason_TOKEN_REASON_REFUND})
		settle(t, l.Number, &stored.Outcome{Refusal: bounce.Error})
	}
	return nil
}
