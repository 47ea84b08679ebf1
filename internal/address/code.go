package address

import (
	"math/rand/v2"
	"strings"
	"unicode"

	pb "example.com/rookery/protos/rookery/v1"
)

// A table's code is CodeLength of CodeLetters, which lack I, L, O, Q and V:
// those pass too easily for one another, for U, or for digits.
const (
	CodeLetters = "ABCDEFGHJKMNPRSTUWXYZ"
	CodeLength  = 5
)

// DrawCode draws a code by lot.
func DrawCode(lot *rand.Rand) string {
	code := make([]byte, CodeLength)
	for i := range code {
		code[i] = CodeLetters[lot.IntN(len(CodeLetters))]
	}
	return string(code)
}

// ParseCode reads a table's code as a person types it.
func ParseCode(typed string) (string, error) {
	code := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, typed)
	if len(code) != CodeLength || strings.Trim(code, CodeLetters) != "" {
		return "", pb.Code_CODE_INVALID.Errorf("%.20q is not a code, which is %d of the letters %s", typed, CodeLength, CodeLetters)
	}
	return code, nil
}
