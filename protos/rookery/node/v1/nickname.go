package nodev1

// Nickname is a name that follows the rules.
type Nickname struct {
	// Text is the name as it is shown.
	Text string
	// Key is the same for all names that differ only in letter case or Unicode
	// form. It is a hash, so that the index holds no name.
	Key string
}

// NameShard names the one of 16 actors that indexes a key. It is part of the format.
func NameShard(key string) string { return key[:1] }
