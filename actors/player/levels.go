package player

import "example.com/rookery/actors/player/internal/stored"

// Level is the total XP that a level needs, and the boards that are free at it.
type Level struct {
	XP     uint64
	Boards []string
}

// Levels lists them from level 0.
func Levels() (all []Level) {
	for _, xp := range append([]uint64{0}, levels...) {
		p := &player{State: &stored.State{Xp: xp}}
		all = append(all, Level{XP: xp, Boards: p.boards()})
	}
	return all
}
