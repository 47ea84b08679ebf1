package vitals

import (
	"slices"
	"time"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

const (
	// A node is slow if it takes slowFloor or more, and slowRatio times as long as the others.
	slowFloor = 15 * time.Millisecond
	slowRatio = 4
	// slowFor is how long that must last. It leaves time to hear that the others have slowed too.
	slowFor = 1200 * time.Millisecond

	// A sick node must keep up for firstProbation, and twice as long after each relapse.
	firstProbation = 15 * time.Second
	lastProbation  = 8 * time.Minute
	// forgetAfter is how long a node must be well for its next sickness to be no relapse.
	forgetAfter = time.Hour

	// restartProbation is the first probation of a node that restarts again and again.
	restartProbation = 5 * time.Second

	well = adminv1.Sickness_SICKNESS_UNSPECIFIED
)

// reading is how long a node waits for a sync of its disk, and for a processor.
type reading struct{ disk, cpu time.Duration }

// median takes the higher of two in the middle, so one slow node among two others excuses a third.
func median(all []reading) reading {
	if len(all) == 0 {
		return reading{}
	}
	var disks, cpus []time.Duration
	for _, r := range all {
		disks, cpus = append(disks, r.disk), append(cpus, r.cpu)
	}
	slices.Sort(disks)
	slices.Sort(cpus)
	return reading{disks[len(all)/2], cpus[len(all)/2]}
}

// compare names the processor first, since a starved process finds its disk slow too.
func compare(own reading, others []reading) adminv1.Sickness {
	if len(others) == 0 {
		return well
	}
	switch usual := median(others); {
	case own.cpu >= max(slowFloor, slowRatio*usual.cpu):
		return adminv1.Sickness_SICKNESS_SLOW_CPU
	case own.disk >= max(slowFloor, slowRatio*usual.disk):
		return adminv1.Sickness_SICKNESS_SLOW_DISK
	}
	return well
}

// judge turns a node's symptoms, as they come and go, into a steady verdict. It is pure.
type judge struct {
	verdict adminv1.Sickness
	// slowSince is zero unless the last symptom was one of slowness.
	slowSince, lastSlow time.Time
	probation           time.Duration
}

// observe takes a symptom, and whether the others can do without this node.
func (j *judge) observe(now time.Time, symptom adminv1.Sickness, dispensable bool) {
	if symptom == well {
		j.slowSince = time.Time{}
	} else if j.slowSince.IsZero() {
		j.slowSince = now
	}
	slow := symptom != well && now.Sub(j.slowSince) >= slowFor
	switch sick := j.verdict != well && j.verdict != adminv1.Sickness_SICKNESS_RESTARTING; {
	case sick && !dispensable:
		j.verdict = well
	case sick && symptom != well:
		j.lastSlow = now
	case slow && dispensable:
		if now.Sub(j.lastSlow) > forgetAfter {
			j.probation = 0
		}
		j.verdict, j.lastSlow, j.probation = symptom, now, min(max(2*j.probation, firstProbation), lastProbation)
	case now.Sub(j.lastSlow) >= j.probation:
		j.verdict = well
	}
}

// restarted takes how many of the node's runs in a row have been short.
func (j *judge) restarted(now time.Time, shortRuns int) {
	if shortRuns > 0 && j.verdict == well {
		j.verdict, j.lastSlow = adminv1.Sickness_SICKNESS_RESTARTING, now
		j.probation = min(restartProbation<<min(shortRuns-1, 4), time.Minute)
	}
}
