package admin

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

var allRoles = []adminv1.Role{adminv1.Role_ROLE_READ, adminv1.Role_ROLE_SUPPORT, adminv1.Role_ROLE_PAYMENTS, adminv1.Role_ROLE_OPERATOR}

// methods are all the calls in the schema that a node serves.
func methods() (all []protoreflect.MethodDescriptor) {
	protoregistry.GlobalFiles.RangeFilesByPackage("rookery.admin.v1", func(file protoreflect.FileDescriptor) bool {
		for i := range file.Services().Len() {
			if service := file.Services().Get(i); service.FullName() != adminv1.DevServiceName {
				for j := range service.Methods().Len() {
					all = append(all, service.Methods().Get(j))
				}
			}
		}
		return true
	})
	return all
}

// isQuery judges by the name, and not by the table that it is there to check.
func isQuery(m protoreflect.MethodDescriptor) bool {
	return regexp.MustCompile(`^(Get|List|Read|Search|Check|Replay)[A-Z]|^(Status|Locate|Audit|HashReplicas)$`).MatchString(string(m.Name()))
}

const aboutAnn = `{"player": "@Ann"}`

func TestEveryCallHasARole(t *testing.T) {
	if len(methods()) != len(calls) {
		t.Errorf("the schema has %d calls and the table %d", len(methods()), len(calls))
	}
	for _, m := range methods() {
		switch c, ok := calls[procedureOf(m)]; {
		case !ok || c.roles == rootOnly && m.Name() != "CreateAdminToken":
			t.Errorf("%s has no role", m.Name())
		case c.subject != "" && m.Input().Fields().ByName(protoreflect.Name(c.subject)) == nil && m.Output().Fields().ByName(protoreflect.Name(c.subject)) == nil:
			t.Errorf("%s has no field %s", m.Name(), c.subject)
		case !isQuery(m) && m.Input().Fields().ByName("player") != nil && c.subject != "player":
			t.Errorf("%s would be logged without its player", m.Name())
		}
	}
}

func TestEachRoleIsRefusedAllThatIsNotItsOwn(t *testing.T) {
	actions := map[adminv1.Role]string{
		adminv1.Role_ROLE_SUPPORT: `ResolveReport RenamePlayer CloseAccount DeleteAccount SetTier
			WarnPlayer SuspendPlayer ClosePlayer ReopenPlayer IssueRecoveryCode GrantMembership`,
		adminv1.Role_ROLE_PAYMENTS: `CreditPurchase CorrectTokens SetTier GrantMembership`,
		adminv1.Role_ROLE_OPERATOR: `Backup ConfirmBackup Drain Remove RotateSigningKey RetireSigningKey RetryParkedLetter DiscardParkedLetter RevokeAdminToken
			SetTournamentSchedule OpenTournament CancelTournament SetTurboSchedule OpenTurboEvent CancelTurboEvent
			ImportPuzzles CorrectPuzzles RemovePuzzles`,
	}
	for _, role := range allRoles {
		for _, m := range methods() {
			own := slices.Contains(strings.Fields(actions[role]), string(m.Name())) || isQuery(m) && calls[procedureOf(m)].roles.has(role)
			f := newFake()
			err := f.call(t, secretOf(role), m, aboutAnn)
			if denied := connect.CodeOf(err) == connect.CodePermissionDenied; denied == own || denied && len(f.reached) > 0 {
				t.Errorf("%v called %s, which reached the cluster %d times and ended in %v", role, m.Name(), len(f.reached), err)
			}
			if !own && !isQuery(m) && (len(f.entries) != 1 || f.entries[0].Action.Outcome != adminv1.ActionOutcome_ACTION_OUTCOME_DENIED) {
				t.Errorf("%v was denied %s, and the log has %v", role, m.Name(), f.entries)
			}
		}
	}
}

func TestEndlessDenialsDoNotFillTheLog(t *testing.T) {
	f, credit := newFake(), method(t, "CreditPurchase")
	for range denialBurst + 20 {
		if err := f.call(t, secretOf(adminv1.Role_ROLE_READ), credit, "{}"); connect.CodeOf(err) != connect.CodePermissionDenied {
			t.Fatal(err)
		}
	}
	if len(f.entries) != denialBurst {
		t.Errorf("the log has %d entries", len(f.entries))
	}
}

func TestAWrongTokenMayDoNothing(t *testing.T) {
	for _, secret := range []string{"", "wrong", secretPrefix + "wrong"} {
		for _, m := range methods() {
			f := newFake()
			if err := f.call(t, secret, m, aboutAnn); connect.CodeOf(err) != connect.CodeUnauthenticated || len(f.reached)+len(f.entries) > 0 {
				t.Errorf("%q called %s, and got %v", secret, m.Name(), err)
			}
		}
	}
}

func TestEveryActionIsLoggedBeforeItIsDoneAndAfter(t *testing.T) {
	for _, m := range methods() {
		f := newFake()
		switch code := connect.CodeOf(f.call(t, rootSecret, m, aboutAnn)); {
		case code == connect.CodePermissionDenied || code == connect.CodeUnimplemented:
			t.Errorf("the node's own token got %v for %s", code, m.Name())
		case isQuery(m):
		case len(f.entries) != 2 || f.entries[0].Ended || !f.entries[1].Ended || f.entries[0].Id != f.entries[1].Id || slices.Contains(f.reached, 0):
			t.Errorf("%s reached the cluster after %v entries, and left %v", m.Name(), f.reached, f.entries)
		case f.entries[0].Action.Action != string(m.Name()) || f.entries[0].Action.Who != "admin-token" || f.entries[0].Action.TimeMs == 0:
			t.Errorf("%s was logged as %v", m.Name(), f.entries[0])
		}
	}
}

func TestAnEntrySaysToWhomAndWhy(t *testing.T) {
	for _, c := range []struct{ call, request, want string }{
		{"CorrectTokens", `{"player": "@Ann", "earned": 5, "reason": "lost"}`, "player/" + annID + `|lost|{"earned":"5"}|ACTION_OUTCOME_REFUSED`},
		{"RenamePlayer", `{"player": "@Ann", "nickname": "Bea"}`, "player/" + annID + "|ticket № 7||ACTION_OUTCOME_REFUSED"},
		{"DeleteAccount", `{"player": "Ann"}`, "|ticket № 7||ACTION_OUTCOME_REFUSED"},
		{"ResolveReport", `{"number": 12}`, "report/12|ticket № 7||ACTION_OUTCOME_REFUSED"},
		{"Drain", `{"node": "the", "undo": true}`, `node/the-whole-id|ticket № 7|{"undo":true}|ACTION_OUTCOME_DONE`},
		{"Backup", `{}`, "|ticket № 7||ACTION_OUTCOME_UNSPECIFIED"},
	} {
		f := newFake()
		_ = f.call(t, rootSecret, method(t, c.call), c.request)
		a := f.entries[len(f.entries)-1].Action
		if got := strings.Join([]string{a.Subject, a.Reason, a.Details, a.Outcome.String()}, "|"); got != c.want {
			t.Errorf("%s: got %s, want %s", c.call, got, c.want)
		}
	}
}

func TestWithNoLogOnlyUrgentCallsGoAheadAndAreLoggedLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFake()
		f.logDown = true
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go f.log.Run(ctx)
		if err := f.call(t, rootSecret, method(t, "DeleteAccount"), aboutAnn); connect.CodeOf(err) != connect.CodeUnavailable || len(f.reached) > 0 {
			t.Fatalf("an account was to be deleted unlogged: %v", err)
		}
		if err := f.call(t, rootSecret, method(t, "Drain"), `{}`); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Minute)
		f.mu.Lock()
		f.logDown = false
		f.mu.Unlock()
		time.Sleep(2 * time.Second)
		synctest.Wait()
		if len(f.entries) != 2 || f.entries[0].Action.Outcome != adminv1.ActionOutcome_ACTION_OUTCOME_REFUSED || f.entries[1].Action.Action != "Drain" {
			t.Errorf("the log has %v", f.entries)
		}
	})
}

func TestAtVersion1TheReleasedCallsWorkAndNoNewActorIsAsked(t *testing.T) {
	f := newFake()
	f.version = 1
	if err := f.call(t, rootSecret, method(t, "DeleteAccount"), aboutAnn); connect.CodeOf(err) != connect.CodeNotFound || len(f.reached) != 1 {
		t.Errorf("a released call ended in %v", err)
	}
	if err := f.call(t, rootSecret, method(t, "ListAdminLog"), `{}`); connect.CodeOf(err) != connect.CodeFailedPrecondition {
		t.Errorf("reading the log ended in %v", err)
	}
	if err := f.call(t, rootSecret, method(t, "GetPlayerRecord"), aboutAnn); connect.CodeOf(err) != connect.CodeFailedPrecondition {
		t.Errorf("a call of the desk ended in %v", err)
	}
	if len(f.entries) > 0 || len(f.reached) != 1 || len(f.log.backlog) != 1 {
		t.Errorf("the log has %v, and %d wait", f.entries, len(f.log.backlog))
	}
}
