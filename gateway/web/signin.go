package web

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"
)

// SignInPath is where to serve SignIn, and the only address to which a browser
// sends the cookie.
const SignInPath = "/sign-in"

const (
	signInCookie = "rookery-sign-in"
	// cookieLife is the most that browsers allow. Each visit renews it.
	cookieLife = 400 * 24 * time.Hour
	tokenLimit = 256
)

var tokenForm = regexp.MustCompile(`^[A-Za-z0-9._-]+$`)

// SignIn keeps a page's token in a cookie, and gives it back: Safari erases
// what a script has stored after a week away, but not what a server has set. The
// cookie opens nothing itself. Another site can neither read the answer, nor
// send a PUT without a CORS preflight, which fails.
func SignIn(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Cache-Control", "no-store")
	h.Set("Content-Type", "text/plain; charset=utf-8")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("X-Content-Type-Options", "nosniff")
	if r.Method != http.MethodPut {
		if cookie, err := r.Cookie(signInCookie); err == nil {
			_, _ = io.WriteString(w, cookie.Value)
		}
		return
	}
	token, err := io.ReadAll(http.MaxBytesReader(w, r.Body, tokenLimit))
	if err != nil || !tokenForm.Match(token) {
		http.Error(w, "the body must be a token from a Welcome", http.StatusBadRequest)
		return
	}
	http.SetCookie(w, &http.Cookie{
		Name: signInCookie, Value: string(token), Path: SignInPath, MaxAge: int(cookieLife.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteStrictMode,
		// Behind a proxy that ends TLS, only the page knows how it was served.
		Secure: strings.HasPrefix(r.Header.Get("Origin"), "https:") || r.TLS != nil,
	})
	w.WriteHeader(http.StatusNoContent)
}
