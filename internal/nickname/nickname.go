// Package nickname has the rules of nicknames, and the key by which they are indexed.
package nickname

// Nickname is a name that follows the rules.
type Nickname struct {
	// Text is the name as it is shown.
	Text string
	// Key is the same for all names that differ only in letter case or Unicode
	// form. It is a hash, so that the index holds no name.
	Key string
}
