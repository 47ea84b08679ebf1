package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
)

// The system's table of types differs from machine to machine.
var contentTypes = map[string]string{
	".html":        "text/html; charset=utf-8",
	".js":          "text/javascript; charset=utf-8",
	".css":         "text/css; charset=utf-8",
	".txt":         "text/plain; charset=utf-8",
	".png":         "image/png",
	".svg":         "image/svg+xml",
	".wasm":        "application/wasm",
	".webmanifest": "application/manifest+json",
	".woff2":       "font/woff2",
}

// file is one file of a release. It is kept in one encoding, and gets the other
// when that is first asked for.
type file struct {
	contentType, digest string
	size                int // when plain
	plain, gzipped      func() []byte
}

func plainFile(name string, data []byte) file {
	return file{
		contentType: contentTypes[path.Ext(name)], digest: digest(data), size: len(data),
		plain: func() []byte { return data },
		gzipped: sync.OnceValue(func() []byte {
			var packed bytes.Buffer
			z, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
			_, _ = z.Write(data)
			z.Close()
			return packed.Bytes()
		}),
	}
}

// gzippedFile is for one that the build has compressed, being too large to do here.
func gzippedFile(name string, packed []byte) file {
	return file{
		contentType: contentTypes[path.Ext(name)], digest: digest(packed),
		size:    int(binary.LittleEndian.Uint32(packed[len(packed)-4:])), // gzip's last field
		gzipped: func() []byte { return packed },
		plain: sync.OnceValue(func() []byte {
			z, _ := gzip.NewReader(bytes.NewReader(packed))
			data, _ := io.ReadAll(z)
			return data
		}),
	}
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:12])
}

func (f file) serve(w http.ResponseWriter, r *http.Request) {
	h, body, tag := w.Header(), f.plain, f.digest
	if acceptsGzip(r) && len(f.gzipped()) < f.size {
		body, tag = f.gzipped, tag+"-gzip"
		h.Set("Content-Encoding", "gzip")
	}
	h.Set("Content-Type", f.contentType)
	h.Set("Vary", "Accept-Encoding")
	h.Set("ETag", `"`+tag+`"`)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body()))
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		coding, weight, weighted := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q=")
		if strings.EqualFold(coding, "gzip") {
			q, _ := strconv.ParseFloat(weight, 64)
			return !weighted || q > 0
		}
	}
	return false
}
