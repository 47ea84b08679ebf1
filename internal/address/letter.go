package address

import (
	"fmt"
	"strconv"
	"strings"
)

// LetterID names a letter in the whole cluster.
type LetterID struct {
	To, From string
	Number   uint64
}

func (id LetterID) String() string { return fmt.Sprintf("%s,%s,%d", id.To, id.From, id.Number) }

// ParseLetterID reads what String wrote.
func ParseLetterID(text string) (LetterID, error) {
	if parts := strings.Split(text, ","); len(parts) == 3 {
		if number, err := strconv.ParseUint(parts[2], 10, 64); err == nil {
			return LetterID{To: parts[0], From: parts[1], Number: number}, nil
		}
	}
	return LetterID{}, fmt.Errorf("%.200q is not a letter's id, which is its receiver, sender and number with commas between", text)
}
