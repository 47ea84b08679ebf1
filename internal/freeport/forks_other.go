//go:build !linux

package freeport

// holdForks does nothing, since here the net package may take the same lock.
func holdForks() (release func()) { return func() {} }
