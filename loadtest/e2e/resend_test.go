//go:build unix

package e2e

import (
	"testing"
)

func TestAResendOnAFullDiskGetsItsFirstAnswer(t *testing.T) {
	c := newCluster(t, 1)
	n := c.Nodes()[0]
	requests := []struct{ text, answer string }{
		{`{"id":2,"createTable":{}}`, `"seated":\{"table":"(\w+)"`},
		{`{"id":3,"quickTable":{"setup":{"variant":"wild"}}}`, `"seated":\{"table":"(\w+)"`},
		{`{"id":4,"createRoom":{}}`, `"roomCreated":\{"room":"(\w+)"`},
		{`{"id":5,"seek":{}}`, `"(seeker)"`},
	}
	before := newTypist(t, n)
	before.send(`{"id":1,"hello":{"session":"tab"}}`)
	token := before.says(`"token":"([^"]+)"`)
	var answers []string
	for _, r := range requests {
		before.send("%s", r.text)
		answers = append(answers, before.says(r.answer))
	}

	n.Kill()
	n.Flags = append(n.Flags, "--min-free-disk", "1000000TiB")
	c.mend(t)
	after := newTypist(t, n)
	after.send(`{"id":6,"hello":{"session":"tab","token":%q}}`, token)
	after.says(`"welcome"`)
	for i, r := range requests {
		after.send("%s", r.text)
		if again := after.says(r.answer); again != answers[i] {
			t.Errorf("%s first got %s, and then %s", r.text, answers[i], again)
		}
	}
	after.send(`{"id":7,"createTable":{}}`)
	after.says(`DISK_FULL`)
}
