package address

import "testing"

func TestParseCode(t *testing.T) {
	for _, typed := range []string{"KNGHT", " kn\u00a0g Ht\n"} {
		if got, err := ParseCode(typed); got != "KNGHT" || err != nil {
			t.Errorf("ParseCode(%q) = %q, %v", typed, got, err)
		}
	}
	for _, typed := range []string{"", "KNGH", "KNGHTS", "KN0HT", "KNIHT", "KN/HT", "KNÉT"} {
		if got, err := ParseCode(typed); err == nil {
			t.Errorf("ParseCode(%q) = %q, want an error", typed, got)
		}
	}
}
