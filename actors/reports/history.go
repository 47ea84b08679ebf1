package reports

import (
	"fmt"

	"example.com/rookery/actors/internal/machine"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// A resolved report is in two rows as well: by its number, and by whom it is of.
	resolvedRows, historyRows = "r/", "h/"
	// perPlayer is how many resolved reports of a player are kept, and how many waiting ones are shown with them.
	perPlayer = 50
)

func resolvedRow(number uint64) string { return fmt.Sprintf("%s%020d", resolvedRows, number) }

// remember keeps reports of one player that have just been resolved.
func remember(t *machine.Turn, reports []*adminv1.QueuedReport) {
	if len(reports) == 0 {
		return
	}
	history := historyRows + reports[0].Report.Player + "/"
	for _, report := range reports {
		report.ResolvedMs = t.Now.Wall.UnixMilli()
		t.Put(resolvedRow(report.Number), report)
		t.Put(fmt.Sprintf("%s%020d", history, report.Number), report)
	}
	kept := 0
	for key, report := range machine.Scan[adminv1.QueuedReport](t, machine.Span{Prefix: history, Reverse: true}) {
		if kept++; kept > perPlayer {
			t.Delete(key)
			t.Delete(resolvedRow(report.Number))
		}
	}
}

func find(t *machine.Turn, number uint64) (*adminv1.QueuedReport, error) {
	report := &adminv1.QueuedReport{}
	if !t.Get(queueRow(number), report) && !t.Get(resolvedRow(number), report) {
		return nil, pb.Code_CODE_NOT_FOUND.Errorf("there is no report %d, or it is no longer kept", number)
	}
	return report, nil
}

// reportsOf lists a player's waiting reports, and then the resolved ones.
func reportsOf(t *machine.Turn, player string) []*adminv1.QueuedReport {
	return append(first(t, perPlayer, machine.Span{Prefix: playerRows + player + "/"}),
		first(t, perPlayer, machine.Span{Prefix: historyRows + player + "/", Reverse: true})...)
}

func first(t *machine.Turn, limit int, span machine.Span) (reports []*adminv1.QueuedReport) {
	for _, report := range machine.Scan[adminv1.QueuedReport](t, span) {
		if reports = append(reports, report); len(reports) == limit {
			break
		}
	}
	return reports
}
