package peer

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
)

func TestTheEncodingIsThatOfEveryRelease(t *testing.T) {
	paths, _ := filepath.Glob("../../../protos/baseline*.binpb.gz")
	if len(paths) == 0 {
		t.Fatal("there is no baseline")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { compareRelease(t, baseline(t, path)) })
	}
}

func compareRelease(t *testing.T, released protoreflect.MessageDescriptors) {
	// Proto.Actor sends the envelope's name with it.
	envelope := (*Envelope)(nil).ProtoReflect().Descriptor()
	compare(t, released.ByName(envelope.Name()), envelope)

	meta := released.ByName("NodeMeta")
	if meta == nil {
		meta = released.ByName("Card")
	}
	compare(t, meta, (*NodeMeta)(nil).ProtoReflect().Descriptor())
}

func compare(t *testing.T, old, now protoreflect.MessageDescriptor) {
	if old.ParentFile().Path() != File_rookery_peer_v1_peer_proto.Path() {
		if old.FullName() != now.FullName() { // buf checks the other files.
			t.Errorf("%s has become %s", old.FullName(), now.FullName())
		}
		return
	}
	for i := range old.Fields().Len() {
		was := old.Fields().Get(i)
		switch is := now.Fields().ByNumber(was.Number()); {
		case is == nil || is.Kind() != was.Kind() || is.Cardinality() != was.Cardinality() || (is.ContainingOneof() == nil) != (was.ContainingOneof() == nil):
			t.Errorf("%s is gone, or is encoded differently", was.FullName())
		case was.Message() != nil:
			compare(t, was.Message(), is.Message())
		}
	}
}

func baseline(t *testing.T, path string) protoreflect.MessageDescriptors {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.Open(path)
	check(err)
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	check(err)
	data, err := io.ReadAll(unzipped)
	check(err)
	var set descriptorpb.FileDescriptorSet
	check(proto.Unmarshal(data, &set))
	files, err := protodesc.NewFiles(&set)
	check(err)
	schema, err := files.FindFileByPath(File_rookery_peer_v1_peer_proto.Path())
	check(err)
	return schema.Messages()
}
