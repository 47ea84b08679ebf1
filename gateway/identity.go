package gateway

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"regexp"
	"slices"
	"strings"

	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// session is who is on a socket, and the scope of their request ids.
type session struct {
	player, id string
	// signIn is empty for a guest's token, which stays good as the first sign-in
	// of the account that the guest becomes.
	signIn string
}

// Tokens have the forms "g1.<player>.<signature>" and
// "a1.<player>.<sign-in>.<signature>". Every node has the keys, so a guest needs
// nothing stored, and an account stores no token.
const (
	guestToken  = "g1"
	signInToken = "a1"
)

var (
	names       = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)
	sessionForm = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)
)

// nameLength gives players, sessions and actors 80 bits each.
const nameLength = 16

func randomName() string { return strings.ToLower(rand.Text()[:nameLength]) }

func signature(key []byte, text string) string {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(text))
	return names.EncodeToString(mac.Sum(nil)[:20])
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

func (who *session) token(keys [][]byte) string {
	if who.signIn == "" {
		return sign(keys, guestToken+"."+who.player)
	}
	return sign(keys, signInToken+"."+who.player+"."+who.signIn)
}

// readToken fills in whom a token names.
func (who *session) readToken(keys [][]byte, token string) bool {
	text, signed := verify(keys, token)
	form, rest, _ := strings.Cut(text, ".")
	who.player, who.signIn, _ = strings.Cut(rest, ".")
	return signed && (form == guestToken || form == signInToken)
}

// hello holds up the socket's reader while it checks a token, so that the
// requests behind it keep their place.
func (s *socket) hello(hello *rookeryv1.Hello) (*rookeryv1.Welcome, error) {
	g := s.gateway
	keys, who := g.node.Keys().Known(), &session{player: randomName(), id: cmp.Or(hello.Session, randomName())}
	switch {
	case s.session.Load() != nil:
		return nil, rookeryv1.Code_CODE_INVALID.Errorf("this socket has said hello already")
	case !sessionForm.MatchString(who.id):
		return nil, rookeryv1.Code_CODE_INVALID.Errorf("that is not a session from a Welcome; leave it out to start one")
	}
	if !g.door.enter(following, s.address) {
		return nil, errBusy
	}
	defer g.door.leave(following, s.address)
	ctx, cancel := context.WithTimeout(g.ctx, patience)
	defer cancel()
	if hello.Token != "" && !who.readToken(keys, hello.Token) {
		// A client forgets a token that is refused, and this node may have missed a rotation.
		var err error
		if keys, err = g.node.Keys().Latest(ctx); err != nil {
			return nil, rookeryv1.Code_CODE_UNAVAILABLE.Errorf("%v", err)
		}
		if !who.readToken(keys, hello.Token) {
			return nil, rookeryv1.Code_CODE_UNAUTHENTICATED.Errorf("this cluster did not issue that token, or has retired its key; leave it out to be a new guest")
		}
	}
	// Set before the check, so that a revocation just after it finds this socket.
	s.session.Store(who)
	if hello.Token != "" {
		caller := &nodev1.Caller{Player: who.player, SignIn: who.signIn}
		if _, err := g.command(ctx, playerActor(who.player), caller, &nodev1.CheckSignIn{}); err != nil {
			s.session.Store(nil)
			return nil, err
		}
	}
	return &rookeryv1.Welcome{
		Player: who.player, Token: who.token(keys), Session: who.id,
		Urls: g.node.URLs(), HeartbeatMs: uint32(g.config.Heartbeat.Milliseconds()),
	}, nil
}
