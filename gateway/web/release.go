package web

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// embedded has the committed bundle, and what deploy/build-wasm has built, if it has run.
//
//go:embed dist all:built
var embedded embed.FS

const (
	pagePath   = "/index.html"
	workerPath = "/service-worker.js"
)

// release is all the files that make one version of the client, by address.
type release map[string]file

// newRelease reads from a tree like [embedded]. The page and the service worker
// are told of the files that the bundle cannot know.
func newRelease(tree fs.FS, stockfish Stockfish, site Site) release {
	r := release{}
	// Reading what is embedded cannot fail.
	_ = fs.WalkDir(tree, "dist", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			data, _ := fs.ReadFile(tree, name)
			r[strings.TrimPrefix(name, "dist")] = plainFile(name, data)
		}
		return nil
	})
	site.writeInto(r)
	var program, engine string
	if packed, err := fs.ReadFile(tree, "built/rookery.wasm.gz"); err == nil {
		glue, _ := fs.ReadFile(tree, "built/wasm_exec.js")
		program = r.addFolder("device", release{"rookery.wasm": gzippedFile(".wasm", packed), "wasm_exec.js": plainFile(".js", glue)})
		// Only that program can use Stockfish.
		if stockfish.Found() {
			engine = r.addFolder("stockfish", stockfish.files) + stockfishScript
		}
	}

	id := r.digest()
	metas := fmt.Appendf(nil, "<meta name=\"release\" content=%q data-device=%q data-stockfish=%q>\n</head>", id, program, engine)
	page := plainFile(pagePath, bytes.Replace(r[pagePath].plain(), []byte("</head>"), metas, 1))
	// Under a name of its own, the page cannot come from a node of another release.
	ownPage := "/assets/page-" + id + ".html"
	r[pagePath], r[ownPage] = page, page

	sizes := map[string]int{}
	for address, f := range r {
		if address != pagePath && address != workerPath {
			sizes[address] = f.size
		}
	}
	described, _ := json.Marshal(map[string]any{"id": id, "page": ownPage, "sizes": sizes})
	r[workerPath] = plainFile(workerPath, fmt.Appendf(nil, "const release = %s;\n%s", described, r[workerPath].plain()))
	return r
}

// addFolder adds files that find each other by name, in a folder that is named
// by their content. It returns its address.
func (r release) addFolder(name string, files release) string {
	folder := "/assets/" + name + "-" + files.digest() + "/"
	for name, f := range files {
		r[folder+name] = f
	}
	return folder
}

func (r release) digest() string {
	var all []byte
	for _, address := range slices.Sorted(maps.Keys(r)) {
		all = fmt.Appendln(all, address, r[address].digest)
	}
	return digest(all)
}

// PlaysOnDevice reports whether this program was built with the WebAssembly that
// lets the client play with no server.
func PlaysOnDevice() bool {
	_, err := fs.Stat(embedded, "built/rookery.wasm.gz")
	return err == nil
}
