package setting_test

import (
	"strings"
	"testing"

	"example.com/rookery/internal/setting"
)

const refused = "(refused)"

var kinds = map[string]struct {
	parse func(string) (string, error)
	want  map[string]string
}{
	"list": {func(text string) (string, error) { return strings.Join(setting.List(text), ","), nil }, map[string]string{
		"a:1, b:2": "a:1,b:2", "a:1 b:2\r\n": "a:1,b:2", "a:1;b:2,": "a:1,b:2", `"a:1, b:2"`: "a:1,b:2", `["a:1", 'b:2']`: "a:1,b:2",
		"[::1]:1, [::2]:2": "[::1]:1,[::2]:2", "[[::1]:1]": "[::1]:1", "[::1]": "[::1]", "[10.0.0.1]": "10.0.0.1", " ": "",
	}},
	"header": {setting.Header, map[string]string{
		`"CF-IPCountry"`: "CF-IPCountry", " X-Country ": "X-Country", "X-Country:": "X-Country", "X Country": refused, "X-Country: GB": refused,
	}},
	"country": {setting.Country, map[string]string{
		"UK": "GB", "uk": "GB", "gb": "GB", "POL": "PL", "XK": "XK", "XX": "XX", "Britain": refused, "G": refused,
	}},
	"origin": {setting.Origin, map[string]string{
		"*": "*", "*.example.com": "*.example.com", "node[12].example.com": "node[12].example.com", "localhost:3000/": "localhost:3000",
		"https://Play.Example.com/":        "https://play.example.com",
		"https://example.com:443/a?b#c":    "https://example.com",
		"example.com:443":                  "https://example.com",
		"http://example.com:80":            "http://example.com",
		"http://example.com:443":           "http://example.com:443",
		"wss://example.com/ws":             "https://example.com",
		"https://*.Schach-Bücher.de:8443/": "https://*.xn--schach-bcher-klb.de:8443",
		"http://[::1]:3000":                `http://\[::1\]:3000`,
		"capacitor://localhost":            "capacitor://localhost",
		"https://":                         refused, "a[": refused,
	}},
	"socket": {setting.SocketURL, map[string]string{
		"https://Example.com:443/":           "wss://example.com/ws",
		"ws://example.com:80/ws/":            "ws://example.com/ws",
		"https://example.com/index.html#top": "wss://example.com/ws",
		`"wss://example.com:8443/chess "`:    "wss://example.com:8443/chess/ws",
		"https://example.com//a/../chess/ws": "wss://example.com/chess/ws",
		"https://example.com/chess/":         refused,
		"https://bücher.de":                  "wss://xn--bcher-kva.de/ws",
		"http://[::1]:8080":                  "ws://[::1]:8080/ws",
		"example.com":                        refused, "ftp://example.com": refused,
	}},
}

func TestValuesAsPeopleWriteThem(t *testing.T) {
	for name, kind := range kinds {
		for text, want := range kind.want {
			got, err := kind.parse(text)
			if err != nil {
				got = refused
			}
			if got != want {
				t.Errorf("the %s %q: got %q and %v, want %q", name, text, got, err, want)
			}
		}
	}
}

// FuzzValues holds that nothing stops a parser, and that a country or a header, once read, stays as it is.
func FuzzValues(f *testing.F) {
	for _, kind := range kinds {
		for text := range kind.want {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for name, kind := range kinds {
			first, err := kind.parse(text)
			if err != nil || name != "country" && name != "header" {
				continue
			}
			if again, err := kind.parse(first); err != nil || again != first {
				t.Errorf("the %s %q is %q, and then %q, %v", name, text, first, again, err)
			}
		}
	})
}
