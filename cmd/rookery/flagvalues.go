package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"example.com/rookery/internal/setting"
)

// word is one value of a kind as a flag.
type word struct {
	value *string
	parse func(string) (string, error)
}

// trimmed is a word of any form, with its default.
func trimmed(value *string, initial string) word {
	*value = initial
	return word{value, func(text string) (string, error) { return setting.Trim(text), nil }}
}

func (word) Type() string     { return "word" }
func (w word) String() string { return *w.value }

func (w word) Set(text string) (err error) {
	*w.value, err = w.parse(text)
	return err
}

// A doubting value can be taken, and yet be a mistake.
type doubting interface{ doubts() []string }

// texts is any number of values as a flag, which may be repeated.
type texts struct {
	values *[]string
	parse  func(string) (string, error) // may be nil
}

func (texts) Type() string     { return "list" }
func (t texts) String() string { return strings.Join(*t.values, ",") }

func (t texts) Set(text string) (err error) {
	for _, value := range setting.List(text) {
		if t.parse != nil {
			if value, err = t.parse(value); err != nil {
				return err
			}
		}
		*t.values = append(*t.values, value)
	}
	return nil
}

// countries are texts that may hold a proxy's own codes, or a language's by mistake.
type countries struct{ texts }

func (c countries) doubts() (doubts []string) {
	for _, code := range *c.values {
		if !setting.IsCountry(code) {
			doubts = append(doubts, code+" is the code of no country")
		}
	}
	return doubts
}

// list is a fixed number of values as a flag, with commas between.
type list[T any] struct {
	values []T
	parse  func(string) (T, error)
}

func (list[T]) Type() string { return "list" }

func (l list[T]) String() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(l.values), "[]"), " ", ",")
}

func (l list[T]) Set(text string) (err error) {
	parts := setting.List(text)
	if len(parts) != len(l.values) {
		return fmt.Errorf("it takes %d values with commas between, not %d", len(l.values), len(parts))
	}
	for i := 0; i < len(parts) && err == nil; i++ {
		l.values[i], err = l.parse(parts[i])
	}
	return err
}

func parseCount(text string) (uint32, error) {
	count, err := strconv.ParseUint(text, 10, 32)
	return uint32(count), err
}

// refuseZero is for flags whose Config would quietly take a zero for its default.
func refuseZero(flags *pflag.FlagSet) {
	flags.VisitAll(func(f *pflag.Flag) { f.Value = positive{f.Value} })
}

type positive struct{ pflag.Value }

func (p positive) Set(text string) error {
	if err := p.Value.Set(text); err != nil {
		return err
	}
	if value := p.String(); strings.Trim(value, "0s,") == "" || strings.HasPrefix(value, "-") {
		return errors.New("it must be above zero")
	}
	return nil
}

// size is a number of bytes as a flag.
type size uint64

var sizeUnits = []struct {
	name  string
	bytes uint64
}{{"TiB", 1 << 40}, {"GiB", 1 << 30}, {"MiB", 1 << 20}, {"TB", 1e12}, {"GB", 1e9}, {"MB", 1e6}}

func (*size) Type() string { return "size" }

func (s *size) String() string {
	for _, unit := range sizeUnits {
		if *s != 0 && uint64(*s)%unit.bytes == 0 {
			return fmt.Sprint(uint64(*s)/unit.bytes, unit.name)
		}
	}
	return "0"
}

func (s *size) Set(text string) error {
	if text == "0" {
		*s = 0
		return nil
	}
	for _, unit := range sizeUnits {
		digits, found := strings.CutSuffix(text, unit.name)
		if n, err := strconv.ParseUint(digits, 10, 64); found && err == nil && n <= math.MaxUint64/unit.bytes {
			*s = size(n * unit.bytes)
			return nil
		}
	}
	return errors.New("a size is 0, or a whole number of MiB, GiB, TiB, MB, GB or TB, such as 2GiB")
}
