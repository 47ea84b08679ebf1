package gateway

import (
	"cmp"

	"google.golang.org/protobuf/proto"

	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// The kinds of actor that more than one file speaks to.
const (
	roomKind  = nodev1.RoomKind
	tableKind = "table"
)

// route takes a request to the actors that decide it.
func (c *call) route(request proto.Message) (proto.Message, error) {
	if startsFreePlay(request) {
		if err := c.socket.gateway.needSpace(); err != nil {
			return nil, err
		}
	}
	switch r := request.(type) {
	case *rookeryv1.CreateRoom, *rookeryv1.PracticeTurbo:
		return c.create(roomKind, request)
	case *rookeryv1.JoinRoom:
		return c.joinRoom(r)
	case *rookeryv1.TopUp:
		return c.enter(roomKind, r.Room, request)
	case *rookeryv1.ListTurboEvents:
		return c.read(nodev1.TurboScheduleKind, nodev1.Sole, request)
	case *rookeryv1.GetTurboLadder:
		return c.turboLadder(r)
	case interface{ GetRoom() string }:
		return c.ask(roomKind, r.GetRoom(), request)
	case *rookeryv1.ListTournaments:
		return c.read(nodev1.AgendaKind, nodev1.Sole, request)
	case *rookeryv1.CreateTournament:
		return c.createTournament(r)
	case interface{ GetTournament() string }:
		return c.routeTournament(r.GetTournament(), request)
	case *rookeryv1.CreateTable:
		return c.createTable(r)
	case *rookeryv1.JoinTable:
		return c.joinTable(r)
	case *rookeryv1.FindTable:
		return c.findTable(r.Code)
	case *rookeryv1.QuickTable:
		return c.quickTable(r)
	case *rookeryv1.MakeOffer:
		return c.makeOffer(r)
	case *rookeryv1.AnswerOffer:
		return c.askVouched(tableKind, r.Table, request)
	case *rookeryv1.Seek:
		return c.seek(r)
	case *rookeryv1.Challenge:
		return c.challenge(r)
	case *rookeryv1.AnswerChallenge:
		return c.askVouched(nodev1.SeekerKind, c.caller.Player, request)
	case *rookeryv1.CancelSeek, *rookeryv1.CancelChallenge:
		return c.ask(nodev1.SeekerKind, c.caller.Player, request)
	case *rookeryv1.Block, *rookeryv1.Unblock, *rookeryv1.ChangeSettings:
		return c.spread(request)
	case *rookeryv1.ListOnline:
		return c.listOnline(r)
	case *rookeryv1.PlayComputer:
		return c.playComputer(r)
	case *rookeryv1.ListComputerRooms:
		return c.read(nodev1.RulesKind, nodev1.Sole, request)
	case *rookeryv1.GetRatings:
		return c.ratingsOf(cmp.Or(r.Player, c.caller.Player))
	case *rookeryv1.GetRatingHistory:
		return c.read(nodev1.RatingKind, c.caller.Player, request)
	case *rookeryv1.GetLeaderboard:
		return c.leaderboard(r)
	case *rookeryv1.ListTables:
		return c.listTables(r)
	case *rookeryv1.GetPgn:
		return c.tablePgn(r)
	case *rookeryv1.Replay:
		return c.replay(r)
	case *rookeryv1.NextPuzzle:
		return c.nextPuzzle(r)
	case *rookeryv1.PlayPuzzle:
		return c.playPuzzle(r)
	case *rookeryv1.GetPuzzleProgress:
		return c.read(nodev1.PlayerKind, c.caller.Player, request)
	case *rookeryv1.GetGame:
		return c.getGame(r.Id)
	case *rookeryv1.ReadPgn:
		return c.readPgn(r)
	case *rookeryv1.ListReviews:
		return c.read(nodev1.ReviewKind, c.caller.Player, request)
	case *rookeryv1.StartReview, *rookeryv1.GetReview, *rookeryv1.Evaluate:
		return c.analyse(request)
	case interface{ GetTable() string }:
		return c.ask(tableKind, r.GetTable(), request)
	}
	return c.routePlayer(request)
}

// create gives a command to a new actor.
func (c *call) create(kind string, command proto.Message) (proto.Message, error) {
	if err := c.mayCreate(); err != nil {
		return nil, err
	}
	return c.ask(kind, c.newName(), command)
}
