package web

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

const program = "\x00asm, and a good deal more, and a good deal more, and a good deal more, and a good deal more"

// tree is what a node embeds, with a program for devices or without.
func tree(built bool) fs.FS {
	files := fstest.MapFS{
		"dist/index.html":        {Data: []byte("<head>\n</head>")},
		"dist/service-worker.js": {Data: []byte("work()")},
		"dist/assets/main-A.js":  {Data: []byte("main()")},
	}
	if built {
		files["built/rookery.wasm.gz"] = &fstest.MapFile{Data: plainFile("", []byte(program)).gzipped()}
		files["built/wasm_exec.js"] = &fstest.MapFile{Data: []byte("class Go {}")}
	}
	return files
}

func writeStockfish(t *testing.T, folder, version string) string {
	t.Helper()
	if err := os.MkdirAll(folder, 0o755); err != nil {
		t.Fatal(err)
	}
	for _, name := range stockfishFiles {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(name+version), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func someStockfish(t *testing.T, version string) Stockfish {
	t.Helper()
	stockfish, err := LoadStockfish(writeStockfish(t, t.TempDir(), version))
	if err != nil {
		t.Fatal(err)
	}
	return stockfish
}

func fetch(r release, address string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	handler(func() []string { return nil }, func() release { return r }).ServeHTTP(w, httptest.NewRequest(http.MethodGet, address, nil))
	return w
}

// told returns what the page is told of the release.
func told(r release) (id, device, stockfish string) {
	m := regexp.MustCompile(`content="(.*)" data-device="(.*)" data-stockfish="(.*)"`).FindStringSubmatch(fetch(r, "/").Body.String())
	return m[1], m[2], m[3]
}

func TestTheServiceWorkerIsToldOfEveryFile(t *testing.T) {
	r := newRelease(tree(true), someStockfish(t, "19"), Site{})
	id, device, stockfish := told(r)
	var described struct {
		ID, Page string
		Sizes    map[string]int
	}
	script := fetch(r, "/service-worker.js").Body.Bytes()
	if err := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(script, []byte("const release = ")))).Decode(&described); err != nil {
		t.Fatal(err)
	}
	if described.ID != id || fetch(r, described.Page).Body.String() != fetch(r, "/").Body.String() {
		t.Errorf("the page is of release %s, and the worker is %s", id, script)
	}
	licence := strings.Replace(stockfish, stockfishScript, "Copying.txt", 1)
	for _, address := range []string{described.Page, "/assets/main-A.js", device + "rookery.wasm", device + "wasm_exec.js", stockfish, licence} {
		if w := fetch(r, address); w.Code != http.StatusOK || w.Body.Len() != described.Sizes[address] {
			t.Errorf("%s: status %d and %d bytes, of %d", address, w.Code, w.Body.Len(), described.Sizes[address])
		}
	}
	if w := fetch(r, device+"rookery.wasm"); w.Body.String() != program || w.Header().Get("Content-Type") != "application/wasm" {
		t.Errorf("the program is %q, as %v", w.Body, w.Header())
	}
}

func TestAnyChangeMakesAnotherRelease(t *testing.T) {
	ids := map[string]bool{}
	for _, r := range []release{
		newRelease(tree(false), Stockfish{}, Site{}), newRelease(tree(true), Stockfish{}, Site{}),
		newRelease(tree(true), someStockfish(t, "19"), Site{}), newRelease(tree(true), someStockfish(t, "19"), Site{}), newRelease(tree(true), someStockfish(t, "20"), Site{}),
	} {
		id, _, _ := told(r)
		ids[id] = true
	}
	if len(ids) != 4 {
		t.Errorf("four different releases have the ids %v", ids)
	}
}

func TestAPlainBuildOffersNothingForDevices(t *testing.T) {
	if _, device, stockfish := told(newRelease(tree(false), someStockfish(t, "19"), Site{})); device != "" || stockfish != "" {
		t.Errorf("the page is told of %q and %q", device, stockfish)
	}
}

func TestFindingStockfish(t *testing.T) {
	for place, want := range map[string]bool{"bin/web-stockfish": true, "share/rookery/web-stockfish": true, "web-stockfish": false} {
		root := t.TempDir()
		writeStockfish(t, filepath.Join(root, place), "19")
		if got, err := findStockfish(filepath.Join(root, "bin")); err != nil || got.Found() != want {
			t.Errorf("in %s: found is %v, with %v", place, got.Found(), err)
		}
	}
	unlicensed := writeStockfish(t, t.TempDir(), "19")
	if err := os.Remove(filepath.Join(unlicensed, "Copying.txt")); err != nil {
		t.Fatal(err)
	}
	if _, err := LoadStockfish(unlicensed); err == nil || !strings.Contains(err.Error(), "Copying.txt") {
		t.Errorf("a folder with no licence gave %v", err)
	}
}

func TestTheProgramForDevicesIsLight(t *testing.T) {
	packed, err := fs.ReadFile(embedded, "built/rookery.wasm.gz")
	switch {
	case err != nil && os.Getenv("CI") == "true":
		t.Fatal(err)
	case err != nil:
		t.Skip("skipped until `make wasm` has run")
	case len(packed) > 3_000_000:
		t.Errorf("it is %d bytes; the limit is 3 MB", len(packed))
	}
	t.Logf("%d bytes", len(packed))
}
