package address

import (
	"regexp"
	"strings"
	"testing"
)

func FuzzTableCode(f *testing.F) {
	f.Add(" ab cde\n")
	f.Add("AB1DE")
	form := regexp.MustCompile("^[" + CodeLetters + "]{5}$")
	f.Fuzz(func(t *testing.T, typed string) {
		code, err := ParseCode(typed)
		if err != nil {
			return
		}
		if again, err := ParseCode(strings.ToLower(code)); again != code || !form.MatchString(code) {
			t.Fatalf("%q reads as %q, and that as %q, %v", typed, code, again, err)
		}
	})
}

func FuzzLetterID(f *testing.F) {
	f.Add("player/a,table/b,007")
	f.Fuzz(func(t *testing.T, text string) {
		id, err := ParseLetterID(text)
		if err != nil {
			return
		}
		if again, err := ParseLetterID(id.String()); again != id {
			t.Fatalf("%+v came back as %+v, %v", id, again, err)
		}
	})
}
