// Package bounds checks that a setting is in range, and words the error.
package bounds

import (
	"cmp"
	"fmt"
)

// Check returns nil if a value is from least to most. NaN is out of range.
func Check[T cmp.Ordered](setting string, value, least, most T) error {
	if least <= value && value <= most {
		return nil
	}
	return fmt.Errorf("%s must be from %v to %v, not %v", setting, least, most, value)
}
