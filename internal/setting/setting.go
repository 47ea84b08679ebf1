// Package setting reads each kind of value that an operator gives a node, as
// people really write it, and returns it in the one form that the node uses.
package setting

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/text/language"
)

// quotes stay in a value that comes from Docker's --env-file or a list in Compose.
const quotes = "\"'`“”‘’"

// Trim takes spaces and quotes from around a value.
func Trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(quotes, r) })
}

// List splits values at commas, semicolons and spaces. It may be in brackets, as in YAML.
func List(text string) []string {
	text = Trim(text)
	// An IPv6 address has brackets too, but a port after them.
	if inner, ok := strings.CutPrefix(text, "["); ok && strings.HasSuffix(inner, "]") && !endsInBareIPv6(text) {
		text = strings.TrimSuffix(inner, "]")
	}
	return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;"+quotes, r) })
}

// Header reads the name of an HTTP header.
func Header(text string) (string, error) {
	name := Trim(strings.TrimSuffix(Trim(text), ":"))
	if name != "" && !httpguts.ValidHeaderFieldName(name) {
		return "", errors.New("a header's name is one word, such as CF-IPCountry")
	}
	return name, nil
}

// Country reads an ISO 3166 code, and returns the two letters that proxies send:
// GB for gb, GBR or UK. Other pairs of letters pass, since proxies have their own.
func Country(text string) (string, error) {
	if region, err := language.ParseRegion(text); err == nil && region.Canonicalize().IsCountry() {
		return region.Canonicalize().String(), nil
	}
	code := strings.ToUpper(text)
	if len(code) != 2 || strings.ContainsFunc(code, func(r rune) bool { return r < 'A' || r > 'Z' }) {
		return "", fmt.Errorf("%q is not a two-letter code such as GB", text)
	}
	return code, nil
}

// IsCountry reports whether a code that [Country] returned is some country's.
func IsCountry(code string) bool {
	region, err := language.ParseRegion(code)
	return err == nil && region.IsCountry()
}
