package datadir

import (
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"
)

// FuzzDirectoryFiles reads any text as a FORMAT file and as a CLUSTER file.
func FuzzDirectoryFiles(f *testing.F) {
	const format = "rookery data format 1\n"
	f.Add(format, "cluster lab\nversion 2\n")
	f.Add("rookery data format 11\n", "cluster \nversion -1")
	f.Fuzz(func(t *testing.T, formatText, labelText string) {
		disk := vfs.NewMem()
		for name, text := range map[string]string{formatFile: formatText, labelFile: labelText} {
			if err := writeFile(disk, "/", name, text); err != nil {
				t.Fatal(err)
			}
		}
		label, err := ReadLabel(disk, "/")
		if err != nil {
			return
		}
		if label.Cluster == "" {
			t.Fatalf("%q and %q pass for a directory with no label", formatText, labelText)
		}
		if err := writeLabel(disk, "/", label); err != nil {
			t.Fatal(err)
		}
		if again, err := ReadLabel(disk, "/"); again != label {
			t.Fatalf("%+v came back as %+v, %v", label, again, err)
		}
	})
}
