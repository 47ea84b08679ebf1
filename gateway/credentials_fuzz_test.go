package gateway

import (
	"net/http"
	"strings"
	"testing"
)

func FuzzRecoveryCode(f *testing.F) {
	f.Add(recoveryCode(strings.Repeat("ab27", codeLength/4)).shown())
	f.Add(strings.Repeat("0 1–8K", codeLength/4))
	f.Fuzz(func(t *testing.T, typed string) {
		code, err := parseCode(typed)
		if err != nil {
			return
		}
		if again, err := parseCode(code.shown()); again != code || len(code.player()) != nameLength {
			t.Fatalf("%q reads as %q, and that as %q, %v", typed, code, again, err)
		}
	})
}

// FuzzToken holds that only the very text that was issued is taken.
func FuzzToken(f *testing.F) {
	keys := [][]byte{[]byte("new key"), []byte("old key")}
	issued := map[string][2]string{
		(&session{player: "guest"}).token(keys):                       {"guest", ""},
		(&session{player: "member", signIn: "phone"}).token(keys[1:]): {"member", "phone"},
	}
	for token := range issued {
		f.Add(token)
		f.Add(token + ".")
	}
	f.Add(sign(keys, "recovery.guest"))
	f.Fuzz(func(t *testing.T, token string) {
		var who session
		want, genuine := issued[token]
		if taken := who.readToken(keys, token); taken != genuine || taken && want != [2]string{who.player, who.signIn} {
			t.Fatalf("%q was taken (%v) for %q on %q", token, taken, who.player, who.signIn)
		}
	})
}

// FuzzForwardedFor holds that nothing a client writes changes its address.
func FuzzForwardedFor(f *testing.F) {
	f.Add("10.0.0.9, [::ffff:10.0.0.1]:80,fe80::1%eth0,")
	proxies := Proxies{Trusted: []string{"10.0.0.0/8"}}
	f.Fuzz(func(t *testing.T, claim string) {
		const client = "192.0.2.7"
		for from, header := range map[string][]string{
			client + ":1": {claim}, "10.0.0.1:1": {claim + "," + client}, "10.0.0.2:1": {claim, client, "10.0.0.1"},
		} {
			if got := proxies.client(&http.Request{RemoteAddr: from, Header: http.Header{"X-Forwarded-For": header}}); got.String() != client {
				t.Fatalf("%q from %s gave %v", header, from, got)
			}
		}
	})
}
