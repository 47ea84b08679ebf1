package main

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/unicode"
)

// FuzzSecretsFile holds that no secret is blank, and that a file means the same
// however an editor saves it.
func FuzzSecretsFile(f *testing.F) {
	f.Add("0123456789abcdef\n\n  fedcba9876543210 \r\n")
	f.Add("\xff\xfea\x00\n\x00")
	f.Add(" \n")
	file := filepath.Join(f.TempDir(), "secrets")
	f.Fuzz(func(t *testing.T, text string) {
		read := func(text string) ([]string, error) {
			if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			return readLines("--secret-file", file)
		}
		secrets, err := read(text)
		if err != nil {
			return
		}
		if len(secrets) == 0 || slices.ContainsFunc(secrets, func(s string) bool { return s == "" || s != strings.TrimSpace(s) || strings.Contains(s, "\n") }) {
			t.Fatalf("%q gave the secrets %q", text, secrets)
		}
		saved := strings.Join(secrets, "\r\n")
		if saved != strings.ToValidUTF8(saved, "") {
			return
		}
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(saved)
		for _, form := range []string{"\uFEFF" + saved, wide} {
			if again, err := read(form); !slices.Equal(again, secrets) {
				t.Fatalf("%q, saved as %q, gave %q, %v", secrets, form, again, err)
			}
		}
	})
}

// FuzzFlagValues holds that what a flag prints sets it to the same again.
func FuzzFlagValues(f *testing.F) {
	for _, text := range []string{"2GiB", "1000MB", "1, 2,3", "1m30.5s", "pro", "0"} {
		f.Add(text)
	}
	values := func() []pflag.Value {
		return []pflag.Value{new(size), new(milliseconds), new(tier), positive{list[uint32]{make([]uint32, 3), parseCount}}}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for i, value := range values() {
			if value.Set(text) != nil {
				continue
			}
			again := values()[i]
			if err := again.Set(value.String()); err != nil || !reflect.DeepEqual(held(again), held(value)) {
				t.Fatalf("the %s %q prints as %q, which reads as %q, %v", value.Type(), text, value, again, err)
			}
		}
	})
}

// held leaves out a list's parser, which cannot be compared.
func held(value pflag.Value) any {
	if p, ok := value.(positive); ok {
		return p.Value.(list[uint32]).values
	}
	return value
}
