package membership

import (
	"context"
	"fmt"

	"example.com/rookery/cluster/internal/directory"
	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/persistence"
)

// Preflight refuses, before anything is written, a data directory that is too
// new for this release or is not of the cluster that join names, and a release
// that is too old for that cluster. The caller's port should greet as nobody.
func Preflight(ctx context.Context, dir string, label persistence.Label, supported uint32, caller *port.Port, join []string) (err error) {
	if err := directory.CheckVersion(label.Version, supported); err != nil {
		return fmt.Errorf("data directory %s: %w", dir, err)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	answers := make(chan port.Greeting, len(join))
	for _, address := range join {
		go func() { answers <- caller.Identify(ctx, address) }()
	}
	// One node of its own cluster outweighs any stranger, and silence proves nothing.
	for range join {
		switch there := <-answers; {
		case there.Cluster == "":
		case there.Cluster == label.Cluster || label.Cluster == "":
			return directory.CheckVersion(there.Version, supported)
		default:
			err = fmt.Errorf("data directory %s belongs to cluster %s, but --join leads to %.80s of cluster %.32s; "+
				"start this node on an empty directory to join that one", dir, label.Cluster, there.Address, there.Cluster)
		}
	}
	return err
}
