package nickname

import (
	"slices"
	"strings"
	"testing"
)

func TestNicknames(t *testing.T) {
	// Each line is one name, as shown and then in other forms.
	seen := map[string]bool{}
	for _, forms := range [][]string{
		{"Ann_1-x", "ANN_1-X", " ann_1-x ", "Ａｎｎ_１-ｘ"}, {"Zoé", "Zoe\u0301", "ZOÉ"}, {"Zoe"}, {"Straße", "STRASSE"},
		{"Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"}, {"Łukasz"}, {"Иван7"}, {"象棋王"}, {"将棋のルーク"}, {"हिन्दी"}, {"체스왕"}, {"123"}, {strings.Repeat("é", 20)},
		{"李明"}, {"민수"}, {"ゆき"}, {"Oʻtkir"}, {"Марʼяна"}, {"ʻIolani"}, {"Gal·la"}, {"ジョン・スミス"},
		{"علی\u200cرضا", "علیرضا"}, {"ශ්\u200dරී", "ශ්රී"},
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
		"李", "李1", "ʻʻʻ", "12ʼ", "a·b", "an\u200cn", "an\u200bn", "an\u202en",
		"p\u0430ypal", "abc象", "abc\u0663", "ann\u200d", "ann\ufe0f", "\u3164\u3164\u3164", "\u0301abc", "abx\u0300\u0301\u0302\u0303",
	} {
		if got, err := Parse(bad); err == nil {
			t.Errorf("%q passes as %q", bad, got.Text)
		}
	}
}

// The index of a released cluster holds these keys.
func TestKeysAreAsReleased(t *testing.T) {
	for name, want := range map[string]string{"Straße": "16d96952087774fee069b7585d3991b2", "İlker": "d84ca9eba4642af21f521c5ab217d38d"} {
		if got, err := Parse(name); err != nil || got.Key != want {
			t.Errorf("%s is %v, %v", name, got, err)
		}
	}
}

func TestLookalikes(t *testing.T) {
	for want, pairs := range map[bool][][2]string{
		true: {
			{"İlker", "ilker"}, {"İlker", "ılker"}, {"Işık", "ışık"}, {"Pope", "\u0420\u043e\u0440\u0435"}, {"pope", "\u0420\u041e\u0420\u0415"},
			{"max", "\u041c\u0410\u0425"}, {"KATE", "\u039a\u0391\u03a4\u0395"}, {"Ian", "lan"}, {"Ian", "ian"}, {"B0b", "bob"}, {"Oʻtkir", "Oʼtkir"},
		},
		false: {{"ian", "lan"}, {"Ali", "All"}, {"Zoé", "Zoe"}, {"Ann", "Ann_"}, {"Иван", "Ivan"}, {"ann1", "ann2"}, {"李明", "李朋"}},
	} {
		for _, pair := range pairs {
			others := Skeletons(pair[1])
			if alike := slices.ContainsFunc(Skeletons(pair[0]), func(s string) bool { return slices.Contains(others, s) }); alike != want {
				t.Errorf("%q look alike: %t", pair, alike)
			}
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
