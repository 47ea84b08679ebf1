package pgn

import (
	"io"
	"strings"
	"syscall/js"
)

var marks = map[string]string{"\xef\xbb\xbf": "utf-8", "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be"}

// decodeNamed has the browser decode. It knows the same names as x/text, whose
// tables would add 400 KB to the download.
func decodeNamed(r io.Reader, name string) (_ io.Reader, err error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	for mark, marked := range marks {
		if strings.HasPrefix(string(data), mark) {
			name = marked
		}
	}
	defer func() {
		if recover() != nil { // The constructor has thrown.
			err = unknownEncoding(name)
		}
	}()
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return strings.NewReader(js.Global().Get("TextDecoder").New(name).Call("decode", array).String()), nil
}
