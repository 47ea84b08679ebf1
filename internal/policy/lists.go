package policy

import (
	"cmp"
	"slices"

	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// ListingLimit is the most tables that one request gets.
const ListingLimit = 50

// ListingPage is how many tables a request is to get.
func ListingPage(request *pb.ListTables) int {
	return int(min(cmp.Or(request.Limit, 20), ListingLimit))
}

// MergeListings makes one page, newest first, from the page of each listing shard.
func MergeListings(request *pb.ListTables, shares ...[]*pb.Listing) *pb.TableList {
	tables := slices.Concat(shares...)
	slices.SortFunc(tables, func(a, b *pb.Listing) int {
		return cmp.Or(cmp.Compare(b.EndedMs, a.EndedMs), cmp.Compare(b.StartedMs, a.StartedMs), cmp.Compare(b.Table, a.Table))
	})
	return &pb.TableList{Tables: tables[:min(len(tables), ListingPage(request))]}
}

// HideBlocked takes those whom the viewer blocks off a list of players online.
func HideBlocked(list *pb.OnlineList, viewer *nodev1.Standing) {
	list.Players = slices.DeleteFunc(list.Players, func(line *pb.OnlinePlayer) bool { return slices.Contains(viewer.Blocked, line.Player) })
}

// Exported reports whether a tournament's PGN has a game with this result: one
// that is over, and to which somebody came.
func Exported(result pb.TournamentResult) bool {
	return result != pb.TournamentResult_TOURNAMENT_RESULT_UNSPECIFIED && result != pb.TournamentResult_TOURNAMENT_RESULT_BOTH_NO_SHOW
}

// ExportedName is a player's name in PGN and TRF. By the rules of nicknames it
// needs no escaping, and no nickname can pass for a guest or a deleted account.
func ExportedName(p *pb.Profile) string {
	switch {
	case p.Deleted:
		return "?"
	case p.Nickname == "":
		return "(guest)"
	}
	return p.Nickname
}
