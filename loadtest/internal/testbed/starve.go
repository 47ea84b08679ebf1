package testbed

import (
	"context"
	"errors"
	"time"
)

const starvedPause, starvedRun = 90 * time.Millisecond, 10 * time.Millisecond

// Starve lets a node run for only a tenth of the time, until mend is called.
func Starve(node Node) (mend func() error) {
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() {
		var err error
		for err == nil && ctx.Err() == nil {
			err = node.Pause()
			time.Sleep(starvedPause)
			err = errors.Join(err, node.Resume())
			time.Sleep(starvedRun)
		}
		ended <- err
	}()
	return func() error { stop(); return <-ended }
}
