// Package lichess reads the CSV of the Lichess puzzle database, as it is published or as a
// spreadsheet saves it. It holds one row at a time, since the whole has millions.
package lichess

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/rookery/games/puzzle"
)

const (
	maxLineBytes = 64 << 10
	// headerWithin is how many lines of titles and notes may come first.
	headerWithin = 100
	separators   = ",;\t|"
)

// A RowError is a row that is no puzzle. Reading goes on after it.
type RowError struct {
	// Line counts from 1, as an editor does.
	Line int
	// ID is the row's PuzzleId, if it has one.
	ID  string
	Err error
}

func (e *RowError) Error() string {
	if e.ID == "" {
		return fmt.Sprintf("line %d: %v", e.Line, e.Err)
	}
	return fmt.Sprintf("line %d (%.20q): %v", e.Line, e.ID, e.Err)
}

func (e *RowError) Unwrap() error { return e.Err }

// Read yields the puzzle of each row, or a *RowError. Any other error is the last. Themes that
// package puzzle does not have are dropped.
func Read(r io.Reader) iter.Seq2[puzzle.Puzzle, error] {
	return func(yield func(puzzle.Puzzle, error) bool) {
		// No field has a line break, so rows are split first: a stray quote then spoils only its own.
		lines := bufio.NewScanner(transform.NewReader(r, textunicode.BOMOverride(transform.Nop)))
		lines.Buffer(nil, maxLineBytes)
		lines.Split(splitLines)
		var form *layout
		number := 0
		for lines.Scan() && (form != nil || number < headerWithin) {
			number++
			line := strings.TrimPrefix(lines.Text(), "\uFEFF")
			if !strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune(separators+`"`, r) }) {
				continue
			}
			// Files that were joined have a header each.
			if header := readHeader(line); header != nil {
				form = header
				continue
			}
			if form == nil {
				// The database was once published with no header.
				if form = headless(line); form == nil {
					continue
				}
			}
			if !yield(form.read(line, number)) {
				return
			}
		}
		switch err := lines.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			yield(puzzle.Puzzle{}, fmt.Errorf("line %d is longer than %d bytes, so this is no CSV of puzzles", number+1, maxLineBytes))
		case err != nil:
			yield(puzzle.Puzzle{}, fmt.Errorf("after line %d: %w", number, err))
		case form == nil:
			yield(puzzle.Puzzle{}, fmt.Errorf("none of its first %d lines is a header with the columns FEN, Moves and Rating; "+
				"if it is compressed or a workbook, unpack it or save it as CSV", headerWithin))
		}
	}
}

// splitLines ends a line at LF, CRLF or CR.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if end >= 0 && end+1 < len(data) && data[end] == '\r' && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// A layout is a file's separator, and the indexes of its columns. One that it lacks is -1.
type layout struct {
	separator                      rune
	id, fen, moves, rating, themes int
	// columns counts those of the header, and is 0 without one.
	columns int
}

func split(line string, separator rune) ([]string, error) {
	if !strings.Contains(line, `"`) {
		return strings.Split(line, string(separator)), nil
	}
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t'
	fields, err := reader.Read()
	if bad, ok := errors.AsType[*csv.ParseError](err); ok {
		return nil, bad.Err
	}
	return fields, err
}

func readHeader(line string) *layout {
	if line = strings.ToLower(line); !strings.Contains(line, "rating") {
		return nil
	}
	for _, separator := range separators {
		names, _ := split(line, separator)
		column := func(want string) int {
			return slices.IndexFunc(names, func(name string) bool { return strings.Map(lettersOnly, name) == want })
		}
		form := &layout{separator, column("puzzleid"), column("fen"), column("moves"), column("rating"), max(column("themes"), column("theme")), len(names)}
		if min(form.fen, form.moves, form.rating) >= 0 {
			return form
		}
	}
	return nil
}

func lettersOnly(r rune) rune {
	if unicode.IsLetter(r) {
		return r
	}
	return -1
}

// headless returns the published layout, if a line's second field has the look of a FEN.
func headless(line string) *layout {
	for _, separator := range separators {
		if fields, _ := split(line, separator); len(fields) > 7 && strings.Count(fields[1], "/") == 7 {
			return &layout{separator, 0, 1, 2, 3, 7, 0}
		}
	}
	return nil
}

func (l *layout) read(line string, number int) (puzzle.Puzzle, error) {
	fields, err := split(line, l.separator)
	// A list of themes that was typed without quotes spills into further fields.
	if err == nil && l.columns > 0 && len(fields) > l.columns && strings.TrimSpace(strings.Join(fields[l.columns:], "")) != "" {
		if l.themes == l.columns-1 {
			fields = append(fields[:l.themes], strings.Join(fields[l.themes:], " "))
		} else if l.themes >= 0 {
			err = fmt.Errorf("it has %d fields and the header %d; put quotes around a field that has a %q in it", len(fields), l.columns, l.separator)
		}
	}
	field := func(column int) string {
		if column < 0 || column >= len(fields) {
			return ""
		}
		return strings.Join(strings.Fields(fields[column]), " ")
	}
	if needed := max(l.fen, l.moves, l.rating) + 1; err == nil && len(fields) < needed {
		err = fmt.Errorf("it has %d of the %d fields that it needs", len(fields), needed)
	}
	var p puzzle.Puzzle
	if err == nil {
		p, err = parse(field(l.fen), field(l.moves), field(l.rating), field(l.themes))
	}
	if err != nil {
		return p, &RowError{number, field(l.id), err}
	}
	return p, nil
}

// thousands is a rating with a mark after its first digit. None is small enough for 1.500 to mean one
// and a half.
var thousands = regexp.MustCompile(`^([1-9])[.,'’ ](\d{3}(?:[.,]0+)?)$`)

func parse(fen, moves, rating, tags string) (puzzle.Puzzle, error) {
	value, err := strconv.ParseFloat(strings.Replace(thousands.ReplaceAllString(rating, "$1$2"), ",", ".", 1), 64)
	if err != nil || value != math.Trunc(value) || math.Abs(value) > math.MaxInt32 {
		return puzzle.Puzzle{}, fmt.Errorf("its rating is %.20q, not a whole number", rating)
	}
	named := words(tags)
	themes := slices.DeleteFunc(puzzle.Themes(), func(theme puzzle.Theme) bool { return !spells(named, strings.ToLower(string(theme))) })
	return puzzle.New(fen, words(strings.NewReplacer("-", "", "=", "").Replace(moves)), int(value), themes)
}

// words reads a list in lower case, whatever its brackets, quotes and separators.
func words(list string) []string {
	return strings.FieldsFunc(strings.ToLower(list), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// spells reports whether a run of words makes up a name, as "mate in 2" does "matein2".
func spells(words []string, name string) bool {
	for i := range words {
		rest, fits := name, true
		for j := i; fits && j < len(words); j++ {
			if rest, fits = strings.CutPrefix(rest, words[j]); fits && rest == "" {
				return true
			}
		}
	}
	return false
}
