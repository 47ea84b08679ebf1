//go:build unix

package e2e

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	pb "example.com/rookery/protos/rookery/v1"
)

func TestLoadTournaments(t *testing.T) {
	t.Parallel()
	report := loadTest(t, "tournaments --nodes 3 --players 48 --pace 100ms --duration 8s --kill 1500ms")
	expect(t, report, map[string]any{"token_drift": 0, "faulty_accounts": 0, "unfinished": 0})
	expectSome(t, report, "kills", "at_tables_at_kill", "sit_and_go_games", "arena_games", "swiss_games", "prizes")
}

func TestAMembersSwissFromCodeToExport(t *testing.T) {
	t.Parallel()
	node, o := newCluster(t, 1, "--default-tier", "pro").Nodes()[0], &office{}
	ann, _ := o.register(t, node, "Annabel")
	bob, _ := o.register(t, node, "Roberto")
	guest := only(t, node)
	eventually(t, func() error {
		var list pb.TournamentList
		check(t, guest.Call(deadline(t), &pb.ListTournaments{}, &list))
		if len(list.Tournaments) == 0 {
			return errors.New("the default schedule has opened nothing")
		}
		return nil
	})

	var event, found pb.Tournament
	check(t, ann.Call(deadline(t), &pb.CreateTournament{Rounds: 3, Private: true, BreakMs: 1}, &event))
	until := func(what string, holds func() bool) {
		eventually(t, func() error {
			if check(t, guest.Call(deadline(t), &pb.GetTournament{Tournament: event.Id}, &event)); !holds() {
				return errors.New("the event has no " + what)
			}
			return nil
		})
	}
	until("code", func() bool { return event.Code != "" })
	check(t, bob.Call(deadline(t), &pb.GetTournament{Code: strings.ToLower(event.Code)}, &found))
	join := &pb.JoinTournament{Tournament: found.Id}
	check(t, ann.Call(deadline(t), join, nil))
	check(t, bob.Call(deadline(t), join, nil))
	o.expectCode(t, "a guest's entry", guest.Call(deadline(t), join, nil), pb.Code_CODE_ACCOUNT_NEEDED)
	check(t, ann.Call(deadline(t), &pb.StartTournament{Tournament: event.Id}, nil))
	seated(t, ann, bob).play(t, 2)
	check(t, bob.Call(deadline(t), &pb.Resign{Table: o.mine(t, bob).Running[0].Table}, nil))
	until("end", func() bool { return event.Reason == "no-pairing" })

	for format, wanted := range map[string][]string{
		"pgn": {`[Event "Swiss 5+0"]`, `[Round "1"]`, `[White "Annabel"]`, `[Black "Roberto"]`, "1-0"},
		"trf": {"012 Swiss 5+0", "Annabel", "Roberto"},
	} {
		var export pb.TournamentExport
		check(t, guest.Call(deadline(t), &pb.ExportTournament{Tournament: event.Id, Format: format}, &export))
		for _, want := range wanted {
			if !strings.Contains(export.Text, want) {
				t.Errorf("the %s lacks %s:\n%s", format, want, export.Text)
			}
		}
	}
}

func TestAMemberHostsTenPublicEvents(t *testing.T) {
	t.Parallel()
	node, o := newCluster(t, 1, "--default-tier", "pro").Nodes()[0], &office{}
	ann, _ := o.register(t, node, "Annabel")
	for range 10 {
		check(t, ann.Call(deadline(t), &pb.CreateTournament{Rounds: 3}, nil))
	}
	eventually(t, func() error {
		if err := ann.Call(deadline(t), &pb.CreateTournament{Rounds: 3}, nil); pb.CodeOf(err) != pb.Code_CODE_LIMIT_REACHED {
			return fmt.Errorf("one more got %v", pb.CodeOf(err))
		}
		return nil
	})
	check(t, ann.Call(deadline(t), &pb.CreateTournament{Rounds: 3, Private: true}, nil))
}
