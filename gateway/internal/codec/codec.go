// Package codec turns the protocol's messages into WebSocket messages and back.
package codec

import (
	"encoding/json"
	"strconv"

	"github.com/coder/websocket"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/wire"
	pb "example.com/rookery/protos/rookery/v1"
)

// Encoding is a subprotocol. Both carry the same messages.
type Encoding uint8

// The encodings, and how many there are.
const (
	Binary Encoding = iota
	JSON
	Encodings
)

// Delimited is no subprotocol. It is for a watcher in this process, and only Append
// takes it: each Frame is in protobuf, after its length as a varint.
const Delimited = Encodings

// Subprotocol is the encoding's name in a WebSocket handshake.
func (e Encoding) Subprotocol() string {
	return [Encodings]string{Binary: "rookery.v1.proto", JSON: "rookery.v1.json"}[e]
}

// Decode reads a request. With an error it still returns the id, if it found one.
func (e Encoding) Decode(kind websocket.MessageType, data []byte) (*pb.Request, error) {
	request := &pb.Request{}
	malformed := pb.Code_CODE_MALFORMED.Errorf
	switch {
	case e == JSON:
		if err := protojson.Unmarshal(data, request); err != nil {
			return &pb.Request{Id: idOfJSON(data)}, malformed("the frame is not a Request in JSON: %.200v", err)
		}
	case kind != websocket.MessageBinary:
		return nil, malformed("%s takes binary frames; for text, ask for %s", Binary.Subprotocol(), JSON.Subprotocol())
	default:
		// Unknown fields would travel on with the request, as padding.
		if err := (proto.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(data, request); err != nil {
			return nil, malformed("the frame is not a Request: %.200v", err)
		}
	}
	switch {
	case request.Call == nil:
		return request, malformed("the request has no call that this server knows")
	case request.Id == 0:
		return request, malformed("the request has no id; number them from 1")
	}
	return request, nil
}

func idOfJSON(data []byte) uint64 {
	var request struct{ ID json.Number }
	_ = json.Unmarshal(data, &request)
	id, _ := strconv.ParseUint(request.ID.String(), 10, 64)
	return id
}

// Encode makes a WebSocket message of a Frame. The gateway's frames hold only
// checked strings, so this cannot fail.
func (e Encoding) Encode(frame *pb.Frame) []byte {
	marshal := proto.Marshal
	if e == JSON {
		marshal = protojson.Marshal
	}
	data, _ := marshal(frame)
	return wire.AppendMessage(make([]byte, 0, len(data)+wire.MaxHeader), e == JSON, data)
}

// Append appends the WebSocket message of a Frame that an actor encoded as protobuf.
func (e Encoding) Append(to, encoded []byte) []byte {
	switch e {
	case Binary:
		return wire.AppendMessage(to, false, encoded)
	case Delimited:
		return protowire.AppendBytes(to, encoded)
	}
	frame := &pb.Frame{}
	_ = proto.Unmarshal(encoded, frame)
	return append(to, e.Encode(frame)...)
}
