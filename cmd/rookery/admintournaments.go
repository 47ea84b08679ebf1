package main

import (
	"context"
	"strings"

	"google.golang.org/protobuf/proto"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

func addTournamentCommands(node *operator, add adder) {
	add("tournament-schedule", "Print the schedule of official tournaments", func(ctx context.Context, _ []string) (proto.Message, error) {
		return node.client().GetTournamentSchedule(ctx, &adminv1.GetTournamentScheduleRequest{})
	})
	add("set-tournament-schedule FILE", "Replace it with a file of the same form", func(ctx context.Context, args []string) (proto.Message, error) {
		var schedule adminv1.SetTournamentScheduleRequest
		if err := readJSON(args[0], &schedule); err != nil {
			return nil, err
		}
		return node.client().SetTournamentSchedule(ctx, &schedule)
	})
	terms := &rookeryv1.TournamentTerms{Setup: &rookeryv1.Setup{Time: &rookeryv1.TimeControl{BaseMs: 5 * 60_000}}, LengthMs: 30 * 60_000}
	request := &adminv1.OpenTournamentRequest{Terms: terms}
	open := add("open-tournament sit-and-go|arena|swiss", "Open one tournament, or a queue, outside the schedule", func(ctx context.Context, args []string) (proto.Message, error) {
		format := "TOURNAMENT_FORMAT_" + strings.ToUpper(strings.ReplaceAll(args[0], "-", "_"))
		terms.Format = rookeryv1.TournamentFormat(rookeryv1.TournamentFormat_value[format])
		return node.client().OpenTournament(ctx, request)
	}).Flags()
	open.Var((*milliseconds)(&request.StartsInMs), "in", "wait before the start (default 10m)")
	open.StringVar(&terms.Name, "name", "", "its name (default the format and the clock)")
	open.StringVar(&terms.Setup.Variant, "variant", "standard", "standard or chess960")
	open.Var((*milliseconds)(&terms.Setup.Time.BaseMs), "base", "each side's time")
	open.Var((*milliseconds)(&terms.Setup.Time.IncrementMs), "increment", "time added after each move")
	open.Int64Var(&terms.Fee, "fee", 0, "entry in earned `tokens`")
	open.Uint32Var(&terms.RatedGames, "rated-games", 0, "rated `games` needed for paid entry")
	open.Uint32Var(&terms.Size, "size", 4, "`players` in a Sit & Go: 4 or 8")
	open.Var((*milliseconds)(&terms.LengthMs), "length", "how long an Arena runs")
	open.Uint32Var(&terms.Rounds, "rounds", 5, "`rounds` of a Swiss")
	open.Var((*milliseconds)(&terms.BreakMs), "break", "pause between them (default 10s)")
	add("cancel-tournament ID", "Call a tournament off, and refund it", func(ctx context.Context, args []string) (proto.Message, error) {
		return node.client().CancelTournament(ctx, &adminv1.CancelTournamentRequest{Tournament: args[0]})
	})
}
