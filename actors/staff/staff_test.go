package staff_test

import (
	"fmt"
	"testing"
	"time"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/staff"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestATokenStandsUntilItIsRevoked(t *testing.T) {
	w := hosttest.New(t, staff.TokensKind())
	w.Forgetful = true
	keep := func(name, secret string, roles ...adminv1.Role) pb.Code {
		_, err := w.Ask("", address.AdminTokens(), &nodev1.KeepAdminToken{Token: &adminv1.AdminToken{Name: name, Roles: roles}, Hash: []byte(secret)})
		return pb.CodeOf(err)
	}
	stands := func(secret string) bool {
		_, err := w.Ask("", address.AdminTokens(), &nodev1.FindAdminToken{Hash: []byte(secret)})
		return err == nil
	}
	const read, ok = adminv1.Role_ROLE_READ, pb.Code_CODE_UNSPECIFIED
	got := fmt.Sprint(keep("kim", "one", read), keep("kim", "one", read), keep("kim", "two", read),
		keep("Kim Lee", "two", read), keep("admin-token", "two", read), keep("lee", "two"), keep("lee", "two", 9), stands("one"), stands("two"))
	if invalid := pb.Code_CODE_INVALID; got != fmt.Sprint(ok, ok, pb.Code_CODE_FORBIDDEN, invalid, invalid, invalid, invalid, true, false) {
		t.Fatal(got)
	}
	for range 2 {
		w.Must("", address.AdminTokens(), &adminv1.RevokeAdminTokenRequest{Name: "kim"})
	}
	if keep("kim", "one", read); stands("one") {
		t.Error("a late resend revived a revoked token")
	}
	if keep("kim", "two", read); stands("one") || !stands("two") {
		t.Error("a name that is used again must have only its new secret")
	}
}

func TestTheLogHasEachActionOnceForTwoYears(t *testing.T) {
	w := hosttest.New(t, staff.LogKind())
	w.Forgetful = true
	record := func(id, who, subject string, outcome adminv1.ActionOutcome) {
		action := &adminv1.AdminAction{TimeMs: w.Now().Wall.UnixMilli(), Who: who, Subject: subject, Outcome: outcome}
		w.Must("", address.AdminLog(), &nodev1.RecordAction{Id: id, Action: action, Ended: outcome != 0})
	}
	expect := func(r *adminv1.ListAdminLogRequest, want string) {
		t.Helper()
		page, got := w.Must("", address.AdminLog(), r).(*adminv1.ListAdminLogResponse), ""
		for _, a := range page.Actions {
			got += fmt.Sprintf("%d:%d ", a.Number, a.Outcome)
		}
		if got += fmt.Sprint("next ", page.Next); got != want {
			t.Errorf("{%v} lists %s, want %s", r, got, want)
		}
	}
	const done = adminv1.ActionOutcome_ACTION_OUTCOME_DONE
	record("a", "kim", "node/7d", 0)
	record("b", "lee", "player/ann", 0)
	record("a", "kim", "node/7d3a", done)
	record("a", "kim", "node/7d", 0) // a late resend
	w.Outage(400 * 24 * time.Hour)
	record("c", "kim", "player/ann", done)
	expect(&adminv1.ListAdminLogRequest{}, "3:1 2:0 1:1 next 0")
	expect(&adminv1.ListAdminLogRequest{Limit: 2}, "3:1 2:0 next 2")
	expect(&adminv1.ListAdminLogRequest{Before: 2}, "1:1 next 0")
	expect(&adminv1.ListAdminLogRequest{Who: "kim"}, "3:1 1:1 next 0")
	expect(&adminv1.ListAdminLogRequest{Subject: "player/ann"}, "3:1 2:0 next 0")
	expect(&adminv1.ListAdminLogRequest{Who: "lee", Subject: "player/ann"}, "2:0 next 0")
	expect(&adminv1.ListAdminLogRequest{Subject: "node/7d"}, "next 0")

	w.Outage(400 * 24 * time.Hour)
	record("d", "lee", "", done)
	expect(&adminv1.ListAdminLogRequest{}, "4:1 3:1 next 0")
	expect(&adminv1.ListAdminLogRequest{Who: "lee"}, "4:1 next 0")
}
