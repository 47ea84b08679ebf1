package strain

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/chaos/sabotage"
	"example.com/rookery/loadtest/internal/testbed"
	"example.com/rookery/loadtest/local"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

const (
	// healthyTime is the play before the sickness.
	healthyTime = 3 * time.Second
	// onsetTime is how long the cluster has to move work off the node.
	onsetTime = 5 * time.Second
	// recoveryTime outlasts the node's probation, so that it takes its leads back.
	recoveryTime = 22 * time.Second
)

// SickConfig says what is wrong with the last node.
type SickConfig struct {
	// SyncTime is added to each of its syncs. If it is 0, the node gets a tenth of the processor's time instead.
	SyncTime time.Duration
	// Tagged says that the nodes were built with the faults tag.
	Tagged bool
}

type sick struct {
	bystanders
	SickConfig
	processes *testbed.Processes

	began, mended time.Time
	elections     uint64
}

// Sick returns the scenario in which one node is slow for the run's duration, and then recovers.
func Sick(config SickConfig) (loadtest.Scenario, error) {
	switch {
	case config.SyncTime < 0:
		return nil, fmt.Errorf("--sync-time must not be negative, as %v is", config.SyncTime)
	case config.SyncTime > 0 && !config.Tagged:
		return nil, errors.New("--sync-time needs a build with `-tags faults`, and this is a release build")
	}
	return &sick{SickConfig: config}, nil
}

// Configure puts the nodes within reach of sabotage.
func (s *sick) Configure(c *loadtest.Config) error {
	switch {
	case len(c.URLs) > 0 || c.Kill > 0 || c.Nodes < 3:
		return errors.New("this scenario needs three or more --nodes of its own, and takes no --kill")
	case c.Duration <= onsetTime:
		return fmt.Errorf("--duration must be over %v, which is the time to notice a sick node", onsetTime)
	}
	s.processes = testbed.NewProcesses()
	c.Rig = func(own *local.Config) { own.Added = s.processes.Rig }
	return nil
}

func (s *sick) Prepare(ctx context.Context, run *loadtest.Run) error {
	run.AtEnd(s.processes.Close)
	s.processes.Adopt(run.Cluster())
	return s.connect(ctx, run)
}

func (s *sick) Play(ctx context.Context) {
	s.began = time.Now().Add(healthyTime)
	s.mended = s.began.Add(s.run.Duration)
	var playing sync.WaitGroup
	playing.Go(func() { s.play(ctx, s.mended.Add(recoveryTime)) })
	if err := s.afflict(ctx); err != nil {
		s.run.Error(err)
	}
	playing.Wait()
}

func (s *sick) afflict(ctx context.Context) error {
	before, err := s.terms(ctx)
	if err != nil || !loadtest.Sleep(ctx, s.began) {
		return err
	}
	nodes := s.processes.Nodes()
	node := nodes[len(nodes)-1]
	s.run.Mark("%s falls sick", node.Addresses().Name)
	slow := func(d time.Duration) error { return node.Sabotage(func(o *sabotage.Orders) { o.SyncTime = d }) }
	mend := func() error { return slow(0) }
	if s.SyncTime == 0 {
		mend = testbed.Starve(node)
	} else if err := slow(s.SyncTime); err != nil {
		return err
	}
	loadtest.Sleep(ctx, s.mended)
	s.run.Mark("%s is mended", node.Addresses().Name)
	if err := mend(); err != nil {
		return err
	}
	after, err := s.terms(ctx)
	for shard, term := range after {
		s.elections = max(s.elections, term-before[shard])
	}
	return err
}

func (s *sick) terms(ctx context.Context) (map[uint32]uint64, error) {
	status, err := s.run.Admin().Status(ctx, &adminv1.StatusRequest{})
	if err != nil {
		return nil, fmt.Errorf("reading the shards' terms: %w", err)
	}
	terms := map[uint32]uint64{}
	for _, shard := range status.Shards {
		if shard.Leader == "" {
			return nil, fmt.Errorf("shard %d has no leader", shard.Number)
		}
		terms[shard.Number] = shard.Term
	}
	return terms, nil
}

func (s *sick) Verify(context.Context) loadtest.Findings {
	noticed := s.began.Add(onsetTime)
	during := s.feel(noticed, s.mended)
	return loadtest.Findings{Figures: []loadtest.Figure{
		inMilliseconds("onset_stall", s.feel(s.began, noticed).longest),
		inMilliseconds("sick_p99", during.p99),
		inMilliseconds("sick_worst_table_p99", during.worstTableP99),
		{Name: "most_elections", Value: s.elections},
		inMilliseconds("recovery_stall", s.feel(s.mended, time.Now()).longest),
	}}
}
