package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"connectrpc.com/connect"
	"github.com/spf13/cobra"

	"example.com/rookery/internal/clock"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// followEvery is the pause between reads of a feed that has nothing new.
const followEvery = time.Second

func eventsCommand(node *operator) *cobra.Command {
	var (
		request adminv1.ReadFeedRequest
		since   time.Time
		follow  bool
	)
	cmd := &cobra.Command{
		Use:   "events",
		Short: "Print the feed of finished games and changes to wallets",
		Long:  "Print the feed of finished games and changes to wallets, one JSON object to a line. Each has the cursor with which to go on after it.",
		Args:  cobra.NoArgs, PreRunE: fromEnvironment,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !since.IsZero() {
				request.SinceMs = since.UnixMilli()
			}
			return printEvents(cmd.Context(), node, &request, follow, cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	cmd.Flags().StringVar(&request.After, "after", "", "`cursor` of the last event seen")
	cmd.Flags().TimeVar(&since, "since", time.Time{}, []string{time.RFC3339, time.DateOnly}, "start at this `time`, such as 2030-01-07T12:00:00Z or the UTC day 2030-01-07")
	cmd.Flags().BoolVar(&follow, "follow", false, "wait for new events, and carry on through outages")
	return cmd
}

func printEvents(ctx context.Context, node *operator, request *adminv1.ReadFeedRequest, follow bool, out, warnings io.Writer) error {
	feed := adminv1.NewFeedServiceClient(&http.Client{Transport: node, Timeout: callTimeout}, node.url())
	for started := false; ; started = true {
		page, err := feed.ReadFeed(ctx, request)
		switch {
		case err == nil:
			request = &adminv1.ReadFeedRequest{After: page.Cursor}
		case follow && started && connect.CodeOf(err) == connect.CodeUnavailable:
			fmt.Fprintln(warnings, "trying again:", err)
		default:
			return node.explain(err)
		}
		for _, event := range page.GetEvents() {
			if err := printJSON(out, event); err != nil {
				return err
			}
		}
		if !page.GetMore() && (!follow || !clock.Sleep(ctx, followEvery)) {
			return nil
		}
	}
}
