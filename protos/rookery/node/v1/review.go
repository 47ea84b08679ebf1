package nodev1

// The kinds of actor behind game review.
const (
	// ReviewKind is named by a player's id.
	ReviewKind = "review"
	// PgnKind reads files. Its actors store nothing, and any name will do.
	PgnKind = "pgn"
)

// EvaluationsPerReview is how many positions a player, or an address, may have
// evaluated for each review that they are allowed.
const EvaluationsPerReview = 50
