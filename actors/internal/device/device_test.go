package device_test

import (
	"log/slog"
	"maps"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/device"
	"example.com/rookery/protos/oneof"
	pb "example.com/rookery/protos/rookery/v1"
)

var (
	guest   = device.Owner{Player: "gggggggggggggggg"}
	account = device.Owner{Player: "aaaaaaaaaaaaaaaa", Nickname: "Ada"}
	blitz   = &pb.Setup{Time: &pb.TimeControl{BaseMs: 180_000}}
)

// phone is a platform, and the client on it. Its tests run in a synctest bubble, whose clock is fake.
type phone struct {
	t      *testing.T
	owner  device.Owner
	device *device.Device

	mu     sync.Mutex
	saved  map[string][]byte
	frames []*pb.Frame
}

func onPhone(t *testing.T, owner device.Owner, test func(*testing.T, *phone)) {
	synctest.Test(t, func(t *testing.T) {
		p := &phone{t: t, owner: owner, saved: map[string][]byte{}}
		p.open()
		defer func() { p.device.Close() }()
		test(t, p)
	})
}

func (p *phone) open() {
	var err error
	p.device, err = device.Open(device.Config{Owner: p.owner, Platform: p, Saved: maps.Clone(p.saved), Log: slog.New(slog.NewTextHandler(p, nil))})
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *phone) closeFor(d time.Duration) {
	p.device.Close()
	time.Sleep(d)
	p.open()
}

func (p *phone) Write(line []byte) (int, error) {
	p.t.Errorf("the device logged %s", line)
	return len(line), nil
}

func (p *phone) Now() time.Time { return time.Now() }

func (p *phone) Save(actors map[string][]byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.Copy(p.saved, actors)
	maps.DeleteFunc(p.saved, func(_ string, saved []byte) bool { return saved == nil })
}

func (p *phone) Send(encoded []byte) {
	frame := &pb.Frame{}
	if err := proto.Unmarshal(encoded, frame); err != nil {
		p.t.Error(err)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.frames = append(p.frames, frame)
}

func (p *phone) received() []*pb.Frame {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.frames
}

// try returns a request's result or its refusal, once the engine has had its say.
func (p *phone) try(call proto.Message) (result proto.Message) {
	p.mu.Lock()
	p.frames = nil
	p.mu.Unlock()
	request := &pb.Request{Id: 1}
	if err := oneof.Set(request, call); err != nil {
		p.t.Fatal(err)
	}
	encoded, _ := proto.Marshal(request)
	p.device.Serve(encoded)
	synctest.Wait()
	for _, frame := range p.received() {
		if reply := frame.GetReply(); reply != nil {
			result = oneof.Get(reply)
		}
	}
	return result
}

func (p *phone) do(call proto.Message) proto.Message {
	p.t.Helper()
	result := p.try(call)
	if refusal, ok := result.(*pb.Error); ok {
		p.t.Fatalf("%s: %v", proto.MessageName(call), refusal)
	}
	return result
}

func (p *phone) snapshot(stream string) *pb.Update {
	p.t.Helper()
	p.do(&pb.Watch{Stream: stream})
	for _, frame := range p.received() {
		if update := frame.GetUpdate(); update.GetSnapshot() {
			return update
		}
	}
	p.t.Fatalf("%s sent no snapshot", stream)
	return nil
}

func (p *phone) table(id string) *pb.TableState { return p.snapshot("table/" + id).GetTable().State }
func (p *phone) me() *pb.Me                     { return p.snapshot("player/" + p.owner.Player).GetMe() }

// beginBlitz plays in the School until the player's clock runs.
func (p *phone) beginBlitz() string {
	id := p.do(&pb.PlayComputer{Room: pb.ComputerRoom_COMPUTER_ROOM_SCHOOL, Seat: new(uint32(0)), Setup: blitz}).(*pb.Seated).Table
	p.do(&pb.Move{Table: id, Action: "e2e4"})
	p.do(&pb.Move{Table: id, Ply: 2, Action: "g1f3"})
	return id
}

func TestAGameWaitsWhileTheAppIsClosedOrHidden(t *testing.T) {
	onPhone(t, guest, func(t *testing.T, p *phone) {
		id := p.beginBlitz()
		wantLeft := func(when string, want time.Duration) {
			t.Helper()
			state := p.table(id)
			if got := time.Duration(state.Clock.LeftMs[0]) * time.Millisecond; got != want || state.Ply != 4 || state.Phase != pb.Phase_PHASE_PLAYING {
				t.Fatalf("%s the player has %v, not %v, in %v", when, got, want, state)
			}
		}
		time.Sleep(20*time.Second + time.Millisecond)
		p.closeFor(400 * 24 * time.Hour)
		if running := p.me().Running; len(running) != 1 || running[0].Table != id {
			t.Fatalf("the running games are %v", running)
		}
		time.Sleep(time.Hour)
		wantLeft("on going back to the game", 160*time.Second)

		p.device.Pause(true)
		time.Sleep(time.Hour)
		p.device.Pause(false)
		time.Sleep(10 * time.Second)
		wantLeft("after a pause", 150*time.Second)
	})
}

func TestOnlyAGuestEarnsXPAndNobodyTokens(t *testing.T) {
	for owner, want := range map[device.Owner]struct {
		xp   uint32
		name string
	}{guest: {3, "(guest)"}, account: {0, "Ada"}} {
		onPhone(t, owner, func(t *testing.T, p *phone) {
			for _, room := range p.do(&pb.ListComputerRooms{}).(*pb.ComputerRooms).Rooms {
				if room.Entry != 0 || room.Prize != 0 || (room.Xp == 0) != (want.xp == 0) {
					t.Errorf("%s is offered %v", want.name, room)
				}
			}
			id := p.beginBlitz()
			time.Sleep(4 * time.Minute)
			p.closeFor(time.Hour)

			saved := p.do(&pb.GetSavedGame{Id: id}).(*pb.SavedGame)
			listed := p.do(&pb.ListSavedGames{}).(*pb.SavedGameList).Games
			if saved.Game.Result.GetReason() != "timeout" || saved.Game.Xp != want.xp || len(listed) != 1 || !proto.Equal(listed[0], saved.Game) {
				t.Errorf("%s has saved %v, listed as %v", want.name, saved.Game, listed)
			}
			if !strings.Contains(saved.Pgn, `[White "`+want.name+`"]`) {
				t.Errorf("the PGN is %s", saved.Pgn)
			}
			if practice := p.do(&pb.GetRatings{}).(*pb.Ratings).Practice; practice.Games != 1 || practice.Value >= 1500 {
				t.Errorf("the practice rating is %v", practice)
			}
			if wallet := p.me().Wallet; wallet != nil {
				t.Errorf("%s has the wallet %v", want.name, wallet)
			}
		})
	}
}

func TestARematchIsTheDevicesToo(t *testing.T) {
	onPhone(t, guest, func(t *testing.T, p *phone) {
		id := p.do(&pb.CreateTable{Seats: []*pb.Sitter{{Me: true}, {Computer: &pb.Computer{Level: pb.Level_LEVEL_EASY}}}}).(*pb.Seated).Table
		p.do(&pb.Resign{Table: id})
		p.do(&pb.MakeOffer{Table: id, Kind: pb.OfferKind_OFFER_KIND_REMATCH})
		if next := p.table(id).Rematch; !strings.HasPrefix(next, "device-") || p.table(next).Ply != 1 {
			t.Errorf("the rematch is %q", next)
		}
	})
}

func TestTheLastFiftyGamesAreKeptAndOldTablesAreNot(t *testing.T) {
	onPhone(t, guest, func(t *testing.T, p *phone) {
		var last string
		for range 52 {
			last = p.do(&pb.CreateTable{Seats: []*pb.Sitter{{Me: true}, {Me: true}}}).(*pb.Seated).Table
			for ply, move := range []string{"f2f3", "e7e5", "g2g4", "d8h4"} {
				p.do(&pb.Move{Table: last, Ply: uint32(ply), Action: move})
			}
		}
		p.do(&pb.PracticeTurbo{Level: pb.TurboLevel_TURBO_LEVEL_ONE})
		p.closeFor(400 * 24 * time.Hour)
		if games := p.do(&pb.ListSavedGames{}).(*pb.SavedGameList).Games; len(games) != 50 || games[0].Table != last {
			t.Errorf("%d games are saved", len(games))
		}
		p.closeFor(400 * 24 * time.Hour)
		if len(p.saved) != 1 {
			t.Errorf("%d actors are stored, and not the player alone", len(p.saved))
		}

		p.do(&pb.StartReview{Source: &pb.StartReview_Played{Played: last}})
		if review := p.do(&pb.GetReview{Id: last}).(*pb.Review); !review.Complete || review.Moves[2].Judgement != pb.Judgement_JUDGEMENT_BLUNDER {
			t.Errorf("the review is %v", review)
		}
		if data := p.do(&pb.ExportData{}).(*pb.DataExport); len(data.Games) != 50 || len(data.Reviews) != 1 || len(data.Reviews[0].Evaluations) != 5 {
			t.Errorf("the export has %d games, and the reviews %v", len(data.Games), data.Reviews)
		}
	})
}

func TestPuzzleProgressIsKept(t *testing.T) {
	onPhone(t, guest, func(t *testing.T, p *phone) {
		first := p.do(&pb.NextPuzzle{Theme: "mateIn1"}).(*pb.Puzzle)
		for _, move := range first.Steps[1].Position.Legal {
			if p.do(&pb.PlayPuzzle{Id: first.Id, Moves: []string{move}}).(*pb.Puzzle).Verdict == pb.PuzzleVerdict_PUZZLE_VERDICT_SOLVED {
				break
			}
		}
		p.closeFor(time.Hour)
		if next := p.do(&pb.NextPuzzle{}).(*pb.Puzzle); next.Id == first.Id || next.Repeat || next.Progress.Solved != 1 {
			t.Errorf("the next puzzle is %s, with the progress %v", next.Id, next.Progress)
		}
	})
}

func TestATurboPracticeRunsToItsEnd(t *testing.T) {
	onPhone(t, guest, func(t *testing.T, p *phone) {
		id := p.do(&pb.PracticeTurbo{Level: pb.TurboLevel_TURBO_LEVEL_ONE}).(*pb.RoomCreated).Room
		time.Sleep(4 * time.Second)
		if got := p.try(&pb.Vote{Room: id, Round: 1, Revision: 1, Move: "e2e5"}); got.(*pb.Error).Code != pb.Code_CODE_ILLEGAL_MOVE {
			t.Errorf("an illegal vote got %v", got)
		}
		p.do(&pb.Vote{Room: id, Round: 1, Revision: 1, Move: "e2e4"})
		time.Sleep(10 * time.Minute)
		if room := p.snapshot("room/" + id).GetRoom(); !room.Finished || len(room.Games) != 1 {
			t.Errorf("the room is %v", room)
		}
	})
}

func TestWhatNeedsOthersIsRefused(t *testing.T) {
	onPhone(t, account, func(t *testing.T, p *phone) {
		for _, call := range []proto.Message{
			&pb.CreateTable{Code: true}, &pb.CreateTable{}, &pb.CreateTable{Seats: []*pb.Sitter{{Me: true}, {}}},
			&pb.Seek{}, &pb.SignUp{Nickname: "Eve"}, &pb.ClaimTokens{}, &pb.CreateRoom{},
		} {
			if refusal, _ := p.try(call).(*pb.Error); refusal.GetCode() != pb.Code_CODE_NOT_OFFERED {
				t.Errorf("%s {%v} got %v", proto.MessageName(call), call, refusal)
			}
		}
		if len(p.saved) != 0 {
			t.Errorf("%d actors were saved", len(p.saved))
		}
	})
}
