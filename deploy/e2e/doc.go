// Package e2e tests the files of deploy/: with their own tools, and by starting
// real nodes as they say. It needs no container engine.
package e2e
