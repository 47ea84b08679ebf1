package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
)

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
	parts := strings.Split(text, ",")
	if len(parts) != len(l.values) {
		return fmt.Errorf("it takes %d values with commas between, not %d", len(l.values), len(parts))
	}
	for i := 0; i < len(parts) && err == nil; i++ {
		l.values[i], err = l.parse(strings.TrimSpace(parts[i]))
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
