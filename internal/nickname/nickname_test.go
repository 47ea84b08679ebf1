package nickname

import (
	"strings"
	"testing"
)

func TestNicknames(t *testing.T) {
	// Each line is one name, as shown and then in other forms.
	seen := map[string]bool{}
	for _, forms := range [][]string{
		{"Ann_1-x", "ANN_1-X", " ann_1-x ", "Ａｎｎ_１-ｘ"}, {"Zoé", "Zoe\u0301", "ZOÉ"}, {"Zoe"}, {"Straße", "STRASSE"},
		{"Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"}, {"Łukasz"}, {"Иван7"}, {"象棋王"}, {"将棋のルーク"}, {"हिन्दी"}, {"체스왕"}, {"123"}, {strings.Repeat("é", 20)},
	} {
		first, err := Parse(forms[0])
		if err != nil || first.Text != forms[0] || seen[first.Key] {
			t.Errorf("%q is %v, %v", forms[0], first, err)
		}
		seen[first.Key] = true
		for _, form := range forms[1:] {
			if other, err := Parse(form); err != nil || other.Key != first.Key {
				t.Errorf("%q is not %q: %v", form, forms[0], err)
			}
		}
	}
	for _, bad := range []string{
		"", "ab", "e\u0301e", strings.Repeat("a", 21), "a b c", `a"b`, "a\nb", "<b>", "♞♞♞", "ab\xff",
		"p\u0430ypal", "abc象", "abc\u0663", "ann\u200d", "ann\ufe0f", "\u3164\u3164\u3164", "\u0301abc", "abx\u0300\u0301\u0302\u0303",
	} {
		if got, err := Parse(bad); err == nil {
			t.Errorf("%q passes as %q", bad, got.Text)
		}
	}
}

func FuzzNickname(f *testing.F) {
	f.Add("Zoe\u0301")
	f.Fuzz(func(t *testing.T, typed string) {
		if first, err := Parse(typed); err == nil {
			if again, err := Parse(first.Text); again != first || strings.ContainsAny(first.Text, "\"\\ \n") {
				t.Errorf("%q is %v, and then %v, %v", typed, first, again, err)
			}
		}
	})
}
