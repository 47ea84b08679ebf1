package auth

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// RecoveryCode is a player's id, which says where to check it, and then 120
// secret bits. That is too many to guess, even from the stored hash.
type RecoveryCode string

const (
	codeLength = address.NameLength + 24
	codeGroup  = 5
)

var (
	codeForm = regexp.MustCompile(fmt.Sprintf(`^[a-z2-7]{%d}$`, codeLength))
	// lookalikes reads the digits that a code never has as the letters that they resemble.
	lookalikes = strings.NewReplacer("0", "o", "1", "i", "8", "b")
)

// deriveCode gives the same code at each resend of a request, on any node, so
// that a lost reply loses nothing although the code is not stored.
func deriveCode(key []byte, c *nodev1.Caller) RecoveryCode {
	secret := signature(key, fmt.Sprintf("recovery %s %s %s %d", c.Player, c.SignIn, c.Session, c.Request))
	return RecoveryCode(c.Player + secret)[:codeLength]
}

// DrawRecoveryCode makes a code for the staff to hand to an account's owner.
func DrawRecoveryCode(entropy io.Reader, player string) (RecoveryCode, error) {
	bits := make([]byte, address.Base32.DecodedLen(codeLength-address.NameLength))
	_, err := io.ReadFull(entropy, bits)
	return RecoveryCode(player + address.Base32.EncodeToString(bits)), err
}

// keptCode finds the code whose hash an actor kept, whichever key made it.
func keptCode(keys [][]byte, c *nodev1.Caller, kept *nodev1.KeptCode) (*pb.RecoveryCode, error) {
	for _, key := range keys {
		if code := deriveCode(key, c); bytes.Equal(code.Hash(), kept.GetCodeHash()) {
			return &pb.RecoveryCode{Code: code.Shown()}, nil
		}
	}
	return nil, errors.New("no signing key gives the recovery code that was kept")
}

// ParseRecoveryCode reads a code as a person types it, and never quotes it.
func ParseRecoveryCode(typed string) (RecoveryCode, error) {
	code := lookalikes.Replace(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, typed))
	if !codeForm.MatchString(code) {
		return "", pb.Code_CODE_INVALID.Errorf("a recovery code is %d letters and digits from 2 to 7, besides spaces and dashes", codeLength)
	}
	return RecoveryCode(code), nil
}

// Player is the account that the code is for.
func (c RecoveryCode) Player() string { return string(c[:address.NameLength]) }

// Hash is what the account stores of the code.
func (c RecoveryCode) Hash() []byte {
	sum := sha256.Sum256([]byte(c))
	return sum[:]
}

// Shown is the code as a person reads it.
func (c RecoveryCode) Shown() string {
	return string(bytes.Join(slices.Collect(slices.Chunk(bytes.ToUpper([]byte(c)), codeGroup)), []byte("-")))
}
