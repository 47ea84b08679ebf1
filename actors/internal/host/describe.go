package host

import (
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/host/internal/excerpt"
	"example.com/rookery/actors/internal/host/internal/stored"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/grain"
	"example.com/rookery/protos/oneof"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// These keep a description well under the size limit of a message between nodes.
const (
	describedEvents = 100
	stateBytes      = 64 << 10
	eventBytes      = 2 << 10
)

// Describe implements grain.Activator.
func (h *Host) Describe(archive grain.Archive, now actor.Moment) (description *adminv1.GetActorResponse, _ error) {
	kind, known := h.kinds[archive.ID().Kind]
	if !known {
		return nil, nil
	}
	history, err := archive.Load()
	if err != nil || history.Seq == 0 {
		return nil, err
	}
	description = &adminv1.GetActorResponse{Commits: history.Seq}
	description.Events, description.EarlierEvents = latestEvents(kind, history)
	if err := h.describeState(description, archive, history, now); err != nil {
		description.Failure, _, _ = strings.Cut(err.Error(), "\n") // without a panic's stack
	}
	return description, nil
}

func (h *Host) describeState(description *adminv1.GetActorResponse, archive grain.Archive, history actor.History, now actor.Moment) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	a, err := h.load(archive, history)
	if err != nil {
		return err
	}
	description.StateJson, description.LettersWaiting = excerpt.JSON(a.machine.Snapshot(), stateBytes), uint32(len(a.outbox.letters))
	if m, ok := a.machine.(machine.Watched); ok {
		description.ViewJson = excerpt.JSON(m.View(now), stateBytes)
	}
	return nil
}

// latestEvents decodes events without applying them, so it works on an actor that will not load.
func latestEvents(kind machine.Kind, history actor.History) (events []*adminv1.ActorEvent, earlier bool) {
	for _, data := range slices.Backward(history.Events) {
		var record stored.Record
		if proto.Unmarshal(data, &record) != nil {
			return events, true
		}
		for _, data := range slices.Backward(record.Events) {
			if len(events) == describedEvents {
				return events, true
			}
			shown := &adminv1.ActorEvent{TimeMs: record.WallTimeMs, Term: record.Term, Name: "unknown", Json: "{}"}
			envelope := kind.Event.ProtoReflect().New().Interface()
			if proto.Unmarshal(data, envelope) == nil {
				if event := oneof.Get(envelope); event != nil {
					shown.Name, shown.Json = string(proto.MessageName(event).Name()), excerpt.JSON(event, eventBytes)
				}
			}
			events = append(events, shown)
		}
	}
	return events, history.Snapshot != nil
}
