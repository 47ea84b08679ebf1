// Package excerpt writes a message as JSON for an operator to read: of a
// bounded size, and with no secret in it.
package excerpt

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

const (
	listLimit   = 200
	stringLimit = 256
	// exactLimit is the largest number that JavaScript holds exactly.
	exactLimit = 1 << 53
)

// JSON writes a message, and leaves out what comes after about limit bytes.
//
// It withholds every field of bytes, since that is how hashes, keys and packed
// messages are stored, and any seed, which would let its reader predict a random draw.
func JSON(m proto.Message, limit int) string {
	w := writer{limit: limit}
	if m == nil {
		return "{}"
	}
	w.message(m.ProtoReflect())
	return w.String()
}

type writer struct {
	bytes.Buffer
	limit int
}

func (w *writer) message(m protoreflect.Message) {
	var set []protoreflect.FieldDescriptor
	for i := range m.Descriptor().Fields().Len() {
		if field := m.Descriptor().Fields().Get(i); m.Has(field) {
			set = append(set, field)
		}
	}
	w.sequence("{}", len(set), func(i int) {
		w.key(string(set[i].Name()))
		w.field(set[i], m.Get(set[i]))
	})
}

func (w *writer) field(field protoreflect.FieldDescriptor, v protoreflect.Value) {
	switch {
	case field.Name() == "seed":
		w.text("(withheld)")
	case field.IsList():
		w.sequence("[]", v.List().Len(), func(i int) { w.value(field, v.List().Get(i)) })
	case field.IsMap():
		entries := map[string]protoreflect.Value{}
		for key, value := range v.Map().Range {
			entries[key.String()] = value
		}
		keys := slices.Sorted(maps.Keys(entries))
		w.sequence("{}", len(keys), func(i int) {
			w.key(keys[i])
			w.value(field.MapValue(), entries[keys[i]])
		})
	default:
		w.value(field, v)
	}
}

// sequence writes a list or an object, which ends with a count of what did not fit.
func (w *writer) sequence(brackets string, length int, item func(i int)) {
	w.WriteByte(brackets[0])
	for i := range length {
		if i > 0 {
			w.WriteByte(',')
		}
		if i == listLimit || w.Len() >= w.limit {
			if brackets == "{}" {
				w.key("…")
			}
			w.text(fmt.Sprintf("(%d more)", length-i))
			break
		}
		item(i)
	}
	w.WriteByte(brackets[1])
}

func (w *writer) value(field protoreflect.FieldDescriptor, v protoreflect.Value) {
	switch value := v.Interface().(type) {
	case protoreflect.Message:
		w.message(value)
	case []byte:
		w.text(fmt.Sprintf("(%d bytes withheld)", len(value)))
	case string:
		w.text(value)
	case protoreflect.EnumNumber:
		if named := field.Enum().Values().ByNumber(value); named != nil {
			w.text(string(named.Name()))
		} else {
			w.literal(value, true)
		}
	case int64:
		w.literal(value, -exactLimit <= value && value <= exactLimit)
	case uint64:
		w.literal(value, value <= exactLimit)
	default:
		w.literal(value, true)
	}
}

// literal falls back on a string for a number that JSON cannot carry.
func (w *writer) literal(value any, exact bool) {
	if data, err := json.Marshal(value); err == nil && exact {
		w.Write(data)
	} else {
		w.text(fmt.Sprint(value))
	}
}

func (w *writer) key(name string) {
	w.text(name)
	w.WriteByte(':')
}

func (w *writer) text(s string) {
	if short := fmt.Sprintf("%.*s", stringLimit, s); len(short) < len(s) {
		s = short + "…"
	}
	data, _ := json.Marshal(s) // Any string can be written.
	w.Write(data)
}
