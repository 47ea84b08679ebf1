package host

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/grain"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// jobPause is the wait before a job that failed, or is still due, runs again.
const jobPause = time.Second

// job is the slow work that an actor has under way, or is about to retry.
type job struct {
	name    string
	cancel  func() // nil unless it is running
	retryAt time.Duration
}

type work = func(context.Context) (proto.Message, error)

// prepare names the job that is due, and returns its work if that is to start.
func (j *job) prepare(m machine.Machine, now actor.Moment) (string, work) {
	name := jobOf(m)
	if name == "" || name == j.name && (j.cancel != nil || now.Shard < j.retryAt) {
		return name, nil
	}
	return name, m.(machine.Worker).Prepare()
}

// run cancels a job that is no longer due, and starts the work, if any.
func (j *job) run(env grain.Env, log *slog.Logger, name string, work work) {
	if name != j.name {
		if j.cancel != nil {
			j.cancel()
		}
		*j = job{name: name}
	}
	if work == nil {
		return
	}
	j.retryAt = 0
	j.cancel = env.Go(func(ctx context.Context) *nodev1.Call {
		done := &nodev1.ErrandDone{Errand: name}
		if outcome, err := guarded(ctx, work); err == nil {
			done.Outcome = pack(outcome)
		} else if ctx.Err() == nil {
			log.Warn("a job failed and will run again", "actor", env.ID().String(), "err", err)
		}
		return &nodev1.Call{Body: &nodev1.Call_ErrandDone{ErrandDone: done}}
	})
}

// guarded keeps a panic in a job from taking the node with it.
func guarded(ctx context.Context, work work) (_ proto.Message, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work(ctx)
}

// finishJob gives the machine an outcome, unless that job is no longer due.
func (a *activation) finishJob(t *step, done *nodev1.ErrandDone) {
	if done.Errand != a.job.name || done.Errand != jobOf(a.machine) || a.job.cancel == nil {
		return
	}
	a.job.cancel()
	a.job = job{name: done.Errand, retryAt: t.Now.Shard + jobPause}
	if done.Outcome == nil {
		return
	}
	if _, err := a.decide(t, done.Outcome); err != nil {
		a.host.log.Warn("an actor refused its job's outcome", "actor", a.stream.name, "err", err)
	}
}
