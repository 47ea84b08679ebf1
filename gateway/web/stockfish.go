package web

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// NoStockfish is the folder of a node that is to serve none.
const NoStockfish = "none"

const stockfishScript = "stockfish-19-lite-single.js"

// Whoever is given the engine must also be given its licence, and told where its source is.
var stockfishFiles = []string{stockfishScript, "stockfish-19-lite-single.wasm", "Copying.txt", "Source.txt"}

// Stockfish is that engine for browsers, or with its zero value none. It is
// under the GPL, and so is read from a folder and never embedded.
type Stockfish struct{ files release }

// Found reports whether there is one.
func (s Stockfish) Found() bool { return s.files != nil }

// LoadStockfish reads the folder that `make stockfish` writes. With none named
// it looks beside the program, and then under ../share/rookery from there, and
// does without if neither has one.
func LoadStockfish(folder string) (Stockfish, error) {
	switch folder {
	case NoStockfish:
		return Stockfish{}, nil
	case "":
		program, err := os.Executable()
		if err != nil {
			return Stockfish{}, nil //nolint:nilerr // There is then nowhere to look.
		}
		return findStockfish(filepath.Dir(program))
	}
	files := release{}
	for _, name := range stockfishFiles {
		data, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			return Stockfish{}, fmt.Errorf("cannot serve Stockfish to browsers: %w; `make stockfish` writes such a folder", err)
		}
		files[name] = plainFile(name, data)
	}
	return Stockfish{files}, nil
}

func findStockfish(programFolder string) (Stockfish, error) {
	for _, place := range []string{".", "../share/rookery"} {
		folder := filepath.Join(programFolder, place, "web-stockfish")
		if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) {
			return LoadStockfish(folder)
		}
	}
	return Stockfish{}, nil
}
