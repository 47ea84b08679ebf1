package setting

import (
	"fmt"
	"net/mail"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"
)

// longestSiteName still fits a phone's masthead.
const longestSiteName = 30

// SiteName reads what an operator calls their site.
func SiteName(text string) (string, error) {
	name := strings.Join(strings.Fields(text), " ")
	// A quote at one end only is the name's own, as in Players'.
	if trimmed := Trim(name); !strings.HasPrefix(name, trimmed) && !strings.HasSuffix(name, trimmed) {
		name = trimmed
	}
	if !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) || Trim(name) == "" || utf8.RuneCountInString(name) > longestSiteName {
		return "", fmt.Errorf("a site's name is text of 1 to %d characters", longestSiteName)
	}
	return name, nil
}

// PageURL reads the address of a web page.
func PageURL(text string) (string, error) {
	if text = Trim(text); text == "" {
		return "", nil
	}
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Hostname() == "" {
		return "", fmt.Errorf("%q is not a URL such as https://example.com/page", text)
	}
	return u.String(), nil
}

// Contact reads an email address, or the address of a web page, and returns a link to it.
func Contact(text string) (string, error) {
	if page, err := PageURL(text); err == nil {
		return page, nil
	}
	address, err := mail.ParseAddress(strings.TrimPrefix(Trim(text), "mailto:"))
	if err != nil {
		return "", fmt.Errorf("%q is neither an email address nor a URL such as https://example.com/help", text)
	}
	return "mailto:" + address.Address, nil
}
