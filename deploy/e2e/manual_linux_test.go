package e2e

import (
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

// code matches a line of an indented block, or a span in backticks.
var code = regexp.MustCompile("(?m)^    (\\S.*)$|`([^`\n]+)`")

// manual returns the first piece of code on a page of docs/ that begins with some words.
func manual(t *testing.T, page, begins string) string {
	t.Helper()
	for _, found := range code.FindAllStringSubmatch(strings.ReplaceAll(read(t, "../docs/"+page), "\\\n", ""), -1) {
		if line, _, _ := strings.Cut(found[1]+found[2], "  #"); strings.HasPrefix(line, begins) {
			return strings.TrimSpace(strings.TrimSuffix(line, "…"))
		}
	}
	t.Fatalf("docs/%s does not say %q", page, begins)
	return ""
}

// serveCommand is the manual's first start on a machine, with the flags that another page adds.
func serveCommand(m *machine, page string) string {
	own := regexp.MustCompile(`(--advertise |--public-url https://)a\.example\.com`)
	first := own.ReplaceAllString(manual(m.t, "operating.md", "rookery serve --data"), "${1}"+m.name)
	return first + strings.TrimPrefix(manual(m.t, page, "rookery serve "), "rookery serve")
}

func fetch(address string) (string, error) {
	response, err := (&http.Client{Timeout: patience}).Get(address)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("%s: %s: %s", address, response.Status, body)
	}
	return string(body), err
}

func awaitReady(t *testing.T, scheme string, machines ...*machine) {
	t.Helper()
	for _, m := range machines {
		eventually(t, func() error {
			_, err := fetch(scheme + "://" + m.name + ":9080/readyz")
			return err
		})
	}
}
