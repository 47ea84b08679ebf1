//go:build unix && !linux

package uciproc

import "syscall"

// childAttributes gives the engine its own process group, for lowerPriority. Here an orphaned
// engine ends because its input does.
func childAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
