package console

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"
)

func TestThePageAndAllThatItNamesAreServed(t *testing.T) {
	mux := http.NewServeMux()
	Handle(mux)
	get := func(path string) *httptest.ResponseRecorder {
		w := httptest.NewRecorder()
		mux.ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
		return w
	}
	paths := []string{"/", "/console/licences.txt"}
	for _, link := range regexp.MustCompile(`(?:src|href)="([^"]+)"`).FindAllStringSubmatch(get("/").Body.String(), -1) {
		paths = append(paths, "/"+link[1])
	}
	if len(paths) < 4 {
		t.Fatalf("the page names no script and style: %q", paths)
	}
	for _, path := range paths {
		if w := get(path); w.Code != http.StatusOK || w.Header().Get("Content-Type") == "" || w.Header().Get("Content-Security-Policy") != policy {
			t.Errorf("%s: %d, %v", path, w.Code, w.Header())
		}
	}
	for _, path := range []string{"/other", "/console/other.js", "/console/..%2fconsole.go"} {
		if w := get(path); w.Code != http.StatusNotFound {
			t.Errorf("%s: %d", path, w.Code)
		}
	}
}
