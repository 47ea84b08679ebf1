package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// tier is a membership as a flag or an argument.
type tier rookeryv1.Tier

func (t *tier) Type() string { return "tier" }

func (t *tier) String() string {
	return strings.ToLower(strings.TrimPrefix(rookeryv1.Tier(*t).String(), "TIER_"))
}

func (t *tier) Set(name string) error {
	if *t = tier(rookeryv1.Tier_value["TIER_"+strings.ToUpper(name)]); *t == 0 {
		return fmt.Errorf("the tiers are free, pro and max, not %q", name)
	}
	return nil
}

func adminCommand() *cobra.Command {
	var (
		node    operator
		reports adminv1.ListReportsRequest
	)
	group := &cobra.Command{
		Use:   "admin",
		Short: "Look after players, events, parked letters, signing keys and admin tokens",
		Long:  "Look after players and events. A PLAYER is an id, or @ and a nickname. Each command prints one JSON object.",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	node.bind(group.PersistentFlags())
	add := func(use, short string, call func(context.Context, []string) (proto.Message, error)) *cobra.Command {
		cmd := &cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(strings.Count(use, " ")), PreRunE: fromEnvironment}
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			answer, err := call(cmd.Context(), args)
			switch {
			case err == nil:
				return printJSON(cmd.OutOrStdout(), answer)
			case errors.Is(err, errArgument):
				return err
			}
			return node.explain(err)
		}
		group.AddCommand(cmd)
		return cmd
	}
	add("player PLAYER", "Describe a player", func(ctx context.Context, args []string) (proto.Message, error) {
		return node.client().GetPlayer(ctx, &adminv1.GetPlayerRequest{Player: args[0]})
	})
	addDeskQueries(&node, add)
	addSanctions(&node, add)
	addMembership(&node, add)
	addPaymentQueries(&node, add)
	add("purchase PLAYER TOKENS REFERENCE", "Give bought tokens, once for each reference", func(ctx context.Context, args []string) (proto.Message, error) {
		tokens, err := wholeNumber(args[1])
		if err != nil {
			return nil, err
		}
		return node.client().CreditPurchase(ctx, &adminv1.CreditPurchaseRequest{Player: args[0], Tokens: int64(tokens), Reference: args[2]})
	})
	addCorrection(&node, add)
	add("rename PLAYER NICKNAME", "Give an account another nickname, and tell its owner", func(ctx context.Context, args []string) (proto.Message, error) {
		return node.client().RenamePlayer(ctx, &adminv1.RenamePlayerRequest{Player: args[0], Nickname: args[1]})
	})
	add("delete PLAYER", "Delete an account, for good", func(ctx context.Context, args []string) (proto.Message, error) {
		return node.client().DeleteAccount(ctx, &adminv1.DeleteAccountRequest{Player: args[0]})
	})
	list := add("reports", "List the reports that are waiting, the oldest first", func(ctx context.Context, _ []string) (proto.Message, error) {
		return node.client().ListReports(ctx, &reports)
	})
	list.Flags().Uint64Var(&reports.After, "after", 0, "`number` of the last report seen")
	list.Flags().Uint32Var(&reports.Limit, "limit", 100, "most reports to list, up to 500")
	add("resolve REPORT", "Take a report out of the queue, by its number", func(ctx context.Context, args []string) (proto.Message, error) {
		number, err := wholeNumber(args[0])
		if err != nil {
			return nil, err
		}
		return node.client().ResolveReport(ctx, &adminv1.ResolveReportRequest{Number: number})
	})
	addTurboCommands(&node, add)
	addTournamentCommands(&node, add)
	addParkedCommands(&node, add)
	addKeyCommands(&node, add)
	group.AddCommand(eventsCommand(&node))
	addStaffCommands(&node, add)
	return group
}

// adder adds a command whose arguments are the words of its usage.
type adder = func(use, short string, call func(context.Context, []string) (proto.Message, error)) *cobra.Command

func addCorrection(node *operator, add adder) {
	var bought bool
	correct := add("correct PLAYER give|take TOKENS REFERENCE REASON", "Correct a balance, once for each reference; the player reads the reason",
		func(ctx context.Context, args []string) (proto.Message, error) {
			tokens, err := wholeNumber(args[2])
			sign := map[string]int64{"give": +1, "take": -1}[args[1]]
			switch {
			case sign == 0:
				return nil, fmt.Errorf("%w: say give or take, not %q", errArgument, args[1])
			case err != nil:
				return nil, err
			}
			request := &adminv1.CorrectTokensRequest{Player: args[0], Earned: sign * int64(tokens), Reference: args[3], Reason: args[4]}
			if bought {
				request.Earned, request.Bought = 0, request.Earned
			}
			return node.client().CorrectTokens(ctx, request)
		})
	correct.Flags().BoolVar(&bought, "bought", false, "correct the bought tokens, not the earned")
}

var errArgument = errors.New("bad argument")

func wholeNumber(text string) (uint64, error) {
	number, err := strconv.ParseUint(text, 10, 63)
	if err != nil {
		return 0, fmt.Errorf("%w: %q is not a whole number", errArgument, text)
	}
	return number, nil
}
