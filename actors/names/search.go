package names

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/emptypb"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/names/internal/stored"
	"example.com/rookery/internal/nickname"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// The staff's search is an index of n-grams: under the hash of each run of two or three
// characters, it lists the players whose nicknames have it.
const (
	// A gram and a player, with no value. The key ends with gramEnd, so that a scan can start at a player.
	gramRows, gramEnd = "g/", "."
	// A player, with the Grams under which they are listed.
	listedRows = "l/"

	usualMatches, matchLimit = 20, 100
	// seekLimit bounds one search, since sign-ups wait for this actor.
	seekLimit = 5000
)

func gramRow(gram, player string) string { return gramRows + gram + "/" + player + gramEnd }

// enlist replaces the grams by which a player is found.
func enlist(t *machine.Turn, player string, grams []string) {
	before := &stored.Grams{}
	if t.Get(listedRows+player, before); slices.Equal(before.Grams, grams) {
		return
	}
	t.Delete(listedRows + player)
	for _, gram := range before.Grams {
		t.Delete(gramRow(gram, player))
	}
	for _, gram := range grams {
		t.Put(gramRow(gram, player), &emptypb.Empty{})
	}
	if len(grams) > 0 {
		t.Put(listedRows+player, &stored.Grams{Grams: grams})
	}
}

// seek finds the first player in a gram's list whose id is at least from.
func seek(t *machine.Turn, gram, from string) (player string, found bool) {
	prefix := gramRows + gram + "/"
	for key := range machine.Scan[emptypb.Empty](t, machine.Span{Prefix: prefix, After: prefix + from}) {
		return strings.TrimSuffix(strings.TrimPrefix(key, prefix), gramEnd), true
	}
	return "", false
}

// search answers with the ids of those who have every gram of the query, though perhaps not in its order.
// Each list skips ahead to where the one before has come, so the work follows the shortest.
func search(t *machine.Turn, r *adminv1.SearchPlayersRequest) (*adminv1.SearchPlayersResponse, error) {
	grams := nickname.GramsOfPart(r.Query)
	if len(grams) == 0 {
		return nil, pb.Code_CODE_INVALID.Errorf("search for 2 to 20 characters of a nickname, or for a player's id")
	}
	found, candidate, agreed := &adminv1.SearchPlayersResponse{}, "", 0
	for i := range seekLimit {
		next, ok := seek(t, grams[i%len(grams)], candidate)
		if !ok {
			return found, nil
		}
		if next != candidate {
			candidate, agreed = next, 0
		}
		if agreed++; agreed < len(grams) {
			continue
		}
		if len(found.Players) == int(min(cmp.Or(r.Limit, usualMatches), matchLimit)) {
			break
		}
		found.Players = append(found.Players, &pb.Profile{Player: candidate})
		candidate += gramEnd
	}
	found.More = true
	return found, nil
}
