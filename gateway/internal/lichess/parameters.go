package lichess

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/rookery/gateway/internal/lichess/shape"
	pb "example.com/rookery/protos/rookery/v1"
)

// bodyLimit is the size of a socket's largest request.
const bodyLimit = 16 << 10

const invalid = pb.Code_CODE_INVALID

// parameters are those of the query and the body together. Its methods keep the
// first fault in err, and return a default for it.
type parameters struct {
	values url.Values
	err    error
}

// readParameters takes a body in JSON or as a form, since clients send both.
func (r *request) readParameters() (err error) {
	r.body, err = io.ReadAll(http.MaxBytesReader(r.out.w, r.in.Body, bodyLimit))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return pb.Code_CODE_TOO_LARGE.Errorf("a request may have %d bytes at most", bodyLimit)
	}
	var inBody url.Values
	switch kind, _, _ := mime.ParseMediaType(r.in.Header.Get("Content-Type")); {
	case err != nil || len(r.body) == 0:
	case kind == "application/json":
		inBody, err = readJSON(r.body)
	case strings.HasPrefix(kind, "multipart/"):
		err = errors.New("send JSON or application/x-www-form-urlencoded")
	default:
		inBody, err = url.ParseQuery(string(r.body))
	}
	values, queryErr := url.ParseQuery(r.in.URL.RawQuery)
	if err = cmp.Or(err, queryErr); err != nil {
		return invalid.Errorf("the parameters cannot be read: %.200v", err)
	}
	maps.Copy(values, inBody)
	r.params.values = values
	// A message's strings must be UTF-8.
	if !utf8.ValidString(r.in.URL.Path + fmt.Sprint(values)) {
		return invalid.Errorf("the path and the parameters must be in UTF-8")
	}
	return nil
}

// readJSON names the fields of a nested object as a form does: "clock.limit".
func readJSON(body []byte) (url.Values, error) {
	var object map[string]any
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	err := decoder.Decode(&object)
	values := url.Values{}
	var flatten func(prefix string, object map[string]any)
	flatten = func(prefix string, object map[string]any) {
		for name, value := range object {
			if inner, nested := value.(map[string]any); nested {
				flatten(prefix+name+".", inner)
			} else if value != nil {
				values.Set(prefix+name, fmt.Sprint(value))
			}
		}
	}
	flatten("", object)
	return values, err
}

func (p *parameters) fail(err error) { p.err = cmp.Or(p.err, err) }

func (p *parameters) text(name string) string { return strings.TrimSpace(p.values.Get(name)) }

func (p *parameters) has(name string) bool { return p.text(name) != "" }

func splitList(text string) (items []string) {
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func (p *parameters) list(name string) []string { return splitList(strings.Join(p.values[name], ",")) }

func parseFlag(name, text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, invalid.Errorf("%s is true or false, not %.20q", name, text)
}

func (p *parameters) flag(name string, usual bool) bool {
	if !p.has(name) {
		return usual
	}
	value, err := parseFlag(name, p.text(name))
	p.fail(err)
	return value
}

// number reads a whole number from 0 up.
func (p *parameters) number(name string, usual int64) int64 {
	if !p.has(name) {
		return usual
	}
	n, err := strconv.ParseInt(p.text(name), 10, 64)
	if err != nil || n < 0 {
		p.fail(invalid.Errorf("%s is a whole number from 0 up, not %.20q", name, p.text(name)))
		return usual
	}
	return n
}

// millis reads a length of time that is given in units of so many milliseconds.
func (p *parameters) millis(name string, unit float64) uint32 {
	n, err := strconv.ParseFloat(cmp.Or(p.text(name), "0"), 64)
	if ms := math.Round(n * unit); err == nil && ms >= 0 && ms <= math.MaxUint32 {
		return uint32(ms)
	}
	p.fail(invalid.Errorf("%s is not a length of time: %.20q", name, p.text(name)))
	return 0
}

// seat reads "color", and is nil for a random one.
func (p *parameters) seat() *uint32 {
	color := cmp.Or(p.text("color"), "random")
	if seat := slices.Index(shape.Colors[:], color); seat >= 0 {
		return new(uint32(seat))
	} else if color != "random" {
		p.fail(invalid.Errorf("color is white, black or random, not %.20q", color))
	}
	return nil
}

// refuseIf is for a parameter that would change the outcome, and that we cannot honour.
func (p *parameters) refuseIf(given bool, what string) {
	if given {
		p.fail(pb.Code_CODE_NOT_OFFERED.Errorf("%s is not offered here", what))
	}
}

// setup reads a variant and a time control, whose base time is in units of so many milliseconds.
func (p *parameters) setup(base string, unit float64, increment string) *pb.Setup {
	setup := &pb.Setup{Variant: cmp.Or(p.text("variant"), shape.Standard), Time: &pb.TimeControl{
		BaseMs: p.millis(base, unit), IncrementMs: p.millis(increment, 1000), Days: uint32(min(p.number("days", 0), math.MaxUint32)),
	}}
	p.refuseIf(!shape.IsChess(setup), fmt.Sprintf("the variant %.20q", setup.Variant))
	p.refuseIf(p.has(base) && setup.Time.BaseMs == 0 && setup.Time.Days == 0, "a clock that starts at 0")
	return setup
}
