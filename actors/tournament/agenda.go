package tournament

import (
	"cmp"
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// resultsKept is how many finished events the agenda lists.
	resultsKept = 200
	// hostedLimit is how many public events a member may have, to come or in play.
	hostedLimit = 10
)

var agendaID = address.Agenda()

// The agenda's rows: two shelves in the order of their lists, where on the first
// each event is, and which of those each member hosts.
const (
	currentRows = "c/"
	resultRows  = "r/"
	placeRows   = "w/"
)

func hostRows(member string) string { return "h/" + member + "/" }

// AgendaKind describes the list of public events to the host.
func AgendaKind(config Config) machine.Kind {
	keep := config.filled().Keep
	return machine.Kind{Name: address.AgendaKind, Open: func(string, []byte) (machine.Machine, error) { return agenda{keep}, nil }}
}

// agenda has no state but its rows, and so no events.
type agenda struct {
	keep time.Duration
}

func (agenda) Apply(proto.Message, machine.Moment) proto.Message { return nil }
func (agenda) Snapshot() proto.Message                           { return &emptypb.Empty{} }

func (a agenda) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	switch command := command.(type) {
	case *pb.ListTournaments:
		return a.readAgenda(t, command), nil
	case *nodev1.MayHost:
		return nil, mayHost(t, command.Tournament)
	case *pb.Tournament:
		file(t, command)
		return nil, nil
	}
	return nil, machine.ErrUnknown
}

// mayHost allows an event that is listed already, as a resend finds it.
func mayHost(t *machine.Turn, id string) error {
	others, rows := 0, hostRows(t.Player())
	for key := range machine.Scan[emptypb.Empty](t, machine.Span{Prefix: rows}) {
		if key == rows+id {
			return nil
		}
		others++
	}
	if others >= hostedLimit {
		return pb.Code_CODE_LIMIT_REACHED.Errorf("a member may host %d public tournaments at once; cancel one, or make this one private", hostedLimit)
	}
	return nil
}

func shelved(shelf string, unixMs int64, id string) string {
	return fmt.Sprintf("%s%012x/%s", shelf, unixMs, id)
}

func file(t *machine.Turn, card *pb.Tournament) {
	if old := (&pb.Tournament{}); t.Get(placeRows+card.Id, old) {
		t.Delete(shelved(currentRows, old.StartsMs, card.Id))
		t.Delete(placeRows + card.Id)
		t.Delete(hostRows(card.Host) + card.Id)
	}
	switch card.Phase {
	case cancelled:
	case finished:
		t.Put(shelved(resultRows, card.EndsMs, card.Id), card)
		kept := 0
		for key := range machine.Scan[emptypb.Empty](t, machine.Span{Prefix: resultRows, Reverse: true}) {
			if kept++; kept > resultsKept {
				// Results come one at a time, and beyond lie only deleted rows.
				t.Delete(key)
				break
			}
		}
	default:
		t.Put(shelved(currentRows, card.StartsMs, card.Id), card)
		t.Put(placeRows+card.Id, &pb.Tournament{StartsMs: card.StartsMs})
		t.Put(hostRows(card.Host)+card.Id, &emptypb.Empty{})
	}
}

func (a agenda) readAgenda(t *machine.Turn, request *pb.ListTournaments) *pb.TournamentList {
	span, page, last := machine.Span{Prefix: currentRows, After: request.After}, &pb.TournamentList{}, ""
	if request.Finished {
		span.Prefix, span.Reverse = resultRows, true
	}
	for key, card := range machine.Scan[pb.Tournament](t, span) {
		erased := request.Finished && (card.Games == 0 || t.Now.Wall.After(time.UnixMilli(card.EndsMs).Add(a.keep)))
		if erased || cmp.Or(request.Format, card.Terms.Format) != card.Terms.Format {
			continue
		}
		if len(page.Tournaments) == pageSize(request.Limit, 100) {
			page.Next = last
			break
		}
		page.Tournaments, last = append(page.Tournaments, card), key
	}
	return page
}
