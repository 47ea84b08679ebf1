package reports_test

import (
	"fmt"
	"testing"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/reports"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestASanctionResolvesReportsAndTheLastAreKept(t *testing.T) {
	w, queue := hosttest.New(t, reports.Kind()), address.Reports()
	w.Forgetful = true
	for i := range 60 {
		w.Must(fmt.Sprint("p", i), queue, &pb.Report{Player: "bob", Reason: pb.ReportReason_REPORT_REASON_ABUSE})
	}
	state := func(number uint64) string {
		found, err := w.Ask("", queue, &adminv1.GetReportRequest{Number: number})
		if err != nil {
			return "gone"
		}
		return fmt.Sprint(found.(*adminv1.QueuedReport).ResolvedMs != 0)
	}
	w.Send(address.Player("ann"), queue, &mail.ResolveReports{Number: 1})
	w.Send(address.Player("bob"), queue, &mail.ResolveReports{Number: 2})
	if got := state(1) + " " + state(2); got != "false true" {
		t.Errorf("after another player's letter and Bob's own, resolved: %s", got)
	}
	w.Send(address.Player("bob"), queue, &mail.ResolveReports{})
	kept := w.Must("", queue, &adminv1.GetPlayerRecordRequest{Player: "bob"}).(*adminv1.ListReportsResponse).Reports
	if got := fmt.Sprintln(len(kept), kept[0].Number, state(10), state(11)); got != "50 60 gone true\n" {
		t.Errorf("after his closure: %s", got)
	}
}
