package auth

import (
	"strings"
	"testing"

	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

func TestRecoveryCodes(t *testing.T) {
	key, caller := []byte("key"), &nodev1.Caller{Player: "boiabcdefgh23456", Session: "s", Request: 2}
	code := deriveCode(key, caller)
	shown := code.Shown()
	if !strings.HasPrefix(shown, "BOIAB-CDEFG-H2345-6") || len(shown) != 47 || code.Player() != caller.Player {
		t.Fatalf("the code is %s", shown)
	}
	for _, typed := range []string{
		shown, strings.ToLower(shown), string(code), strings.ReplaceAll(shown, "-", " – ") + "\n", "801" + shown[3:],
	} {
		if got, err := ParseRecoveryCode(typed); got != code {
			t.Errorf("%q reads as %q, %v", typed, got, err)
		}
	}
	for _, typed := range []string{"", shown[1:], shown + "A", "9" + shown[1:]} {
		if _, err := ParseRecoveryCode(typed); err == nil || strings.Contains(strings.ToUpper(err.Error()), shown[42:]) {
			t.Errorf("%q got %v", typed, err)
		}
	}
	if deriveCode([]byte("other"), caller) == code || deriveCode(key, &nodev1.Caller{Player: caller.Player, Session: "s", Request: 3}) == code {
		t.Error("another key or request gives the same code")
	}
	if got, err := keptCode([][]byte{[]byte("newer"), key}, caller, &nodev1.KeptCode{CodeHash: code.Hash()}); got.GetCode() != shown {
		t.Errorf("a resend after a change of key got %v, %v", got, err)
	}
}
