package player

import (
	"cmp"
	"maps"
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/player/internal/stored"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	extraLimit, keyLength, valueLength = 32, 32, 128
	blockLimit                         = 500
)

var (
	languages = []string{"auto", "en", "pl", "fr", "de", "es", "it", "zh"}
	notations = []string{"figurine", "san", "long"}

	defaultSettings = &pb.Settings{
		Language: new("auto"), ShowOnline: new(false), AcceptChallenges: new(false), QuickChat: new(true),
		Board: new(boards[0].name), Coordinates: new(true), HighContrast: new(false), LargerPieces: new(false),
		Notation: new("figurine"), Sound: new(true), Volume: new(uint32(80)), MoveSound: new("indicator"), IntroMusic: new(true),
		FlashMove: new(false), Vibrate: new(false), BlueOrange: new(false), LessMotion: new(false),
		Captions: new(false), SpeakMoves: new(false), FocusMode: new(false),
	}
)

// overlay returns the settings of base, changed by those that are in over.
func overlay(base, over *pb.Settings) *pb.Settings {
	all := &pb.Settings{}
	proto.Merge(all, cmp.Or(base, &pb.Settings{}))
	proto.Merge(all, cmp.Or(over, &pb.Settings{}))
	all.ProtoReflect().SetUnknown(nil)
	maps.DeleteFunc(all.Extra, func(_, value string) bool { return value == "" })
	return all
}

func (p *player) changeSettings(t *machine.Turn, changes *pb.Settings) error {
	chosen := overlay(p.Settings, changes)
	before, after := overlay(defaultSettings, p.Settings), overlay(defaultSettings, chosen)
	if err := p.checkSettings(after); err != nil || proto.Equal(before, after) {
		return err
	}
	t.Emit(&stored.SettingsChanged{Settings: chosen})
	if *before.ShowOnline != *after.ShowOnline || *before.AcceptChallenges != *after.AcceptChallenges {
		p.tellOnline(t)
	}
	if *before.QuickChat != *after.QuickChat {
		p.mailChatSetting(t)
	}
	return nil
}

func (p *player) checkSettings(s *pb.Settings) error {
	for key, value := range s.Extra {
		if key == "" || len(key) > keyLength || len(value) > valueLength {
			return invalid.Errorf("an extra setting has a key of 1 to %d bytes and a value of up to %d, unlike %.40q", keyLength, valueLength, key)
		}
	}
	switch _, err := findBoard(*s.Board); {
	case err != nil:
		return err
	case !slices.Contains(p.boards(), *s.Board):
		return locked.Errorf("the board %s needs a higher level, or to be bought", *s.Board)
	case !slices.Contains(languages, *s.Language):
		return invalid.Errorf("the language must be one of %v", languages)
	case !slices.Contains(notations, *s.Notation):
		return invalid.Errorf("the notation must be one of %v", notations)
	case *s.Volume > 100:
		return invalid.Errorf("the volume is 0 to 100, not %d", *s.Volume)
	case *s.MoveSound == "" || len(*s.MoveSound) > keyLength:
		return invalid.Errorf("a move sound's name has 1 to %d bytes", keyLength)
	case len(s.Extra) > extraLimit:
		return limitReached.Errorf("a player may have %d extra settings", extraLimit)
	}
	return nil
}

func (p *player) tellOnline(t *machine.Turn) {
	standing := p.standing(t.Now)
	standing.Blocked = nil
	t.Send(address.Seeker(p.id), &mail.StandingChanged{Standing: standing})
}

func (p *player) blocks(other string) bool {
	_, found := slices.BinarySearch(p.Blocked, other)
	return found
}

func (p *player) setBlock(t *machine.Turn, other string, blocked bool) error {
	switch {
	case other == p.id:
		return invalid.Errorf("you cannot block yourself")
	case blocked == p.blocks(other):
	case blocked && len(p.Blocked) >= blockLimit:
		return limitReached.Errorf("a player may block %d others; unblock one first", blockLimit)
	default:
		t.Emit(&stored.BlockSet{Player: other, Blocked: blocked})
		p.mailBlock(t, other)
	}
	return nil
}
