//go:build unix

package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"example.com/rookery/gateway/client"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestStaffCommandsAndTheirLogOutliveANode(t *testing.T) {
	t.Parallel()
	nodes := newCluster(t, 3).Nodes()
	at := nodes[0]
	// admin returns what a command printed, with no spaces, if that fits a pattern.
	admin := func(token, pattern, args string) (string, error) {
		stdout, stderr, _ := run(t, append([]string{"admin", "--admin", at.Admin, "--admin-token", token}, strings.Fields(args)...)...)
		said := strings.Join(strings.Fields(stdout+stderr), "")
		if !regexp.MustCompile(pattern).MatchString(said) {
			return "", fmt.Errorf("rookery admin %s printed %s, want %s", args, said, pattern)
		}
		return regexp.MustCompile(pattern).FindString(said), nil
	}
	must := func(token, pattern, args string) string {
		t.Helper()
		found, err := admin(token, pattern, args)
		check(t, err)
		return found
	}
	kim, shop := must("", `rookery_admin_\w+`, "create-token kim support"), must("", `rookery_admin_\w+`, "create-token shop payments")
	ann := dial(t, client.Options{}, nodes[1].URL())
	check(t, ann.Call(deadline(t), &pb.SignUp{Nickname: "Joanna"}, nil))
	newGame(t, ann, dial(t, client.Options{}, nodes[1].URL()), 0)

	for _, c := range []struct{ token, args, want string }{
		{kim, "search ANN", `"nickname":"Joanna"`},
		{kim, "live --find ann", `"phase":"PHASE_PLAYING"`},
		{shop, "check-purchase @Joanna 50", `"allowed":true`},
		{kim, "purchase @Joanna 50 pay-1", `permission_denied.*rolepayments`},
		{shop, "purchase @Joanna 50 pay-1", `"repeated":false`},
		{shop, "purchases @Joanna", `"subject":"pay-1"`},
		{shop, "tier @Joanna pro --until 30d --reason order-7", `"tier":"TIER_PRO".*"until_ms":"[1-9]`},
		{kim, "suspend @Joanna 7d stalling", `SANCTION_KIND_SUSPENSION`},
		{kim, "close @Joanna --not-cheating --reason abuse", `SANCTION_KIND_CLOSURE.*"cheating":false`},
		{kim, "reopen @Joanna appeal", `SANCTION_KIND_REOPENING`},
		{kim, "record @Joanna", `"appeal".*"abuse".*"stalling"`},
		{kim, "create-token mine operator", `permission_denied`},
	} {
		must(c.token, c.want, c.args)
	}

	at.Kill()
	at = nodes[2]
	const history = `"kim","action":"ReopenPlayer".*"ClosePlayer".*"SuspendPlayer".*"shop","action":"GrantMembership".*"order-7".*` +
		`"shop","action":"CreditPurchase".*"kim","action":"CreditPurchase".*ACTION_OUTCOME_DENIED`
	must(kim, history, "log --subject @Joanna")
	must("", `"revoked_ms":"[1-9]`, "revoke-token kim")
	at = nodes[1]
	must(kim, `unauthenticated.*revoked`, "whoami")
}
