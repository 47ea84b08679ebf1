// Package auth says who a client is. It issues and checks tokens, API tokens and
// recovery codes, and follows the revocation of sign-ins.
package auth

import (
	"crypto/hmac"
	"crypto/sha256"
	"slices"
	"strings"

	"example.com/rookery/internal/address"
)

// Session is who is calling, and the scope of their request ids.
type Session struct {
	Player, ID string
	// SignIn is empty for a guest's token, which stays good as the first sign-in
	// of the account that the guest becomes.
	SignIn string
	// Grant is set if the client came with an API token, whose id SignIn then is.
	Grant *Grant
}

// Tokens have the forms "g1.<player>.<signature>" and
// "a1.<player>.<sign-in>.<signature>". Every node has the keys, so a guest needs
// nothing stored, and an account stores no token.
const (
	guestToken  = "g1"
	signInToken = "a1"
)

func signature(key []byte, text string) string {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(text))
	return address.Base32.EncodeToString(mac.Sum(nil)[:20])
}

func sign(keys [][]byte, text string) string { return text + "." + signature(keys[0], text) }

// verify returns the text of a token that one of the keys signed.
func verify(keys [][]byte, token string) (string, bool) {
	at := strings.LastIndexByte(token, '.')
	if at < 0 {
		return "", false
	}
	text, given := token[:at], []byte(token[at+1:])
	return text, slices.ContainsFunc(keys, func(key []byte) bool { return hmac.Equal(given, []byte(signature(key, text))) })
}

func (who *Session) token(keys [][]byte) string {
	if who.SignIn == "" {
		return sign(keys, guestToken+"."+who.Player)
	}
	return sign(keys, signInToken+"."+who.Player+"."+who.SignIn)
}

// readToken fills in whom a token names, and reports whether it is genuine.
func (who *Session) readToken(keys [][]byte, token string) bool {
	text, signed := verify(keys, token)
	form, rest, _ := strings.Cut(text, ".")
	who.Player, who.SignIn, _ = strings.Cut(rest, ".")
	return signed && (form == guestToken || form == signInToken)
}
