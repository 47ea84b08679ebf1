package topology

import (
	"errors"
	"maps"
	"slices"

	"example.com/rookery/cluster/internal/peer"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

var sicknesses = map[adminv1.Sickness]struct {
	diagnosis      string
	unfit, unsound bool
}{
	adminv1.Sickness_SICKNESS_UNCONFIRMED: {diagnosis: "waiting for the other nodes to confirm that this node's data is current"},
	adminv1.Sickness_SICKNESS_ROLLED_BACK: {diagnosis: "this node's data has gone back in time; it will rebuild once the others have a quorum of every shard", unfit: true, unsound: true},
	adminv1.Sickness_SICKNESS_DAMAGED:     {diagnosis: "this node's data is damaged; it will rebuild once the others have a quorum of every shard", unsound: true},
	adminv1.Sickness_SICKNESS_SLOW_DISK:   {diagnosis: "this node's disk is much slower than the others', or lately was", unfit: true},
	adminv1.Sickness_SICKNESS_SLOW_CPU:    {diagnosis: "this node waits much longer for a processor than the others, or lately did", unfit: true},
	adminv1.Sickness_SICKNESS_RESTARTING:  {diagnosis: "this node has restarted again and again"},
}

// Sicknesses lists all that this release can have.
func Sicknesses() []adminv1.Sickness { return slices.Sorted(maps.Keys(sicknesses)) }

// Sick reports whether a node should lead nothing.
func Sick(meta *peer.NodeMeta) bool {
	return meta.GetSickness() != adminv1.Sickness_SICKNESS_UNSPECIFIED
}

// Unfit reports whether a node is so sick that it should have no clients either.
func Unfit(meta *peer.NodeMeta) bool { return sicknesses[meta.GetSickness()].unfit }

// Unsound reports whether a node's data cannot be relied on.
func Unsound(meta *peer.NodeMeta) bool { return sicknesses[meta.GetSickness()].unsound }

// Diagnosis puts a sick node's sickness in words.
func Diagnosis(meta *peer.NodeMeta) error {
	return errors.New(sicknesses[meta.GetSickness()].diagnosis)
}
