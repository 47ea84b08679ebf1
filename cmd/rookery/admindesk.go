package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

func addDeskQueries(node *operator, add adder) {
	var search adminv1.SearchPlayersRequest
	add("search TEXT", "Find accounts by part of a nickname", func(ctx context.Context, args []string) (proto.Message, error) {
		search.Query = args[0]
		return node.desk().SearchPlayers(ctx, &search)
	}).Flags().Uint32Var(&search.Limit, "limit", 20, "most accounts to list, up to 100")
	add("record PLAYER", "Print a player's ratings, sign-ins, reports and sanctions", func(ctx context.Context, args []string) (proto.Message, error) {
		return node.desk().GetPlayerRecord(ctx, &adminv1.GetPlayerRecordRequest{Player: args[0]})
	})
	var games rookeryv1.ListGames
	f := add("games PLAYER", "List a player's finished games, the newest first", func(ctx context.Context, args []string) (proto.Message, error) {
		games.Player = args[0]
		return node.desk().ListPlayerGames(ctx, &adminv1.ListPlayerGamesRequest{Query: &games})
	}).Flags()
	f.StringVar(&games.After, "after", "", "the `next` of the page before")
	f.Uint32Var(&games.Limit, "limit", 20, "most games to list, up to 100")
	f.BoolVar(&games.WithMoves, "moves", false, "include each game's moves, clocks and PGN")
	var game adminv1.GetGameRequest
	add("game LINK", "Print a game with its moves, by its link or its table's id", func(ctx context.Context, args []string) (proto.Message, error) {
		game.Game = args[0]
		return node.desk().GetGame(ctx, &game)
	}).Flags().StringVar(&game.Player, "player", "", "one of its players, whose copy is read if the table has gone")
	var changes adminv1.ListTokenChangesRequest
	f = add("wallet PLAYER", "List the changes to a player's tokens, the newest first", func(ctx context.Context, args []string) (proto.Message, error) {
		changes.Player = args[0]
		return node.desk().ListTokenChanges(ctx, &changes)
	}).Flags()
	f.Uint64Var(&changes.Before, "before", 0, "`number` of the last change seen")
	f.Uint32Var(&changes.Limit, "limit", 50, "most changes to list, up to 200")
	add("report REPORT", "Print a report, with its game and the suspect's latest", func(ctx context.Context, args []string) (proto.Message, error) {
		number, err := wholeNumber(args[0])
		if err != nil {
			return nil, err
		}
		return node.desk().GetReport(ctx, &adminv1.GetReportRequest{Number: number})
	})
	var live adminv1.ListLiveGamesRequest
	f = add("live", "List the games that are waiting or in play", func(ctx context.Context, _ []string) (proto.Message, error) {
		return node.desk().ListLiveGames(ctx, &live)
	}).Flags()
	f.StringVar(&live.Query, "find", "", "part of a nickname, or a table's link, id or code")
	f.StringVar(&live.After, "after", "", "the `next` of the page before")
}

func addSanctions(node *operator, add adder) {
	const resolves = "`number` of a report that this resolves"
	var report uint64
	add("warn PLAYER REASON", "Warn an account; the player reads the reason", func(ctx context.Context, args []string) (proto.Message, error) {
		return node.desk().WarnPlayer(ctx, &adminv1.WarnPlayerRequest{Player: args[0], Reason: args[1], Report: report})
	}).Flags().Uint64Var(&report, "report", 0, resolves)
	add("suspend PLAYER UNTIL REASON", "Keep an account from playing other people until a date, or for a time such as 7d", func(ctx context.Context, args []string) (proto.Message, error) {
		until, err := parseEnd(args[1], time.Now())
		if err != nil {
			return nil, err
		}
		return node.desk().SuspendPlayer(ctx, &adminv1.SuspendPlayerRequest{Player: args[0], UntilMs: until.UnixMilli(), Reason: args[2], Report: report})
	}).Flags().Uint64Var(&report, "report", 0, resolves)
	var noRefunds bool
	add("close PLAYER", "Close an account for cheating, and refund its opponents' rating; the player reads --reason", func(ctx context.Context, args []string) (proto.Message, error) {
		if node.reason == "" && !noRefunds {
			return node.client().CloseAccount(ctx, &adminv1.CloseAccountRequest{Player: args[0]})
		}
		return node.desk().ClosePlayer(ctx, &adminv1.ClosePlayerRequest{Player: args[0], Reason: node.reason, Cheating: !noRefunds})
	}).Flags().BoolVar(&noRefunds, "not-cheating", false, "close it for another --reason, and refund no rating")
	add("reopen PLAYER REASON", "Lift a suspension or a closure; the player reads the reason", func(ctx context.Context, args []string) (proto.Message, error) {
		return node.desk().ReopenPlayer(ctx, &adminv1.ReopenPlayerRequest{Player: args[0], Reason: args[1]})
	})
	var signOut bool
	add("recovery-code PLAYER REASON", "Print a new recovery code for an account, and void the old one", func(ctx context.Context, args []string) (proto.Message, error) {
		return node.desk().IssueRecoveryCode(ctx, &adminv1.IssueRecoveryCodeRequest{Player: args[0], Reason: args[1], SignOut: signOut})
	}).Flags().BoolVar(&signOut, "sign-out", false, "also revoke every sign-in and API token")
}

func addMembership(node *operator, add adder) {
	var end string
	add("tier PLAYER free|pro|max|default", "Grant a membership", func(ctx context.Context, args []string) (proto.Message, error) {
		var granted tier
		if err := granted.Set(args[1]); err != nil && args[1] != "default" {
			return nil, fmt.Errorf("%w: %w", errArgument, err)
		}
		if end == "" {
			return node.client().SetTier(ctx, &adminv1.SetTierRequest{Player: args[0], Tier: rookeryv1.Tier(granted)})
		}
		until, err := parseEnd(end, time.Now())
		if err != nil {
			return nil, err
		}
		return node.desk().GrantMembership(ctx, &adminv1.GrantMembershipRequest{Player: args[0], Tier: rookeryv1.Tier(granted), UntilMs: until.UnixMilli()})
	}).Flags().StringVar(&end, "until", "", "`date` on which it ends, or a time such as 30d")
}

func addPaymentQueries(node *operator, add adder) {
	add("check-purchase PLAYER TOKENS", "Say whether a purchase would be allowed now", func(ctx context.Context, args []string) (proto.Message, error) {
		tokens, err := wholeNumber(args[1])
		if err != nil {
			return nil, err
		}
		return node.payments().CheckPurchase(ctx, &adminv1.CheckPurchaseRequest{Player: args[0], Tokens: int64(tokens)})
	})
	var page adminv1.ListPurchasesRequest
	f := add("purchases PLAYER", "List an account's purchases, the newest first", func(ctx context.Context, args []string) (proto.Message, error) {
		page.Player = args[0]
		return node.payments().ListPurchases(ctx, &page)
	}).Flags()
	f.Uint64Var(&page.Before, "before", 0, "the `next` of the page before")
	f.Uint32Var(&page.Limit, "limit", 50, "most purchases to list, up to 200")
}

// parseEnd reads a date, which is its first moment in UTC, a moment with its zone, or a time from now.
func parseEnd(text string, now time.Time) (time.Time, error) {
	text = strings.TrimSpace(text)
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if at, err := time.Parse(layout, text); err == nil {
			return at, nil
		}
	}
	if days, err := strconv.ParseUint(strings.TrimSuffix(text, "d"), 10, 16); err == nil && strings.HasSuffix(text, "d") {
		return now.UTC().AddDate(0, 0, int(days)), nil
	}
	if d, err := time.ParseDuration(text); err == nil {
		return now.Add(d), nil
	}
	return time.Time{}, fmt.Errorf("%w: %q is not an end; write 2031-03-01, 2031-03-01T18:00:00Z, 7d or 12h", errArgument, text)
}
