package codec

import (
	"strings"
	"testing"

	"github.com/coder/websocket"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/protos/oneof"
	pb "example.com/rookery/protos/rookery/v1"
)

// everyCall is one request of each kind, and some with fields.
func everyCall(f *testing.F) (all []*pb.Request) {
	calls := (&pb.Request{}).ProtoReflect().Descriptor().Oneofs().ByName("call").Fields()
	for i := range calls.Len() {
		request := &pb.Request{Id: uint64(i + 1)}
		request.ProtoReflect().Mutable(calls.Get(i))
		all = append(all, request)
	}
	for _, text := range []string{
		`{"id":"18446744073709551615","move":{"table":"t","ply":3,"action":"e7e8q","seat":1}}`,
		`{"id":2,"hello":{"token":"g1.a.b","session":"é"}}`,
		`{"id":3,"createTable":{"setup":{"time":{"baseMs":60000}},"seats":[{"me":true},{"computer":{"level":"LEVEL_EASY"}}]}}`,
	} {
		request := &pb.Request{}
		if err := protojson.Unmarshal([]byte(text), request); err != nil {
			f.Fatal(err)
		}
		all = append(all, request)
	}
	return all
}

func FuzzBinaryRequest(f *testing.F) {
	for _, request := range everyCall(f) {
		data, _ := proto.Marshal(request)
		f.Add(data)
	}
	f.Add([]byte("\x08\x01\x12\x03\x0a\x01\xff"))
	f.Fuzz(func(t *testing.T, data []byte) { checkDecoding(t, Binary, data) })
}

func FuzzJSONRequest(f *testing.F) {
	for _, request := range everyCall(f) {
		data, _ := protojson.Marshal(request)
		f.Add(data)
	}
	for _, text := range []string{`{"id":7,"mvoe":{}}`, `{"id":1e3,"ping":null}`, "{\"\xff\":1}", "\xc3", strings.Repeat("[", 16<<10)} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) { checkDecoding(t, JSON, data) })
}

// checkDecoding wants either a short refusal that can be sent, or a request that
// means the same in the other encoding.
func checkDecoding(t *testing.T, e Encoding, data []byte) {
	request, err := e.Decode(websocket.MessageBinary, data)
	if err != nil {
		why, _ := err.(*pb.Error) //nolint:errorlint // It must be one itself.
		if _, unsendable := protojson.Marshal(why); unsendable != nil || why.GetCode() != pb.Code_CODE_MALFORMED || len(why.Message) > 1024 {
			t.Fatalf("refused with %q (%v)", err, unsendable)
		}
		return
	}
	if request.Id == 0 || oneof.Get(request) == nil {
		t.Fatalf("took %v", request)
	}
	other, marshal := JSON, protojson.Marshal
	if e == JSON {
		other, marshal = Binary, proto.Marshal
	}
	translated, err := marshal(request)
	if err != nil {
		t.Fatal(err)
	}
	if again, err := other.Decode(websocket.MessageBinary, translated); err != nil || !proto.Equal(again, request) {
		t.Fatalf("%v became %v (%v)", request, again, err)
	}
}
