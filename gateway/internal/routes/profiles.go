package routes

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const profileLimit = 100

// playerTag finds the tags of a PGN that have a player's id.
var playerTag = regexp.MustCompile(`(?m)^\[(White|Black) "([a-z2-7]{16})"\]$`)

func getProfiles(c *call, r *pb.GetProfiles) (proto.Message, error) {
	if len(r.Players) > profileLimit {
		return nil, pb.Code_CODE_INVALID.Errorf("a request may ask for %d profiles, not %d", profileLimit, len(r.Players))
	}
	c.chargeQueries(len(r.Players))
	profiles, err := profilesOf(c, r.Players)
	return &pb.Profiles{Profiles: profiles}, err
}

func profilesOf(c *call, players []string) ([]*pb.Profile, error) {
	profiles := make([]*pb.Profile, len(players))
	var group errgroup.Group
	group.SetLimit(parallelQueries)
	for i, player := range players {
		group.Go(func() (err error) {
			if err = checkPlayer(player); err == nil {
				profiles[i], err = rpc.As[*pb.Profile](c.query(address.Player(player), &nodev1.GetProfile{}))
			}
			return err
		})
	}
	return profiles, group.Wait()
}

// namesOf maps players' ids to their names in exported files.
func namesOf(c *call, players []string) (map[string]string, error) {
	profiles, err := profilesOf(c, players)
	if err != nil {
		return nil, err
	}
	names := map[string]string{}
	for i, id := range players {
		names[id] = policy.ExportedName(profiles[i])
	}
	return names, nil
}

// fillNames puts names in the place of ids in PGN. Games are stored with ids
// alone, so that a deleted account's name is in none of them.
func fillNames(c *call, texts ...*string) error {
	var players []string
	for _, text := range texts {
		for _, tag := range playerTag.FindAllStringSubmatch(*text, -1) {
			players = append(players, tag[2])
		}
	}
	slices.Sort(players)
	profiles, err := profilesOf(c, slices.Compact(players))
	if err == nil {
		putNames(profiles, texts)
	}
	return err
}

// putNames also marks each bot, with the tag that Lichess uses.
func putNames(profiles []*pb.Profile, texts []*string) {
	byID := map[string]*pb.Profile{}
	for _, profile := range profiles {
		byID[profile.Player] = profile
	}
	for _, text := range texts {
		tags, moves, isGame := strings.Cut(*text, "\n\n")
		if !isGame {
			continue
		}
		titles := ""
		tags = playerTag.ReplaceAllStringFunc(tags, func(line string) string {
			tag := playerTag.FindStringSubmatch(line)
			if byID[tag[2]].GetBot() {
				titles += "\n[" + tag[1] + `Title "BOT"]`
			}
			return "[" + tag[1] + ` "` + policy.ExportedName(byID[tag[2]]) + `"]`
		})
		*text = tags + titles + "\n\n" + moves
	}
}

func getSavedGame(c *call, r *pb.GetSavedGame) (proto.Message, error) {
	saved, err := rpc.As[*pb.SavedGame](c.query(address.Player(c.player()), r))
	if err != nil {
		return nil, err
	}
	return saved, fillNames(c, &saved.Pgn)
}
