package keys

import (
	"bytes"
	"strings"
	"testing"

	"example.com/rookery/cluster/internal/peer"
)

func TestChangeKeys(t *testing.T) {
	full := strings.Repeat("k", maxKeys)
	for _, c := range []struct{ keys, add, remove, want, refusal string }{
		{keys: "ba", want: "ba"},
		{keys: "ba", add: "c", want: "cba"},
		{keys: "cba", add: "b", want: "cba"},
		{keys: "cba", remove: "b", want: "ca"},
		{keys: "ca", remove: "b", want: "ca"},
		{keys: "ba", remove: "b", want: "ba", refusal: "rotate first"},
		{keys: full, add: "c", want: full, refusal: "retire one"},
	} {
		got := change(bytes.Split([]byte(c.keys), nil), &peer.AskKeys{Add: []byte(c.add), Remove: []byte(c.remove)})
		if string(bytes.Join(got.Keys, nil)) != c.want || !strings.Contains(got.Refusal, c.refusal) || (got.Refusal == "") != (c.refusal == "") {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
