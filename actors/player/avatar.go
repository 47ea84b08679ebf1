package player

import (
	"slices"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/player/internal/stored"
	pb "example.com/rookery/protos/rookery/v1"
)

var (
	freeAvatars = []string{
		"pawn", "knight", "bishop", "rook", "queen", "king", "owl", "fox", "bear", "wolf", "cat", "dog",
		"lion", "tiger", "panda", "rabbit", "frog", "turtle", "whale", "octopus", "penguin", "raven", "bee", "robot",
	}
	animatedAvatars = []string{"dragon", "phoenix", "griffin", "pegasus", "comet", "storm"}
	earnedAvatars   = []string{"boss-slayer", "marathon-champion", "marathon-top-10"}
)

// avatars lists those that the player may use.
func (p *player) avatars() []string {
	if p.tier() >= pb.Tier_TIER_MAX {
		return slices.Concat(freeAvatars, animatedAvatars, p.EarnedAvatars)
	}
	return slices.Concat(freeAvatars, p.EarnedAvatars)
}

func (p *player) setAvatar(t *machine.Turn, avatar string) error {
	switch {
	case avatar == p.Avatar:
	case avatar == "" || slices.Contains(p.avatars(), avatar):
		t.Emit(&stored.AvatarSet{Avatar: avatar})
	case slices.Contains(animatedAvatars, avatar):
		return pb.Code_CODE_MEMBERSHIP_NEEDED.Errorf("the avatar %s needs Max", avatar)
	case slices.Contains(earnedAvatars, avatar):
		return locked.Errorf("the avatar %s has to be earned", avatar)
	default:
		return invalid.Errorf("there is no avatar %.40q", avatar)
	}
	return nil
}

func (p *player) awardAvatar(t *machine.Turn, avatar string) {
	if slices.Contains(earnedAvatars, avatar) && !slices.Contains(p.EarnedAvatars, avatar) {
		t.Emit(&stored.AvatarEarned{Avatar: avatar})
	}
}
