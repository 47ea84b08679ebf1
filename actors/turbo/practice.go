package turbo

import (
	"fmt"
	"strings"
	"time"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/turbo/internal/stored"
	"example.com/rookery/games/engine"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	practiceWait   = 3 * time.Second
	simulatedCrowd = 24
	// simulatedMark begins the id of each of them, and of no player.
	simulatedMark = "#"
)

// level is an opponent in practice, and the crowd that the player has against it.
type level struct {
	opponent engine.Level
	// slips is the percentage of its moves that it plays at random.
	slips int
	// crowd is the strength of the crowd's favourite move.
	crowd engine.Level
}

var levels = map[pb.TurboLevel]level{
	pb.TurboLevel_TURBO_LEVEL_ONE:   {engine.Easy, 25, engine.Easy},
	pb.TurboLevel_TURBO_LEVEL_TWO:   {engine.Easy, 0, engine.Easy},
	pb.TurboLevel_TURBO_LEVEL_THREE: {engine.Tricky, 0, engine.Tricky},
	pb.TurboLevel_TURBO_LEVEL_BOSS:  {engine.Sharp, 0, engine.Sharp},
}

func (v *voter) simulated() bool { return strings.HasPrefix(v.player, simulatedMark) }

func (r *room) createPractice(t *machine.Turn, level pb.TurboLevel) error {
	if _, known := levels[level]; !known {
		return invalid.Errorf("name a level: one, two, three or the Boss")
	}
	if r.Created != nil {
		return nil
	}
	created := &stored.Created{Kind: pb.RoomKind_ROOM_KIND_PRACTICE, Level: level, StartsMs: t.Now.Wall.Add(practiceWait).UnixMilli()}
	if err := r.create(t, created); err != nil {
		return err
	}
	t.Emit(&stored.Joined{Player: t.Player(), Team: white})
	for i := range simulatedCrowd {
		t.Emit(&stored.Joined{Player: fmt.Sprint(simulatedMark, i), Team: white})
	}
	return nil
}

func (r *room) practiceSearches() []engine.Level {
	level := levels[r.Created.Level]
	if r.toMove() == r.Engine {
		return []engine.Level{level.opponent}
	}
	return []engine.Level{level.crowd, engine.Easy}
}

func (r *room) practiceReply(t *machine.Turn, best string) string {
	if legal := r.legal(); t.Rand().IntN(100) < levels[r.Created.Level].slips {
		return legal[t.Rand().IntN(len(legal))]
	}
	return best
}

// simulate casts the crowd's votes. Some of it follows the player, whose one
// vote would otherwise hardly ever change the game.
func (r *room) simulate(t *machine.Turn, advice []string) {
	legal, player, voted := r.legal(), &r.crowd.voters[0], &stored.Voted{}
	for number := 1; number < len(r.crowd.voters); number++ {
		if r.crowd.voters[number].out {
			continue
		}
		move := legal[t.Rand().IntN(len(legal))]
		switch whim := t.Rand().IntN(100); {
		case whim < 35:
			move = advice[0]
		case whim < 55:
			move = advice[len(advice)-1]
		case whim < 85 && player.round == r.Round:
			move = player.move.String()
		}
		voted.Voters, voted.Revisions, voted.Moves = append(voted.Voters, uint32(number)), append(voted.Revisions, 1), append(voted.Moves, move)
	}
	t.Emit(voted)
}
