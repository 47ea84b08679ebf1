package host

import (
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/actor"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// These ask a machine what only some kinds can answer. The others have none of it.

func alarmOf(m machine.Machine) machine.Alarm {
	if timed, ok := m.(machine.Timed); ok {
		return timed.Alarm()
	}
	return machine.Alarm{}
}

func jobOf(m machine.Machine) string {
	if worker, ok := m.(machine.Worker); ok {
		return worker.Job()
	}
	return ""
}

func tokensOf(m machine.Machine) int64 {
	if holder, ok := m.(machine.Holder); ok {
		return holder.Holds()
	}
	return 0
}

func stopwatchOf(m machine.Machine, at actor.Moment) *nodev1.Stopwatch {
	if clocked, ok := m.(machine.Clocked); ok {
		return clocked.Stopwatch(at)
	}
	return nil
}
