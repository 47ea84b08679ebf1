package player_test

import (
	"testing"

	"example.com/rookery/actors/player"
	"example.com/rookery/internal/nickname"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestOnlyASignUpIsHeldToTheOperatorsNicknames(t *testing.T) {
	filter := nickname.NewFilter("Rookery", nil, nickname.Words{})
	c := newClub(t, player.Config{CheckNickname: func(name string) error { return filter.Check(name) }})
	c.equal("a reserved name", c.signUp("ann", "Admin"), pb.Code_CODE_FORBIDDEN)
	c.equal("another", c.signUp("ann", "Castle"), ok)

	filter = nickname.NewFilter("Castle", nil, nickname.Words{})
	c.Outage(0)
	c.equal("a name that is reserved later", c.me("ann").Profile.Nickname, "Castle")
	c.equal("the operator's choice", c.renamed("ann", "Moderator"), "Moderator")
}
