package player

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/conduct"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/player/internal/scorebook"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// Seekers, tables and tournaments keep a copy of a player's blocks and chat
// setting. This file mails them each change, so that it arrives, and in order,
// whatever becomes of the gateway.

// recentGames is how many cancelled games are remembered, and how many finished
// ones are told of a change in the chat setting.
const recentGames = 8

// onceDelivered is the result of a request that may mail the player's standing.
func onceDelivered(t *machine.Turn) proto.Message {
	if t.Version() < conduct.MailVersion {
		return nil
	}
	return &nodev1.AwaitDelivery{LetterType: string(proto.MessageName(&nodev1.Standing{}))}
}

// mailBlock tells every table that the player is known to have shared with the other.
func (p *player) mailBlock(t *machine.Turn, other string) {
	p.mailStanding(t, scorebook.Recent, func(seat *pb.Seat) bool { return seat.Player == other })
}

func (p *player) mailChatSetting(t *machine.Turn) { p.mailStanding(t, recentGames, p.isAnother) }

func (p *player) isAnother(seat *pb.Seat) bool { return seat.Player != "" && seat.Player != p.id }

// mailStanding writes to the places where the player may meet anyone, and to the
// games that have a seat of concern. People still chat at a game that is over, so
// the last few of those count too.
func (p *player) mailStanding(t *machine.Turn, finished int, concerns func(*pb.Seat) bool) {
	if t.Version() < conduct.MailVersion {
		return
	}
	standing := p.standing(t.Now)
	t.Send(address.Seeker(p.id), standing)
	for _, prompt := range p.Prompts {
		if event := prompt.Tournament; event != nil {
			t.Send(address.Tournament(event.Tournament), standing)
		}
	}
	for _, e := range p.Engagements {
		if e.GetWaiting() != nil {
			t.Send(placeOf(e), standing)
		}
	}
	saved := listSavedGames(t).Games
	for _, game := range slices.Concat(p.Running, cancelledGames(t), saved[:min(len(saved), finished)]) {
		if slices.ContainsFunc(game.Seats, concerns) {
			t.Send(address.Table(game.Table), p.standingAt(t, game))
		}
	}
}

// standingAt lists only the blocks that matter at a game, to keep its letter small.
func (p *player) standingAt(t *machine.Turn, game *pb.PlayedGame) *nodev1.Standing {
	standing := p.standing(t.Now)
	standing.Blocked = slices.DeleteFunc(slices.Clone(p.Blocked), func(other string) bool {
		return !slices.ContainsFunc(game.Seats, func(seat *pb.Seat) bool { return seat.Player == other })
	})
	return standing
}

// confirmStanding writes to a game that has just begun, if the player does not
// want to hear someone there. The table's copy may be from before that change.
func (p *player) confirmStanding(t *machine.Turn, game *pb.PlayedGame) {
	unwanted := func(seat *pb.Seat) bool {
		chatOff := p.Settings != nil && p.Settings.QuickChat != nil && !*p.Settings.QuickChat
		return p.isAnother(seat) && (chatOff || p.blocks(seat.Player))
	}
	if t.Version() >= conduct.MailVersion && slices.ContainsFunc(game.Seats, unwanted) {
		t.Send(address.Table(game.Table), p.standingAt(t, game))
	}
}

// noteCancelled remembers who sat at a game that is not saved, since it had no result.
func (p *player) noteCancelled(t *machine.Turn, game *pb.PlayedGame) {
	if slices.ContainsFunc(game.GetSeats(), p.isAnother) {
		games := slices.Insert(cancelledGames(t), 0, &pb.PlayedGame{Table: game.Table, Seats: game.Seats})
		t.Put(cancelledRow, &pb.SavedGameList{Games: games[:min(len(games), recentGames)]})
	}
}

func cancelledGames(t *machine.Turn) []*pb.PlayedGame {
	list := &pb.SavedGameList{}
	t.Get(cancelledRow, list)
	return list.Games
}
