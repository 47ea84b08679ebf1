package player

import (
	"cmp"
	"crypto/subtle"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/player/internal/stored"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	signInLimit  = 20
	deviceLength = 40
)

func signInOf(t *machine.Turn) string { return cmp.Or(t.Caller.GetSignIn(), address.FirstSignIn) }

func (p *player) signInAt(id string) int {
	return slices.IndexFunc(p.Account.GetSignIns(), func(s *pb.SignIn) bool { return s.Id == id })
}

// authorize admits only the owner, by a sign-in or an API token that stands.
func (p *player) authorize(t *machine.Turn) error {
	const unauthenticated = pb.Code_CODE_UNAUTHENTICATED
	switch guest := p.Account == nil && signInOf(t) == address.FirstSignIn; {
	case t.Player() != p.id:
		return forbidden.Errorf("that is another player's")
	case p.Deleted:
		return unauthenticated.Errorf("this account was deleted")
	case p.Account.GetClosed():
		return errClosed(t, unauthenticated)
	case strings.HasPrefix(signInOf(t), address.APITokenPrefix):
		if apiToken(p.Account, signInOf(t)) == nil {
			return errAPIToken
		}
	case !guest && p.signInAt(signInOf(t)) < 0:
		return unauthenticated.Errorf("this sign-in was revoked; use the recovery code")
	}
	return nil
}

// noteUse writes at most once a day for each sign-in, and never for a guest of
// whom nothing is stored.
func (p *player) noteUse(t *machine.Turn) {
	last := p.UsedMs
	if at := p.signInAt(signInOf(t)); at >= 0 {
		last = p.Account.SignIns[at].UsedMs
	}
	if last != 0 && t.Now.Wall.UnixMilli()-last >= day.Milliseconds() {
		t.Emit(&stored.Used{SignIn: signInOf(t)})
		if a := p.Account; a != nil && a.Renaming == nil && !p.InLookalikes {
			p.holdName(t)
		}
	}
}

func checkDevice(device string) error {
	if utf8.RuneCountInString(device) > deviceLength || !printable(device) {
		return invalid.Errorf("a device's name has up to %d printable characters", deviceLength)
	}
	return nil
}

func printable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) })
}

func (p *player) addSignIn(t *machine.Turn, c *nodev1.AddSignIn) error {
	a := p.Account
	if err := checkDevice(c.Device); err != nil {
		return err
	}
	switch {
	case a == nil || subtle.ConstantTimeCompare(a.CodeHash, c.CodeHash) != 1:
		return pb.Code_CODE_WRONG_RECOVERY_CODE.Errorf("no account has that recovery code")
	case a.Closed:
		return errClosed(t, forbidden)
	case p.signInAt(c.Id) >= 0:
		return nil
	case len(a.SignIns) >= signInLimit:
		// Refusing would lock out an owner who has lost them all.
		p.endSignIn(t, slices.MinFunc(a.SignIns, func(x, y *pb.SignIn) int { return cmp.Compare(x.UsedMs, y.UsedMs) }).Id)
	}
	now := t.Now.Wall.UnixMilli()
	t.Emit(&pb.SignIn{Id: c.Id, Device: c.Device, CreatedMs: now, UsedMs: now})
	return nil
}

func (p *player) signIns(t *machine.Turn) (list []*pb.SignIn) {
	for _, s := range p.Account.GetSignIns() {
		s = proto.CloneOf(s)
		s.Current = s.Id == signInOf(t)
		list = append(list, s)
	}
	return list
}

func (p *player) revoke(t *machine.Turn, id string) error {
	if p.signInAt(id) < 0 {
		return notFound.Errorf("this account has no sign-in %.40q", id)
	}
	p.endSignIn(t, id)
	return nil
}

func (p *player) endSignIn(t *machine.Turn, id string) {
	t.Emit(&stored.Revoked{SignIn: id})
	p.closeSockets(t, id)
}

// closeSockets reaches every gateway, for one sign-in or with none for all.
func (p *player) closeSockets(t *machine.Turn, signIn string) {
	t.Send(address.Revocations(), &nodev1.Revocation{Player: p.id, SignIn: signIn})
}
