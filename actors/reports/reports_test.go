package reports_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/reports"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestQueue(t *testing.T) {
	w, queue := hosttest.New(t, reports.Kind()), address.Reports()
	w.Forgetful = true
	const abuse = pb.ReportReason_REPORT_REASON_ABUSE
	expect := func(request *adminv1.ListReportsRequest, want string) {
		t.Helper()
		list := w.Must("", queue, request).(*adminv1.ListReportsResponse)
		parts := []string{fmt.Sprint(list.Waiting, " waiting")}
		for _, r := range list.Reports {
			parts = append(parts, fmt.Sprintf("%d: %s of %s", r.Number, r.Reporter, r.Report.Player))
		}
		if got := strings.Join(parts, ", "); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
	for _, bad := range []*pb.Report{
		{Player: "ann", Reason: abuse}, {Player: "bob"}, {Player: "bob", Reason: 9}, {Player: "bob", Reason: abuse, Place: "some words"},
	} {
		if _, err := w.Ask("ann", queue, bad); pb.CodeOf(err) != pb.Code_CODE_INVALID {
			t.Errorf("%v got %v", bad, err)
		}
	}
	for _, player := range []string{"bob", "bob", "bobby"} {
		w.Must("ann", queue, &pb.Report{Player: player, Reason: abuse, Place: "table/t"})
	}
	for i := range 600 {
		w.Must(fmt.Sprint("p", i), queue, &pb.Report{Player: "bob", Reason: abuse})
	}
	if _, err := w.Ask("ann", queue, &adminv1.ListReportsRequest{}); pb.CodeOf(err) != pb.Code_CODE_FORBIDDEN {
		t.Errorf("a player listing reports got %v", err)
	}
	expect(&adminv1.ListReportsRequest{After: 1, Limit: 2}, "602 waiting, 2: ann of bobby, 3: p0 of bob")
	w.Must("", queue, &adminv1.CloseAccountRequest{Player: "bob"})
	expect(&adminv1.ListReportsRequest{}, "1 waiting, 2: ann of bobby")
	for range 2 {
		w.Must("", queue, &adminv1.ResolveReportRequest{Number: 2})
		expect(&adminv1.ListReportsRequest{}, "0 waiting")
	}
}
