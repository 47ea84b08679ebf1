package pgn

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// headBytes is how much of the input is looked at before any is decoded.
const headBytes = 512

var archives = []struct{ magic, name string }{
	{"\x1f\x8b", "gzip"},
	{"\x28\xb5\x2f\xfd", "zstd"},
	{"\x50\x2a\x4d\x18", "zstd"}, // pzstd opens with a skippable frame
	{"\xfd7zXZ", "xz"},
	{"7z\xbc\xaf", "7z"},
	{"BZh", "bzip2"},
	{"PK\x03\x04", "zip"},
}

// decode returns r as text, given the name of its encoding or "". A byte-order mark overrules it.
func decode(r io.Reader, name string) (io.Reader, error) {
	in := bufio.NewReader(r)
	head, err := in.Peek(headBytes)
	if errors.Is(err, io.EOF) {
		r = bytes.NewReader(head) // a terminal would block if asked again
	} else if r = in; err != nil {
		return nil, err
	}
	for _, a := range archives {
		if bytes.HasPrefix(head, []byte(a.magic)) {
			return nil, fmt.Errorf("this is a %s file, not PGN text: unpack it first", a.name)
		}
	}
	if name == "" {
		return transform.NewReader(r, unnamed(head)), nil
	}
	return decodeNamed(r, name)
}

func unknownEncoding(name string) error {
	return fmt.Errorf("%.40q is no known encoding: name one such as utf-8, windows-1250, windows-1251 or gbk", name)
}

// unnamed decodes Unicode. BOMOverride knows neither UTF-32 nor UTF-16 without a mark, both of
// which this package promises to read.
func unnamed(head []byte) transform.Transformer {
	if bytes.HasPrefix(head, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(head, []byte("\x00\x00\xfe\xff")) {
		return utf32.UTF32(utf32.LittleEndian, utf32.ExpectBOM).NewDecoder()
	}
	// PGN is mostly ASCII, which in UTF-16 has a zero on one side of each pair of bytes.
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	if max(zeros[0]-zeros[1], zeros[1]-zeros[0]) > max(1, len(head)/32) {
		return unicode.UTF16(zeros[1] > zeros[0], unicode.UseBOM).NewDecoder()
	}
	return unicode.BOMOverride(transform.Nop)
}

// cleaner gives valid UTF-8 in which every line ends with a line feed. It reads a byte that is not
// UTF-8 as Windows-1252, one by one, because collections are often files glued together.
type cleaner struct {
	afterCR bool
	written int64
	lines   int
	// guessed is the place of the first such byte, if there was one.
	guessed *token
}

func (c *cleaner) Reset() { *c = cleaner{} }

func (c *cleaner) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	defer func() { c.written += int64(nDst) }()
	for nSrc < len(src) {
		if len(dst)-nDst < utf8.UTFMax {
			return nDst, nSrc, transform.ErrShortDst
		}
		r, size := utf8.DecodeRune(src[nSrc:])
		if r == utf8.RuneError && size == 1 {
			if !atEOF && !utf8.FullRune(src[nSrc:]) {
				return nDst, nSrc, transform.ErrShortSrc
			}
			if r = charmap.Windows1252.DecodeByte(src[nSrc]); c.guessed == nil {
				c.guessed = &token{line: c.lines + 1, offset: c.written + int64(nDst)}
			}
		}
		nSrc += size
		skip := r == '\ufeff' || r == '\n' && c.afterCR
		if c.afterCR = r == '\r'; c.afterCR {
			r = '\n'
		}
		if skip {
			continue
		}
		if r == '\n' {
			c.lines++
		}
		nDst += utf8.EncodeRune(dst[nDst:], r)
	}
	return nDst, nSrc, nil
}
