//go:build !unix

package admission

import "math"

// OpenFiles is how many files and connections the process may have open.
func OpenFiles() int { return math.MaxInt32 }
