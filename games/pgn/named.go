//go:build !js

package pgn

import (
	"io"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func decodeNamed(r io.Reader, name string) (io.Reader, error) {
	named, err := htmlindex.Get(name)
	if err != nil {
		return nil, unknownEncoding(name)
	}
	return transform.NewReader(r, unicode.BOMOverride(named.NewDecoder())), nil
}
