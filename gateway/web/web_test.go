package web

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
)

func get(address string, headers ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodGet, "http://chess.example"+address, nil)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	w := httptest.NewRecorder()
	Handler(func() []string {
		return []string{"wss://b.example/ws", "ws://127.0.0.1:8081/ws", "https://c.example", "ws://d.example;script-src/ws"}
	}, Stockfish{}, Site{}).ServeHTTP(w, r)
	return w
}

// firstScreen lists the page and all that it names.
func firstScreen() []string {
	addresses := []string{"/"}
	for _, link := range regexp.MustCompile(`(?:href|src)="([^"]+)"`).FindAllStringSubmatch(get("/").Body.String(), -1) {
		// Only a phone that is installing the app fetches the first, and the second is revalidated.
		if !strings.HasSuffix(link[1], ".png") && !strings.HasSuffix(link[1], ".webmanifest") {
			addresses = append(addresses, link[1])
		}
	}
	return addresses
}

// weigh adds up what is sent for some addresses.
func weigh(t *testing.T, addresses ...string) (total int) {
	t.Helper()
	for _, address := range addresses {
		w := get(address, "Accept-Encoding", "gzip")
		if w.Code != http.StatusOK || w.Header().Get("Content-Type") == "" {
			t.Errorf("%s: status %d, type %q", address, w.Code, w.Header().Get("Content-Type"))
		}
		total += w.Body.Len()
	}
	return total
}

func TestFirstScreenIsLight(t *testing.T) {
	addresses := firstScreen()
	english := weigh(t, addresses...)
	t.Logf("English: %d bytes in %d files", english, len(addresses))

	assets, err := os.ReadDir("dist/assets")
	if err != nil {
		t.Fatal(err)
	}
	translations, accents := map[string]int{}, 0
	for _, asset := range assets {
		if language, _, ok := strings.Cut(asset.Name(), "-first-"); ok {
			translations[language] = weigh(t, "/assets/"+asset.Name())
		} else if strings.Contains(asset.Name(), "latin-ext") {
			accents += weigh(t, "/assets/"+asset.Name())
		}
	}
	if len(addresses) < 4 || translations["pl"] == 0 {
		t.Fatalf("the page names only %v, with the translations %v; run make web", addresses, translations)
	}
	// Polish headlines fetch more of their font.
	translations["pl"] += accents
	for language, more := range translations {
		t.Logf("%s: %d bytes", language, english+more)
		if english+more > 150_000 {
			t.Errorf("the first screen in %s is %d bytes, of which %d are %v; the limit is 150 KB", language, english+more, english, addresses)
		}
	}
}

func TestScreensGetThePageAndMissingFilesDoNot(t *testing.T) {
	if w := get("/table/x7ad"); w.Code != http.StatusOK || w.Body.String() != get("/").Body.String() {
		t.Errorf("a screen's address gave status %d and %.40q", w.Code, w.Body)
	}
	for _, address := range []string{"/assets/main-OLD.js", "/assets/", "/web.go", "/favicon.ico"} {
		if w := get(address); w.Code != http.StatusNotFound || w.Header().Get("Cache-Control") != "" {
			t.Errorf("%s: status %d, cached as %q", address, w.Code, w.Header().Get("Cache-Control"))
		}
	}
}

func TestPolicyAdmitsOnlyTheClustersSockets(t *testing.T) {
	got := get("/").Header().Get("Content-Security-Policy")
	want := "; connect-src 'self' wss://chess.example ws://chess.example wss://b.example ws://127.0.0.1:8081;"
	if !strings.HasPrefix(got, "default-src 'none';") || !strings.Contains(got, want) || strings.Contains(got, "unsafe") {
		t.Errorf("the policy is %s", got)
	}
}

func TestCompression(t *testing.T) {
	plain := get("/").Body.Bytes()
	for accepted, want := range map[string]bool{"gzip": true, "br, GZIP; q=0.5": true, "gzip;q=0": false, "br": false} {
		w := get("/", "Accept-Encoding", accepted)
		var body io.Reader = w.Body
		if gzipped := w.Header().Get("Content-Encoding") == "gzip"; gzipped != want {
			t.Fatalf("accepting %q: gzipped is %v", accepted, gzipped)
		} else if gzipped {
			body, _ = gzip.NewReader(body)
		}
		if got, err := io.ReadAll(body); err != nil || !bytes.Equal(got, plain) {
			t.Errorf("accepting %q: another body, or %v", accepted, err)
		}
	}
}

func TestCaching(t *testing.T) {
	page := get("/").Header()
	if got := page.Get("Cache-Control"); got != "no-cache" {
		t.Errorf("the page is cached as %q", got)
	}
	// A page that is not sent again must still learn of new nodes.
	if w := get("/", "If-None-Match", page.Get("ETag")); w.Code != http.StatusNotModified || w.Header().Get("Content-Security-Policy") == "" {
		t.Errorf("revalidating gave status %d and %v", w.Code, w.Header())
	}
	for _, address := range firstScreen()[1:] {
		if got := get(address).Header().Get("Cache-Control"); !strings.Contains(got, "immutable") {
			t.Errorf("%s is cached as %q", address, got)
		}
	}
}
