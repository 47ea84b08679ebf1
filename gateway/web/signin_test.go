package web

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestSignInKeepsOnlyATokenAndGivesItBack(t *testing.T) {
	put := func(body, origin string) *httptest.ResponseRecorder {
		w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodPut, SignInPath, strings.NewReader(body))
		r.Header.Set("Origin", origin)
		SignIn(w, r)
		return w
	}
	for _, body := range []string{"", "g1.a; Domain=example.com", strings.Repeat("a", tokenLimit+1)} {
		if w := put(body, ""); w.Code != http.StatusBadRequest || w.Header().Get("Set-Cookie") != "" {
			t.Errorf("%.30q got %d, and the cookie %q", body, w.Code, w.Header().Get("Set-Cookie"))
		}
	}
	for origin, secure := range map[string]string{"http://club.example": "", "https://club.example": " Secure;"} {
		want := "rookery-sign-in=g1.ann.x; Path=/sign-in; Max-Age=34560000; HttpOnly;" + secure + " SameSite=Strict"
		if got := put("g1.ann.x", origin).Header().Get("Set-Cookie"); got != want {
			t.Errorf("a page at %s got %q", origin, got)
		}
	}

	w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodGet, SignInPath, nil)
	r.Header.Set("Cookie", "rookery-sign-in=g1.ann.x")
	if SignIn(w, r); w.Body.String() != "g1.ann.x" || w.Header().Get("Cache-Control") != "no-store" {
		t.Errorf("got %q, with the headers %v", w.Body, w.Header())
	}
}
