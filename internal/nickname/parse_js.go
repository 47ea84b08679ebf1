package nickname

import pb "example.com/rookery/protos/rookery/v1"

// Parse refuses. Nobody signs up in a browser's own actors, so they do
// without Unicode's tables, which would lengthen the download.
func Parse(string) (Nickname, error) {
	return Nickname{}, pb.Code_CODE_FORBIDDEN.Errorf("accounts are made on the server")
}

// Skeletons has none to return, for the same reason.
func Skeletons(string) []string { return nil }

// Grams has none either.
func Grams(string) []string { return nil }

// GramsOfPart has none either.
func GramsOfPart(string) []string { return nil }
