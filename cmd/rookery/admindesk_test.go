package main

import (
	"testing"
	"time"
)

func TestAnEndIsADateAMomentOrATimeFromNow(t *testing.T) {
	now := time.Date(2030, time.January, 7, 12, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"2030-03-01": "2030-03-01 00:00:00", "2030-03-01T18:00:00+02:00": "2030-03-01 16:00:00", "7d": "2030-01-14 12:00:00", "90m": "2030-01-07 13:30:00",
		"7": "", "01/03/2030": "", "2030-02-30": "", "soon": "",
	} {
		at, err := parseEnd(text, now)
		if got := at.UTC().Format(time.DateTime); (err != nil) != (want == "") || err == nil && got != want {
			t.Errorf("%q gives %s and %v, want %q", text, got, err, want)
		}
	}
}
