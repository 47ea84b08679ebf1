package device

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	pb "example.com/rookery/protos/rookery/v1"
)

// earned is what some XP is worth to the owner.
func (o Owner) earned(xp uint32) uint32 {
	if o.Nickname != "" {
		return 0
	}
	return xp
}

// named puts the owner's name in place of their id, in a table's PGN.
func (o Owner) named(pgn string) string {
	return strings.ReplaceAll(pgn, `"`+o.Player+`"`, `"`+policy.ExportedName(&pb.Profile{Nickname: o.Nickname})+`"`)
}

func (d *Device) listRooms(r *pb.ListComputerRooms) (proto.Message, error) {
	list, err := as[*pb.ComputerRooms](d.ask(address.Rules(0), r))
	if err != nil {
		return nil, err
	}
	list.ShortestClockMs = 0
	for _, room := range list.Rooms {
		room.Entry, room.Prize, room.Xp = 0, 0, d.owner.earned(room.Xp)
	}
	return list, nil
}

func (d *Device) playComputer(r *pb.PlayComputer) (proto.Message, error) {
	return d.enter(address.Table(newName()), r)
}

// createTable refuses a table that somebody else would have to join.
func (d *Device) createTable(r *pb.CreateTable) (proto.Message, error) {
	if r.Code || len(r.Seats) < 2 || slices.ContainsFunc(r.Seats, func(s *pb.Sitter) bool { return !s.Me && s.Computer == nil }) {
		return nil, errNeedsServer
	}
	return d.askVouched(address.Table(newName()), r)
}

func (d *Device) tablePgn(r *pb.GetPgn) (proto.Message, error) {
	pgn, err := as[*pb.Pgn](d.ask(address.Table(r.Table), r))
	if err != nil {
		return nil, err
	}
	return &pb.Pgn{Text: d.owner.named(pgn.Text)}, nil
}

func (d *Device) listSavedGames() (proto.Message, error) {
	list, err := as[*pb.SavedGameList](d.ask(address.Player(d.owner.Player), &pb.ListSavedGames{}))
	for _, game := range list.GetGames() {
		game.Xp = d.owner.earned(game.Xp)
	}
	return list, err
}

func (d *Device) savedGame(id string) (*pb.SavedGame, error) {
	saved, err := as[*pb.SavedGame](d.ask(address.Player(d.owner.Player), &pb.GetSavedGame{Id: id}))
	if err != nil {
		return nil, err
	}
	saved.Game.Xp, saved.Pgn = d.owner.earned(saved.Game.Xp), d.owner.named(saved.Pgn)
	return saved, nil
}

// game prefers the owner's copy, which outlasts the table.
func (d *Device) game(id string) (*pb.SavedGame, error) {
	game, err := d.savedGame(id)
	if pb.CodeOf(err) == pb.Code_CODE_NOT_FOUND {
		game, err = as[*pb.SavedGame](d.ask(address.Table(id), &pb.GetGame{}))
	}
	if err != nil {
		return nil, err
	}
	game.Pgn = ""
	return game, nil
}
