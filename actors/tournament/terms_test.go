package tournament

import (
	"strings"
	"testing"
)

func TestNamesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"Coupe\u00a0: Paris":         "Coupe : Paris",
		" Coupe\u202f:\u3000Paris\n": "Coupe : Paris",
		"\ufeffSchnell\u00adschach":  "Schnellschach",
		"جام\u200cها":                "جام\u200cها",
		strings.Repeat("杯", 60):      strings.Repeat("杯", 60),
	} {
		if got, err := readName(typed); got != want {
			t.Errorf("%q: got %q and %v", typed, got, err)
		}
	}
	for typed, says := range map[string]string{strings.Repeat("x", 61): "has 61", "a\nb": "one line", "a\u202eb": "U+202E"} {
		if _, err := readName(typed); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%q: got %v, want %q", typed, err, says)
		}
	}
}
