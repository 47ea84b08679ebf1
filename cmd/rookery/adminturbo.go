package main

import (
	"context"
	"fmt"
	"math"
	"time"

	"google.golang.org/protobuf/proto"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func addTurboCommands(node *operator, add adder) {
	add("turbo-schedule", "Print the schedule of Turbo Live", func(ctx context.Context, _ []string) (proto.Message, error) {
		return node.client().GetTurboSchedule(ctx, &adminv1.GetTurboScheduleRequest{})
	})
	add("set-turbo-schedule FILE", "Replace it with a file of the same form", func(ctx context.Context, args []string) (proto.Message, error) {
		var schedule adminv1.SetTurboScheduleRequest
		if err := readJSON(args[0], &schedule); err != nil {
			return nil, err
		}
		return node.client().SetTurboSchedule(ctx, &schedule)
	})
	request := &adminv1.OpenTurboEventRequest{Terms: &adminv1.TurboTerms{}, StartsInMs: 60_000}
	open := add("open-turbo", "Open one Turbo Live event, outside the schedule", func(ctx context.Context, _ []string) (proto.Message, error) {
		return node.client().OpenTurboEvent(ctx, request)
	}).Flags()
	open.Var((*milliseconds)(&request.StartsInMs), "in", "wait before the start")
	open.Var((*milliseconds)(&request.Terms.DurationMs), "duration", "time in play (default 5m, or a week)")
	open.Var((*milliseconds)(&request.Terms.WindowMs), "window", "time to vote (default 5s, or 1m)")
	open.Var((*milliseconds)(&request.Terms.TopUpMs), "top-up", "time to top up (default 30s)")
	open.Uint32Var(&request.Terms.Entry, "entry", 0, "entry in `tokens`")
	open.Uint32Var(&request.Terms.FewestPlayers, "fewest", 4, "fewest `players` for two teams")
	open.BoolVar(&request.Terms.Marathon, "marathon", false, "play by the Marathon's rules")
	add("cancel-turbo ROOM", "Call a Turbo Live event off, and refund it", func(ctx context.Context, args []string) (proto.Message, error) {
		return node.client().CancelTurboEvent(ctx, &adminv1.CancelTurboEventRequest{Room: args[0]})
	})
}

// milliseconds is a duration as a flag, for a field of the admin API.
type milliseconds uint32

func (m *milliseconds) Type() string { return "duration" }

func (m *milliseconds) String() string {
	if *m == 0 {
		return "0"
	}
	return (time.Duration(*m) * time.Millisecond).String()
}

func (m *milliseconds) Set(text string) error {
	d, err := time.ParseDuration(text)
	if err == nil && (d < 0 || d.Milliseconds() > math.MaxUint32) {
		return fmt.Errorf("%v is out of range", d)
	}
	*m = milliseconds(d.Milliseconds())
	return err
}
