package setting

import (
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"path"
	"regexp"
	"strings"

	"golang.org/x/net/idna"
)

// The schemes of a page and of its socket.
var (
	pageSchemes   = map[string]string{"ws": "http", "http": "http", "wss": "https", "https": "https"}
	socketSchemes = map[string]string{"http": "ws", "https": "wss"}
	defaultPorts  = map[string]string{"http": ":80", "https": ":443"}
)

// asSent returns a host as browsers send it: in lower case, in ASCII, and without its default port.
func asSent(scheme, host string) (string, error) {
	host = strings.ToLower(strings.TrimSuffix(host, defaultPorts[scheme]))
	name, port, err := net.SplitHostPort(host)
	if err != nil || strings.Contains(name, ":") {
		return idna.ToASCII(host)
	}
	name, err = idna.ToASCII(name)
	return name + ":" + port, err
}

var ipv6Host = regexp.MustCompile(`^\[([0-9a-f:.]*:[0-9a-f:.]*)\]`)

func endsInBareIPv6(list string) bool {
	_, err := netip.ParseAddr(strings.TrimSuffix(list[strings.LastIndex(list, "[")+1:], "]"))
	return err == nil && strings.Contains(list[strings.LastIndex(list, "["):], ":")
}

// Origin reads a host, a pattern such as *.example.com, or the address of a page. It returns
// a pattern for [path.Match] that fits the Origin header, or its host if there is no scheme.
func Origin(text string) (string, error) {
	scheme, rest, found := strings.Cut(text, "://")
	if !found {
		scheme, rest = "", text
	}
	host, _, _ := strings.Cut(rest, "/")
	host, _, _ = strings.Cut(host, "#")
	scheme = strings.ToLower(scheme)
	for page, port := range defaultPorts {
		if pageSchemes[scheme] == page || scheme == "" && strings.HasSuffix(host, port) {
			scheme = page
		}
	}
	host, err := asSent(scheme, host)
	pattern := ipv6Host.ReplaceAllString(host, `\[$1\]`)
	if _, bad := path.Match(pattern, ""); err != nil || bad != nil || host == "" {
		return "", fmt.Errorf("%q is neither a host nor a pattern such as *.example.com", text)
	}
	if scheme != "" {
		pattern = scheme + "://" + pattern
	}
	return pattern, nil
}

// SocketURL reads the address of a node's site or of its socket, and returns the socket's.
// Only a socket's may have a path, since the pages name their files from the root.
func SocketURL(text string) (string, error) {
	if text = Trim(text); text == "" {
		return "", nil
	}
	u, err := url.Parse(text)
	if err != nil || pageSchemes[u.Scheme] == "" || u.Hostname() == "" {
		return "", fmt.Errorf("%q is not a URL such as https://play.example.com or wss://play.example.com/ws", text)
	}
	page := pageSchemes[u.Scheme]
	if u.Host, err = asSent(page, u.Host); err != nil {
		return "", fmt.Errorf("%q: %w", text, err)
	}
	// A browser opens no socket whose address has a fragment.
	site := u.Scheme == page
	u.Scheme, u.Fragment, u.RawFragment = socketSchemes[page], "", ""
	if u.Path = path.Join("/", strings.TrimSuffix(u.Path, "/index.html")); !strings.HasSuffix(u.Path, "/ws") {
		if u.Path = path.Join(u.Path, "ws"); site && u.Path != "/ws" {
			return "", fmt.Errorf("the browser client runs only at the root of a host, so give it a host of its own; "+
				"or, to put only the socket under that path, say %s", u)
		}
	}
	return u.String(), nil
}
