//go:build !js

package nickname

import "slices"

// gramLength is the digits kept of a gram's hash. A collision costs a search one wrong candidate.
const gramLength = 8

func grams(folded []rune, length int) (hashes []string) {
	for at := 0; at+length <= len(folded); at++ {
		hashes = append(hashes, digest(string(folded[at : at+length]))[:gramLength])
	}
	return hashes
}

// Grams returns hashes of the runs of two and of three characters in a nickname. They are part of the stored format.
func Grams(text string) []string {
	folded := []rune(Fold(text))
	all := append(grams(folded, 2), grams(folded, 3)...)
	slices.Sort(all)
	return slices.Compact(all)
}

// GramsOfPart returns Grams that every nickname with this part has, or none if it is too short or too long to look for.
func GramsOfPart(part string) []string {
	folded := []rune(Fold(part))
	if len(folded) < 2 || len(folded) > 3*longestNickname { // Folding can make three characters of one.
		return nil
	}
	return grams(folded, min(len(folded), 3))
}
