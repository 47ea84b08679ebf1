package admin

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"example.com/rookery/internal/address"
)

// This file reads the parts of a log entry from any request.

const (
	// reasonHeader gives the reason for a call whose request has no field for one. It may be percent-encoded.
	reasonHeader = "Rookery-Reason"

	subjectLimit = 128
	textLimit    = 512
	detailsLimit = 1024
)

// subjectKinds renames the fields that do not say what they hold.
var subjectKinds = map[string]string{"name": "token", "number": "report"}

// cut makes one printable line of at most about limit bytes.
func cut(text string, limit int) string {
	if len(text) > limit {
		text = strings.ToValidUTF8(text[:limit], "") + "…"
	}
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text)
}

func fieldOf(m proto.Message, name string) protoreflect.FieldDescriptor {
	if m == nil {
		return nil
	}
	return m.ProtoReflect().Descriptor().Fields().ByName(protoreflect.Name(name))
}

// textOf is a field's value, or the id of the message in it, or empty.
func textOf(m proto.Message, name string) string {
	field := fieldOf(m, name)
	switch {
	case field == nil || !m.ProtoReflect().Has(field):
		return ""
	case field.Message() != nil:
		return textOf(m.ProtoReflect().Get(field).Message().Interface(), "id")
	}
	return m.ProtoReflect().Get(field).String()
}

// resolveSubject puts an id in the place of a request's nickname.
func (e enforcer) resolveSubject(ctx context.Context, c call, request proto.Message) error {
	if c.subject != address.PlayerKind {
		return nil
	}
	player, err := resolvePlayer(ctx, e.actors, textOf(request, c.subject))
	request.ProtoReflect().Set(fieldOf(request, c.subject), protoreflect.ValueOfString(player))
	return err
}

func subjectOf(c call, m proto.Message) string {
	if name := textOf(m, c.subject); name != "" {
		return cmp.Or(subjectKinds[c.subject], c.subject) + "/" + cut(name, subjectLimit)
	}
	return ""
}

func reasonOf(request proto.Message, header http.Header) string {
	given := header.Get(reasonHeader)
	if decoded, err := url.PathUnescape(given); err == nil {
		given = decoded
	}
	return cut(cmp.Or(textOf(request, "reason"), given), textLimit)
}

// detailsOf is what a request has besides its subject and reason, and never a nickname.
func detailsOf(c call, request proto.Message) string {
	if request == nil {
		return ""
	}
	rest := proto.Clone(request)
	for _, name := range []string{c.subject, "reason", "nickname"} {
		if field := fieldOf(rest, name); field != nil {
			rest.ProtoReflect().Clear(field)
		}
	}
	if proto.Size(rest) == 0 {
		return ""
	}
	// Neither can fail on a message that was just decoded. Compact takes out protojson's random spaces.
	var text bytes.Buffer
	data, _ := protojson.MarshalOptions{UseProtoNames: true}.Marshal(rest)
	_ = json.Compact(&text, data)
	return cut(text.String(), detailsLimit)
}
