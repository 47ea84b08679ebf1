//go:build faults

package main

import (
	"example.com/rookery/cluster"
	"example.com/rookery/loadtest/chaos/sabotage"
)

func init() {
	tagged = true
	sabotage.Obey(cluster.SkewWall)
}
