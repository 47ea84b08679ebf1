//go:build !unix && !windows

package uciproc

import "syscall"

// WebAssembly has no child processes, so starting one fails before either of these matters.

func childAttributes() *syscall.SysProcAttr { return nil }

func lowerPriority(int) error { return nil }
