// Package reports is the queue in which reports of players wait for a person.
package reports

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/reports/internal/stored"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	capacity = 100_000
	// page bounds a listing, and the reports that one turn takes out.
	page = 500
	// Each report is in two rows: by its number, and by whom it is of.
	queueRows, playerRows = "q/", "p/"
)

var placeForm = regexp.MustCompile(`^([a-z]{1,16}/[\w-]{1,64})?$`)

// Kind describes the queue to the host.
func Kind() machine.Kind {
	return machine.Kind{Name: address.ReportsKind, Event: &stored.Event{}, Open: func(_ string, snapshot []byte) (machine.Machine, error) {
		q := &queue{state: &stored.State{}}
		return q, proto.Unmarshal(snapshot, q.state)
	}}
}

type queue struct{ state *stored.State }

func queueRow(number uint64) string { return fmt.Sprintf("%s%020d", queueRows, number) }

func playerRow(r *adminv1.QueuedReport) string {
	return fmt.Sprintf("%s%s/%s/%d/%s", playerRows, r.Report.Player, r.Reporter, r.Report.Reason, r.Report.Place)
}

func (q *queue) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	if report, ok := command.(*pb.Report); ok {
		return nil, q.file(t, report)
	}
	if t.Caller != nil {
		return nil, pb.Code_CODE_FORBIDDEN.Errorf("only the operator sees reports")
	}
	switch c := command.(type) {
	case *adminv1.ListReportsRequest:
		return q.list(t, c), nil
	case *adminv1.ResolveReportRequest:
		if c.Number == 0 || c.Number > q.state.Last {
			return nil, pb.Code_CODE_NOT_FOUND.Errorf("there is no report %d", c.Number)
		}
		if report := new(adminv1.QueuedReport); t.Get(queueRow(c.Number), report) {
			q.remove(t, report)
		}
		return &adminv1.ResolveReportResponse{}, nil
	case *adminv1.GetReportRequest:
		return find(t, c.Number)
	case *adminv1.GetPlayerRecordRequest:
		return &adminv1.ListReportsResponse{Reports: reportsOf(t, c.Player)}, nil
	case *mail.ResolveReports:
		q.resolve(t, t.From.Name, c.Number)
		return nil, nil
	case *adminv1.CloseAccountRequest: // A gateway stands in for that letter at cluster version 1.
		q.resolve(t, c.Player, 0)
		return &adminv1.CloseAccountResponse{}, nil
	}
	return nil, machine.ErrUnknown
}

// resolve takes out one report of a player, or with no number begins to take out all.
func (q *queue) resolve(t *machine.Turn, player string, number uint64) {
	if number == 0 {
		q.change(t, func(s *stored.State) { s.Closed = append(s.Closed, player) })
	} else if report := new(adminv1.QueuedReport); t.Get(queueRow(number), report) && report.Report.Player == player {
		q.remove(t, report)
	}
}

func (q *queue) file(t *machine.Turn, report *pb.Report) error {
	queued := &adminv1.QueuedReport{Number: q.state.Last + 1, TimeMs: t.Now.Wall.UnixMilli(), Reporter: t.Player(), Report: &pb.Report{
		Player: report.Player, Reason: report.Reason, Place: report.Place,
	}}
	switch {
	case report.Player == t.Player():
		return pb.Code_CODE_INVALID.Errorf("you cannot report yourself")
	case report.Reason == 0 || pb.ReportReason_name[int32(report.Reason)] == "":
		return pb.Code_CODE_INVALID.Errorf("a report needs one of the reasons")
	case !placeForm.MatchString(report.Place):
		return pb.Code_CODE_INVALID.Errorf("%.40q is not a place, such as a table's stream", report.Place)
	case t.Get(playerRow(queued), &adminv1.QueuedReport{}):
		return nil // It is waiting already.
	case q.state.Waiting >= capacity:
		return pb.Code_CODE_FULL.Errorf("the queue of reports is full")
	}
	q.change(t, func(s *stored.State) { s.Last, s.Waiting = queued.Number, s.Waiting+1 })
	t.Put(queueRow(queued.Number), queued)
	t.Put(playerRow(queued), queued)
	return nil
}

func (q *queue) list(t *machine.Turn, request *adminv1.ListReportsRequest) proto.Message {
	limit := int(min(cmp.Or(request.Limit, 100), page))
	return &adminv1.ListReportsResponse{Waiting: q.state.Waiting, Reports: first(t, limit, machine.Span{Prefix: queueRows, After: queueRow(request.After)})}
}

// remove takes out reports that are all of one player.
func (q *queue) remove(t *machine.Turn, reports ...*adminv1.QueuedReport) {
	for _, report := range reports {
		t.Delete(queueRow(report.Number))
		t.Delete(playerRow(report))
	}
	remember(t, reports)
	q.change(t, func(s *stored.State) { s.Waiting -= uint64(len(reports)) })
}

func (q *queue) Alarm() machine.Alarm {
	if len(q.state.Closed) == 0 {
		return machine.Alarm{}
	}
	return machine.Alarm{Wall: time.UnixMilli(1)}
}

// Ring takes out a page of the reports of a closed account.
func (q *queue) Ring(t *machine.Turn) {
	moot := first(t, page, machine.Span{Prefix: playerRows + q.state.Closed[0] + "/"})
	if q.remove(t, moot...); len(moot) < page {
		q.change(t, func(s *stored.State) { s.Closed = slices.Delete(s.Closed, 0, 1) })
	}
}

func (q *queue) change(t *machine.Turn, edit func(*stored.State)) {
	next := proto.CloneOf(q.state)
	edit(next)
	t.Emit(next)
}

func (q *queue) Apply(event proto.Message, _ machine.Moment) proto.Message {
	q.state = event.(*stored.State)
	return nil
}

func (q *queue) Snapshot() proto.Message { return q.state }
