package auth

import (
	"strings"
	"testing"

	"example.com/rookery/internal/address"
)

func FuzzRecoveryCode(f *testing.F) {
	f.Add(RecoveryCode(strings.Repeat("ab27", codeLength/4)).Shown())
	f.Add(strings.Repeat("0 1–8K", codeLength/4))
	f.Fuzz(func(t *testing.T, typed string) {
		code, err := ParseRecoveryCode(typed)
		if err != nil {
			return
		}
		if again, err := ParseRecoveryCode(code.Shown()); again != code || len(code.Player()) != address.NameLength {
			t.Fatalf("%q reads as %q, and that as %q, %v", typed, code, again, err)
		}
	})
}

// FuzzToken holds that only the very text that was issued is taken.
func FuzzToken(f *testing.F) {
	keys := [][]byte{[]byte("new key"), []byte("old key")}
	issued := map[string][2]string{
		(&Session{Player: "guest"}).token(keys):                       {"guest", ""},
		(&Session{Player: "member", SignIn: "phone"}).token(keys[1:]): {"member", "phone"},
	}
	for token := range issued {
		f.Add(token)
		f.Add(token + ".")
	}
	f.Add(sign(keys, "recovery.guest"))
	f.Fuzz(func(t *testing.T, token string) {
		var who Session
		want, genuine := issued[token]
		if taken := who.readToken(keys, token); taken != genuine || taken && want != [2]string{who.Player, who.SignIn} {
			t.Fatalf("%q was taken (%v) for %q on %q", token, taken, who.Player, who.SignIn)
		}
	})
}
