// Package stack keeps older programs that start a node from Go compiling.
//
// Deprecated: a node runs its own workers.
package stack

// Hire does nothing.
//
// Deprecated: a node starts workers as it needs them.
func Hire() {}
