package gateway

import (
	"encoding/json"
	"errors"
	"strconv"

	"github.com/coder/websocket"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/wire"
	"example.com/rookery/protos/oneof"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// The subprotocols: the same messages, as protobuf or as protojson.
const (
	protoProtocol = "rookery.v1.proto"
	jsonProtocol  = "rookery.v1.json"
)

// decode reads a request. With an error it still returns the id, if it found one.
func decode(asJSON bool, kind websocket.MessageType, data []byte) (*rookeryv1.Request, error) {
	request := &rookeryv1.Request{}
	malformed := rookeryv1.Code_CODE_MALFORMED.Errorf
	switch {
	case asJSON:
		if err := protojson.Unmarshal(data, request); err != nil {
			return &rookeryv1.Request{Id: idOfJSON(data)}, malformed("the frame is not a Request in JSON: %.200v", err)
		}
	case kind != websocket.MessageBinary:
		return nil, malformed("%s takes binary frames; for text, ask for %s", protoProtocol, jsonProtocol)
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

// frameOf encodes a Frame as a WebSocket message. The gateway's frames hold
// only checked strings, so this cannot fail.
func frameOf(frame *rookeryv1.Frame, asJSON bool) []byte {
	marshal := proto.Marshal
	if asJSON {
		marshal = protojson.Marshal
	}
	data, _ := marshal(frame)
	return wire.AppendMessage(make([]byte, 0, len(data)+10), asJSON, data)
}

// reframe makes a WebSocket message of a Frame that an actor encoded.
func reframe(encoded []byte, asJSON bool) []byte {
	if !asJSON {
		return wire.AppendMessage(make([]byte, 0, len(encoded)+10), false, encoded)
	}
	frame := &rookeryv1.Frame{}
	_ = proto.Unmarshal(encoded, frame)
	return frameOf(frame, true)
}

// replyFrame encodes the outcome of a request: an error, a result, or neither.
func (s *socket) replyFrame(id uint64, result proto.Message, err error) []byte {
	reply := &rookeryv1.Reply{Id: id}
	if err == nil && result != nil {
		err = oneof.Set(reply, result)
	}
	if err != nil {
		reply.Result = &rookeryv1.Reply_Error{Error: s.gateway.refusal(err)}
	}
	s.gateway.metrics.replied(reply.GetError())
	return frameOf(&rookeryv1.Frame{Body: &rookeryv1.Frame_Reply{Reply: reply}}, s.json)
}

func (s *socket) reply(id uint64, result proto.Message, err error) {
	s.write(s.replyFrame(id, result, err))
}

func (s *socket) fail(id uint64, err error) { s.reply(id, nil, err) }

func (g *Gateway) refusal(err error) *rookeryv1.Error {
	if why, ok := errors.AsType[*rookeryv1.Error](err); ok {
		return why
	}
	g.config.Log.Error("a request failed in the gateway", "err", err)
	return rookeryv1.Code_CODE_INTERNAL.Errorf("the gateway failed on this request")
}
