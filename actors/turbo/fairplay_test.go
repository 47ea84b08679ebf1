package turbo

import (
	"testing"
	"time"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func (s *script) barred(who string) bool {
	s.t.Helper()
	_, err := s.Ask(who, id, &nodev1.ConfirmNotVoting{})
	if err != nil {
		s.refused(pb.Code_CODE_PLAYING_LIVE, err)
	}
	return err != nil
}

func TestVotersAreBarredFromTheEngineWhileTheyPlay(t *testing.T) {
	s := newScript(t)
	s.open(&adminv1.TurboTerms{DurationMs: 60_000, WindowMs: millis(window)})
	s.join(pairs(2)...)
	s.equal("before the start", s.barred("w1"), false)
	s.begin()
	s.equal("a voter and a spectator", []bool{s.barred("w1"), s.barred("spectator")}, "[true false]")
	s.Advance(2 * time.Minute)
	s.equal("after the end", s.barred("w1"), false)
}

func TestVotersAgainstTheEngineAreNotBarred(t *testing.T) {
	s := newScript(t)
	s.open(&adminv1.TurboTerms{})
	s.join("w1")
	s.begin()
	s.equal("a lone voter", s.barred("w1"), false)
}

func TestMarathonBarsOnlyRecentVoters(t *testing.T) {
	s := newScript(t)
	s.signUp(pairs(2)...)
	s.open(&adminv1.TurboTerms{Marathon: true, Entry: 150})
	s.join(pairs(2)...)
	s.begin()
	s.back(1, foolsMate[0], "w2")
	s.equal("with a vote and without", []bool{s.barred("w2"), s.barred("b2")}, "[true false]")
	s.mates(3)
	s.equal("twelve rounds on", []bool{s.barred("w1"), s.barred("w2")}, "[true false]")
}
