package auth

import (
	"context"
	"io"
	"regexp"
	"strings"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// Keys are the cluster's signing keys, the current one first.
type Keys interface {
	// Known returns this node's copy, which may be out of date.
	Known() [][]byte
	// Latest asks the cluster.
	Latest(ctx context.Context) ([][]byte, error)
}

// Authenticator issues and checks a cluster's credentials.
type Authenticator struct {
	Keys    Keys
	Actors  rpc.Client
	Entropy io.Reader
}

var sessionForm = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// Identify returns the session that a Hello asks for, and a token for it under
// the current key. With no token the client is a new guest. A genuine token may
// have been revoked, which CheckSignIn finds out.
func (a *Authenticator) Identify(ctx context.Context, hello *pb.Hello) (who *Session, token string, err error) {
	keys, who := a.Keys.Known(), &Session{ID: hello.Session}
	if who.ID == "" {
		if who.ID, err = address.NewName(a.Entropy); err != nil {
			return nil, "", err
		}
	} else if !sessionForm.MatchString(who.ID) {
		return nil, "", pb.Code_CODE_INVALID.Errorf("that is not a session from a Welcome; leave it out to start one")
	}
	if strings.HasPrefix(hello.Token, apiTokenPrefix) {
		// The client gets back its own token, since a signed one would have no scopes.
		return who, hello.Token, who.readAPIToken(hello.Token)
	}
	if hello.Token == "" {
		who.Player, err = address.NewName(a.Entropy)
	} else if !who.readToken(keys, hello.Token) {
		// A client forgets a token that is refused, and this node may have missed a rotation.
		if keys, err = a.latestKeys(ctx); err == nil && !who.readToken(keys, hello.Token) {
			err = pb.Code_CODE_UNAUTHENTICATED.Errorf("this cluster did not issue that token, or has retired its key; leave it out to be a new guest")
		}
	}
	if err != nil {
		return nil, "", err
	}
	return who, who.token(keys), nil
}

// CheckSignIn refuses a session whose sign-in has been revoked. For an API token
// it is the only check, and fills in the Grant.
func (a *Authenticator) CheckSignIn(ctx context.Context, who *Session) error {
	caller := &nodev1.Caller{Player: who.Player, SignIn: who.SignIn}
	if who.Grant != nil {
		return a.checkAPIToken(ctx, caller, who.Grant)
	}
	_, err := a.Actors.Command(ctx, address.Player(who.Player), caller, &nodev1.CheckSignIn{})
	return err
}

// Token issues the token of a sign-in.
func (a *Authenticator) Token(player, signIn string) string {
	return (&Session{Player: player, SignIn: signIn}).token(a.Keys.Known())
}

// IssueCode makes the recovery code of a request, and has store keep its hash.
// A resend gets the code whose hash was kept the first time.
func (a *Authenticator) IssueCode(ctx context.Context, caller *nodev1.Caller, store func(hash []byte) (proto.Message, error)) (*pb.RecoveryCode, error) {
	keys := a.Keys.Known()
	kept, err := rpc.As[*nodev1.KeptCode](store(deriveCode(keys[0], caller).Hash()))
	if err != nil {
		return nil, err
	}
	if code, err := keptCode(keys, caller, kept); err == nil {
		return code, nil
	}
	// The first try may have been at a node that had a newer key.
	if keys, err = a.latestKeys(ctx); err != nil {
		return nil, err
	}
	return keptCode(keys, caller, kept)
}

func (a *Authenticator) latestKeys(ctx context.Context) ([][]byte, error) {
	keys, err := a.Keys.Latest(ctx)
	if err != nil {
		return nil, pb.Code_CODE_UNAVAILABLE.Errorf("%v", err)
	}
	return keys, nil
}
