package address

import (
	"encoding/base32"
	"fmt"
	"io"
	"strings"
)

// NameLength gives players, sessions, tables and the like 80 bits each.
const NameLength = 16

// FirstSignIn is the id of the sign-in that an account had as a guest.
const FirstSignIn = "first"

// APITokenPrefix begins the id of an API token, which stands in for a sign-in's.
const APITokenPrefix = "api-"

const alphabet = "abcdefghijklmnopqrstuvwxyz234567"

// Base32 is how names and secrets are written.
var Base32 = base32.NewEncoding(alphabet).WithPadding(base32.NoPadding)

// NewName draws a name from a source of random bytes.
func NewName(entropy io.Reader) (string, error) {
	bits := make([]byte, Base32.DecodedLen(NameLength))
	if _, err := io.ReadFull(entropy, bits); err != nil {
		return "", fmt.Errorf("drawing a name: %w", err)
	}
	return Base32.EncodeToString(bits), nil
}

// IsName reports whether NewName could have drawn the text.
func IsName(text string) bool { return len(text) == NameLength && strings.Trim(text, alphabet) == "" }
