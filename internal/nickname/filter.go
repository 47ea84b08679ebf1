//go:build !js

package nickname

import (
	"slices"
	"strings"

	pb "example.com/rookery/protos/rookery/v1"
)

// staff are reserved on every site, also as a word of a longer name.
var staff = []string{"admin", "administrator", "moderator"}

// Filter refuses the nicknames that an operator does not want taken.
type Filter struct {
	// reserved has the skeletons of whole names.
	reserved map[string]bool
	staff    Words
	barred   Words
}

// NewFilter reserves the staff's names, the site's and any others, and bars some words.
func NewFilter(site string, reserved []string, barred Words) *Filter {
	f := &Filter{reserved: map[string]bool{}, barred: barred}
	names := slices.Concat(staff, reserved, []string{site, site + "support"})
	for _, role := range staff {
		f.staff.add(role, wholeWord)
		names = append(names, site+role)
	}
	for _, name := range names {
		for _, reading := range readings(name) {
			for _, skeleton := range Skeletons(reading.String()) {
				f.reserved[skeleton] = true
			}
		}
	}
	return f
}

// Check refuses a name that Parse has returned. Its errors quote neither the name nor a word.
func (f *Filter) Check(name string) error {
	if f.isReserved(name) || f.isReserved(strings.Trim(name, "0123456789_-")) || f.staff.foundIn(name) {
		return pb.Code_CODE_FORBIDDEN.Errorf("that nickname is reserved; choose another")
	}
	if f.barred.foundIn(name) {
		return pb.Code_CODE_FORBIDDEN.Errorf("that nickname has a word that is barred on this site; choose another")
	}
	return nil
}

func (f *Filter) isReserved(name string) bool {
	return slices.ContainsFunc(readings(name), func(r reading) bool {
		return len(r) > 0 && slices.ContainsFunc(Skeletons(r.String()), func(skeleton string) bool { return f.reserved[skeleton] })
	})
}
