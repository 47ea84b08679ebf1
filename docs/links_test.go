package docs_test

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// A page is where a Markdown file's links lead, and the anchors of its headings.
type page struct{ links, anchors []string }

// notInAnchor is what GitHub drops from a heading to make its anchor.
var notInAnchor = regexp.MustCompile(`[^\pL\pM\pN_ -]`)

func parsePage(source []byte) (p page) {
	seen := map[string]int{}
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.Link:
			p.links = append(p.links, string(n.Destination))
		case *ast.Image:
			p.links = append(p.links, string(n.Destination))
		case *ast.Heading:
			name := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(plainText(n, source)), ""), " ", "-")
			if seen[name]++; seen[name] > 1 {
				name = fmt.Sprint(name, "-", seen[name]-1)
			}
			p.anchors = append(p.anchors, name)
		}
		return ast.WalkContinue, nil
	})
	return p
}

func plainText(node ast.Node, source []byte) string {
	if leaf, ok := node.(*ast.Text); ok {
		return string(leaf.Value(source))
	}
	var all strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		all.WriteString(plainText(child, source))
	}
	return all.String()
}

// brokenLinks lists the links to files and headings that are not there. Other sites are not asked.
func brokenLinks(t *testing.T, files fs.FS) (broken []string, checked int) {
	pages := map[string]page{}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && (entry.Name() == "node_modules" || entry.Name()[0] == '.') {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".md" {
			return err
		}
		source, err := fs.ReadFile(files, name)
		pages[name] = parsePage(source)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for name, p := range pages {
		for _, link := range p.links {
			if u, err := url.Parse(link); err == nil && u.IsAbs() {
				continue
			}
			checked++
			file, anchor, _ := strings.Cut(link, "#")
			target := name
			if file != "" {
				target = path.Join(path.Dir(name), file)
			}
			_, err := fs.Stat(files, target)
			if to, isPage := pages[target]; err != nil || isPage && anchor != "" && !slices.Contains(to.anchors, anchor) {
				broken = append(broken, name+": "+link)
			}
		}
	}
	slices.Sort(broken)
	return broken, checked
}

func TestLinksLeadSomewhere(t *testing.T) {
	broken, checked := brokenLinks(t, os.DirFS(".."))
	if t.Logf("checked %d links", checked); len(broken) > 0 || checked == 0 {
		t.Errorf("these lead nowhere:\n%s", strings.Join(broken, "\n"))
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	broken, _ := brokenLinks(t, fstest.MapFS{
		"README.md": {Data: []byte("[a](docs/a.md#the-pgn-command) [b](docs/a.md#gone) ![c](gone.png) `[d](code)` [e](https://example.com)")},
		"docs/a.md": {Data: []byte("# The `pgn` command?\n\n| x |\n|---|\n| [a](../README.md) [b](#self) |")},
	})
	if want := []string{"README.md: docs/a.md#gone", "README.md: gone.png", "docs/a.md: #self"}; !slices.Equal(broken, want) {
		t.Errorf("got %q, want %q", broken, want)
	}
}
