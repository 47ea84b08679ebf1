//go:build faults

package main

import (
	"example.com/rookery/internal/clock"
	"example.com/rookery/loadtest/chaos/sabotage"
)

func init() {
	tagged = true
	wallClock = clock.New()
	sabotage.Obey(wallClock.SetOffset)
}
