package vitals

import (
	"testing"
	"time"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

const (
	ms       = time.Millisecond
	slowDisk = adminv1.Sickness_SICKNESS_SLOW_DISK
	slowCPU  = adminv1.Sickness_SICKNESS_SLOW_CPU
)

func TestANodeIsSlowOnlyBesideTheOthers(t *testing.T) {
	quick, slow := reading{2 * ms, ms}, reading{100 * ms, ms}
	for name, c := range map[string]struct {
		own    reading
		others []reading
		want   adminv1.Sickness
	}{
		"a slow disk":            {reading{20 * ms, ms}, []reading{quick, quick}, slowDisk},
		"slower, but quick":      {reading{14 * ms, ms}, []reading{quick, quick}, well},
		"starved":                {reading{90 * ms, 45 * ms}, []reading{quick, quick}, slowCPU},
		"all are slow":           {slow, []reading{slow, slow}, well},
		"two of three are slow":  {slow, []reading{quick, slow}, well},
		"two of five are slow":   {slow, []reading{quick, quick, quick, slow}, slowDisk},
		"nobody to compare with": {slow, nil, well},
	} {
		if got := compare(c.own, c.others); got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestProbationGrowsWithEachRelapseAndIsForgotten(t *testing.T) {
	var j judge
	now := time.Unix(1e9, 0)
	// until returns how long a symptom takes to bring a verdict.
	until := func(symptom, verdict adminv1.Sickness) time.Duration {
		began := now
		for ; j.verdict != verdict && now.Sub(began) < 2*forgetAfter; j.observe(now, symptom, true) {
			now = now.Add(sampleEvery)
		}
		return now.Sub(began)
	}
	for _, seconds := range []time.Duration{15, 30, 60, 120, 240, 480, 480} {
		if took := until(slowDisk, slowDisk); took != slowFor+sampleEvery {
			t.Fatalf("it was sick after %v", took)
		}
		if took := until(well, well); took != seconds*time.Second {
			t.Fatalf("it was well after %v, want %d s", took, seconds)
		}
	}
	now = now.Add(forgetAfter)
	if until(slowCPU, slowCPU); until(well, well) != firstProbation {
		t.Error("an old sickness still counts")
	}
	until(slowDisk, slowDisk)
	if j.observe(now, slowDisk, false); j.verdict != well {
		t.Error("it stays away while the others need it")
	}
}
