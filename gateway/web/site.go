package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"html"
)

// DefaultName is the site's name in the bundle.
const DefaultName = "Rookery"

const manifestPath = "/manifest.webmanifest"

// Site is what an operator calls their site, and the links to their own pages. Any may be empty.
type Site struct {
	Name                   string
	Terms, Safety, Support string
}

// writeInto puts the site in the page and the app's manifest. That makes
// another release, so installed apps take it up as they would an upgrade.
func (s Site) writeInto(r release) {
	name := cmp.Or(s.Name, DefaultName)
	text := html.EscapeString
	page := bytes.ReplaceAll(r[pagePath].plain(), []byte(">"+DefaultName), []byte(">"+text(name)))
	meta := fmt.Appendf(nil, `<meta name="site" content="%s" data-terms="%s" data-safety="%s" data-support="%s">`+"\n</head>",
		text(name), text(s.Terms), text(s.Safety), text(s.Support))
	r[pagePath] = plainFile(pagePath, bytes.Replace(page, []byte("</head>"), meta, 1))

	if manifest, ok := r[manifestPath]; ok {
		quoted, _ := json.Marshal(name) // A string always encodes.
		r[manifestPath] = plainFile(manifestPath, bytes.Replace(manifest.plain(), []byte(`"`+DefaultName+`"`), quoted, 1))
	}
}
