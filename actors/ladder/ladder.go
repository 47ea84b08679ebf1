// Package ladder is a leaderboard: players in order of a score, whatever that
// measures. It is all rows, so that a page, a rank and a change each cost the
// same however many players there are.
package ladder

import (
	"cmp"
	"fmt"
	"regexp"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"example.com/rookery/actors/internal/calendar"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/ladder/internal/stored"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

// The rows: each player's score, the places in order, and the census.
const (
	scoreRows = "s"
	placeRows = "p"
	countRows = "c"
)

const (
	usualPage = 10
	pageLimit = 100
)

var cursorForm = regexp.MustCompile(`^[0-9a-f]{8}.{1,64}$`)

// Kind describes leaderboards to the host.
func Kind() machine.Kind {
	return machine.Kind{Name: address.LadderKind, Open: func(name string, _ []byte) (machine.Machine, error) {
		l := &ladder{}
		if week, weekly := address.WeekOfTurboLadder(name); weekly {
			l.expires = week.Add(weeksKept * calendar.Week)
		}
		return l, nil
	}}
}

// weeksKept outlasts the two in which a weekly ladder can be read.
const weeksKept = 3

type ladder struct {
	// expires follows from the name, and is zero for a ladder that is kept.
	expires time.Time
	expired bool
}

func (l *ladder) Alarm() machine.Alarm { return machine.Alarm{Wall: l.expires} }
func (l *ladder) Ring(*machine.Turn)   { l.expires, l.expired = time.Time{}, true }
func (l *ladder) Dead() bool           { return l.expired }

func (*ladder) Apply(proto.Message, machine.Moment) proto.Message { return nil }
func (*ladder) Snapshot() proto.Message                           { return &emptypb.Empty{} }

func (*ladder) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	switch command := command.(type) {
	case *mail.Rank:
		rank(t, command)
		return nil, nil
	case *pb.GetLeaderboard:
		return page(t, command)
	}
	return nil, machine.ErrUnknown
}

// place sorts the highest score first.
func place(score uint32, player string) string { return fmt.Sprintf("%08x%s", ^score, player) }

func rank(t *machine.Turn, news *mail.Rank) {
	counts := newCensus(t)
	if old := new(stored.Score); t.Get(scoreRows+news.Player, old) {
		t.Delete(scoreRows + news.Player)
		t.Delete(placeRows + place(old.Score, news.Player))
		counts.add(old.Score, -1)
	}
	if news.Score != nil {
		score := min(*news.Score, topScore)
		t.Put(scoreRows+news.Player, &stored.Score{Score: score})
		t.Put(placeRows+place(score, news.Player), &pb.Place{Player: news.Player, Score: score})
		counts.add(score, +1)
	}
	counts.save()
}

func page(t *machine.Turn, request *pb.GetLeaderboard) (proto.Message, error) {
	if request.After != "" && !cursorForm.MatchString(request.After) {
		return nil, pb.Code_CODE_INVALID.Errorf("%.40q is not the `next` of a leaderboard's page", request.After)
	}
	counts := newCensus(t)
	board := &pb.Leaderboard{Players: counts.total()}
	if own := new(stored.Score); t.Get(scoreRows+t.Player(), own) {
		board.Own = &pb.Place{Rank: counts.above(own.Score) + 1, Player: t.Player(), Score: own.Score}
	}
	limit := int(min(cmp.Or(request.Limit, usualPage), pageLimit))
	for _, line := range machine.Scan[pb.Place](t, machine.Span{Prefix: placeRows, After: placeRows + request.After}) {
		if len(board.Places) == limit {
			last := board.Places[limit-1]
			board.Next = place(last.Score, last.Player)
			break
		}
		line.Rank = counts.above(line.Score) + 1
		board.Places = append(board.Places, line)
	}
	return board, nil
}
