package tournament

import (
	"cmp"
	"maps"
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/table"
	"example.com/rookery/actors/tournament/internal/prizes"
	pb "example.com/rookery/protos/rookery/v1"
)

// leaders is how many lines of the standings are in the stream.
const leaders = 10

// Admit lets in anyone who knows the event's id, which is its link.
func (ev *event) Admit(t *machine.Turn) (proto.Message, error) {
	switch {
	case ev.Phase == blank:
		return nil, ev.missing()
	case ev.entrant(t.Player()) == nil:
		return nil, nil
	}
	return ev.participation(t.Player()), nil
}

func (ev *event) View(machine.Moment) proto.Message { return ev.view() }

func (ev *event) view() *pb.Tournament {
	view := ev.card()
	if ev.Code.GetGranted() {
		view.Code = ev.Code.Code
	}
	for _, line := range ev.standings()[:min(leaders, len(ev.standings()))] {
		line = proto.CloneOf(line)
		line.Rounds = nil
		view.Leaders = append(view.Leaders, line)
	}
	if ev.format() == sitAndGo && ev.StartedMs != 0 {
		view.Bracket = ev.showBracket()
	}
	return view
}

// card is the event as a list shows it.
func (ev *event) card() *pb.Tournament {
	card := &pb.Tournament{
		Id: ev.name, Terms: ev.terms(), Speed: table.SpeedOf(ev.terms().Setup.Time), Phase: ev.Phase,
		Host: ev.Charter.Host, Private: ev.Charter.Private, Queue: ev.Charter.Queue,
		StartsMs: cmp.Or(ev.StartedMs, ev.Charter.StartsMs), EndsMs: ev.EndedMs, Fee: ev.fee(),
		Round: uint32(len(ev.Rounds)), Games: ev.Games, Reason: ev.Ended.GetReason(), Explanation: ev.Ended.GetExplanation(),
	}
	if ev.format() == arenaFormat {
		card.WinPoints, card.DrawPoints = ev.rules().WinPoints, ev.rules().DrawPoints
	}
	var entries []prizes.Entry
	var ranking []int
	for _, e := range ev.Entrants {
		if card.Pool += e.Fee + e.Prize; !left(e) {
			entries, ranking = append(entries, prizes.Entry{Fee: e.Fee}), append(ranking, len(ranking))
		}
	}
	card.Players = uint32(len(entries))
	if ev.over() {
		card.Prizes = slices.Sorted(maps.Values(ev.Ended.Prizes))
		slices.Reverse(card.Prizes)
		return card
	}
	for _, payout := range sure(prizes.Split(entries, ranking)) {
		if payout.Prize > 0 {
			card.Prizes = append(card.Prizes, payout.Prize)
		}
	}
	if card.GamesInPlay = ev.inPlay; ev.format() == arenaFormat {
		card.EndsMs = ev.deadlineMs()
	} else {
		card.NextRoundMs = ev.PairMs
	}
	return card
}

// standings are kept until the next change. A queue has none, so that nobody
// can choose their opponents.
func (ev *event) standings() []*pb.Entrant {
	switch {
	case ev.ranked != nil || ev.Charter.Queue:
	case ev.StartedMs == 0:
		for number := range ev.Entrants {
			ev.ranked = append(ev.ranked, ev.line(number, number+1))
		}
	case ev.format() == arenaFormat:
		ev.ranked = ev.demoteGone(ev.arenaStandings())
	case ev.format() == swissFormat:
		ev.ranked = ev.swissStandings()
	default:
		ev.ranked = ev.demoteGone(ev.knockoutStandings())
	}
	return ev.ranked
}

// demoteGone puts closed and deleted accounts last, and moves the others up.
func (ev *event) demoteGone(lines []*pb.Entrant) []*pb.Entrant {
	var kept, gone []*pb.Entrant
	var goneRanks []uint32
	for _, line := range lines {
		if ev.entrant(line.Player).Gone {
			gone, goneRanks = append(gone, line), append(goneRanks, line.Rank)
			continue
		}
		ahead, _ := slices.BinarySearch(goneRanks, line.Rank)
		line.Rank -= uint32(ahead)
		kept = append(kept, line)
	}
	for i, line := range gone {
		line.Rank = uint32(len(kept) + i + 1)
	}
	return append(kept, gone...)
}

func (ev *event) line(number, rank int) *pb.Entrant {
	e := ev.Entrants[number]
	part := ev.participation(e.Player)
	return &pb.Entrant{Player: e.Player, Rank: uint32(rank), Rating: e.Rating, Status: part.Status, Table: part.Table, Prize: e.Prize}
}

func (ev *event) standingsPage(request *pb.GetStandings) (proto.Message, error) {
	lines, size := ev.standings(), pageSize(request.Limit, 100)
	from := int(min(request.Offset, uint32(len(lines))))
	if request.Player != "" {
		at := slices.IndexFunc(lines, func(line *pb.Entrant) bool { return line.Player == request.Player })
		if at < 0 {
			return nil, pb.Code_CODE_NOT_FOUND.Errorf("%.40q is not in the standings", request.Player)
		}
		from = at - at%size
	}
	return &pb.Standings{Entrants: lines[from:min(from+size, len(lines))], Offset: uint32(from), Total: uint32(len(lines))}, nil
}

func (ev *event) participation(who string) *pb.Participation {
	part, e := &pb.Participation{Tournament: ev.name}, ev.entrant(who)
	switch {
	case e == nil:
		return part
	case e.Withdrawn:
		part.Status = pb.EntrantStatus_ENTRANT_STATUS_WITHDRAWN
	case ev.over() || ev.format() == sitAndGo && ev.Phase == running && ev.bracket().Places()[ev.numbers[who]] != 0:
		part.Status = pb.EntrantStatus_ENTRANT_STATUS_DONE
	case e.Paused:
		part.Status = pb.EntrantStatus_ENTRANT_STATUS_PAUSED
	case e.Game != 0:
		part.Status = pb.EntrantStatus_ENTRANT_STATUS_PLAYING
	default:
		part.Status = pb.EntrantStatus_ENTRANT_STATUS_WAITING
	}
	if !ev.over() {
		part.Table, part.Refundable = ev.tableOf(e.Game), refundable(e)
	}
	return part
}

func (ev *event) tell(t *machine.Turn, who string) { t.Tell(who, ev.participation(who)) }

// list tells the agenda how a public event stands.
func (ev *event) list(t *machine.Turn) {
	if !ev.Charter.Private {
		t.Send(agendaID, ev.card())
	}
}
