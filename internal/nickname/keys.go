//go:build !js

package nickname

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"go.mau.fi/util/confusable"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// joiners only shape the letters beside them, so they make no name different.
var joiners = strings.NewReplacer("\u200c", "", "\u200d", "")

// secondDots are what case folding leaves of İ, before and after I is taken for l.
var secondDots = strings.NewReplacer("i\u0307", "i", "l\u0307", "l")

func fold(text string) string { return cases.Fold().String(norm.NFD.String(text)) }

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

// Fold is a nickname, or part of one, with no difference of case or form. It is part of the stored format.
func Fold(text string) string { return norm.NFKC.String(fold(joiners.Replace(norm.NFKC.String(text)))) }

// key is part of the stored format.
func key(text string) string { return digest(Fold(text)) }

// Skeletons returns hashes of what a nickname looks like, by the confusable characters of Unicode's
// UTS #39. Two names look alike if they share one. There may be two, since a capital need not look
// like its small letter: "Ian" is like both "ian" and "lan", which are not like each other.
func Skeletons(text string) []string {
	skeleton := func(text string) string { return digest(secondDots.Replace(fold(confusable.Skeleton(fold(text))))) }
	text = joiners.Replace(text)
	return slices.Compact([]string{skeleton(text), skeleton(confusable.Skeleton(text))})
}
