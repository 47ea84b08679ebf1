package uciproc

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"
)

const (
	maxLineBytes  = 64 << 10
	maxReplyBytes = 4 << 20 // all that an engine may print in answer to one command
)

// await reads up to the line that starts with word, and returns that line's other words. Lines
// before it go to each, which may be nil.
func (p *process) await(ctx context.Context, word string, each func(words []string)) ([]string, error) {
	for printed := 0; printed <= maxReplyBytes; {
		select {
		case <-ctx.Done():
			return nil, fmt.Errorf("waiting for %s: %w", word, context.Cause(ctx))
		case line, open := <-p.lines:
			if !open && errors.Is(p.readErr, bufio.ErrTooLong) {
				return nil, fmt.Errorf("it printed a line of more than %d bytes", maxLineBytes)
			}
			if !open {
				return nil, p.died()
			}
			printed += len(line) + 1
			switch words := strings.Fields(line); {
			case len(words) == 0:
			case words[0] == word:
				return words[1:], nil
			case each != nil:
				each(words)
			}
		}
	}
	return nil, fmt.Errorf("it printed more than %d bytes with no %s", maxReplyBytes, word)
}
