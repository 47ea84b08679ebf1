package uciproc

import "syscall"

const belowNormalPriorityClass = 0x4000

// childAttributes starts the engine at low priority. An orphaned engine ends because its input does.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: belowNormalPriorityClass}
}

func lowerPriority(int) error { return nil }
