package local

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

const pollPause = 50 * time.Millisecond

// operator makes requests of admin listeners. Keeping no connection means that
// none is stale after a restart.
var operator = &http.Client{Timeout: 5 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}

// final is an error that waiting will not mend.
type final struct{ error }

// poll calls try until it succeeds.
func poll(ctx context.Context, try func() error) error {
	var last error
	for {
		err := try()
		if err == nil {
			return nil
		}
		if fatal, ok := errors.AsType[final](err); ok {
			return fatal.error
		}
		if ctx.Err() == nil || last == nil {
			last = err
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%w: %w", ctx.Err(), last)
		case <-time.After(pollPause):
		}
	}
}

// Get returns a page of the node's admin listener, such as "/metrics".
func (n *Node) Get(ctx context.Context, path string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+n.Admin+path, nil)
	if err != nil {
		return "", err
	}
	response, err := operator.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", response.Status, strings.TrimSpace(string(body)))
	}
	return string(body), err
}

func (n *Node) ready(ctx context.Context) error {
	if _, err := n.Get(ctx, "/readyz"); err != nil {
		return fmt.Errorf("%s is not ready: %w", n.Name, err)
	}
	return nil
}

// API returns the node's admin API.
func (n *Node) API() adminv1.AdminServiceClient {
	return adminv1.NewAdminServiceClient(operator, "http://"+n.Admin)
}

// Status returns the cluster as this node sees it.
func (n *Node) Status(ctx context.Context) (*adminv1.StatusResponse, error) {
	return n.API().Status(ctx, &adminv1.StatusRequest{})
}

func (c *Cluster) inTurn(turn int) *Node {
	nodes := c.Nodes()
	return nodes[turn%len(nodes)]
}

// Audit counts the cluster's tokens, asking the nodes in turn until one can.
func (c *Cluster) Audit(ctx context.Context) (report *adminv1.AuditResponse, err error) {
	patient := &http.Client{Transport: operator.Transport}
	turn := 0
	err = poll(ctx, func() (err error) {
		asked := c.inTurn(turn)
		if turn++; !asked.active() {
			return errors.New(asked.Name + " is not running")
		}
		report, err = adminv1.NewAdminServiceClient(patient, "http://"+asked.Admin).Audit(ctx, &adminv1.AuditRequest{})
		return err
	})
	return report, err
}

// Host returns the node on which an actor runs, waiting for there to be one.
func (c *Cluster) Host(ctx context.Context, actor string) (*Node, error) {
	return c.choose(ctx, func(asked *Node, _ *adminv1.StatusResponse) (string, error) {
		place, err := asked.API().Locate(ctx, &adminv1.LocateRequest{Actor: actor})
		return place.GetNode(), err
	})
}

// Busiest returns the node whose shards have taken the most calls.
func (c *Cluster) Busiest(ctx context.Context) (*Node, error) {
	return c.choose(ctx, func(_ *Node, status *adminv1.StatusResponse) (busiest string, _ error) {
		calls := map[string]uint64{}
		for _, shard := range status.Shards {
			if shard.Leader == "" {
				continue
			}
			if calls[shard.Leader] += shard.Calls; calls[shard.Leader] >= calls[busiest] {
				busiest = shard.Leader
			}
		}
		return busiest, nil
	})
}

// choose asks the nodes in turn, until pick gives the id of one that is running.
func (c *Cluster) choose(ctx context.Context, pick func(*Node, *adminv1.StatusResponse) (string, error)) (chosen *Node, err error) {
	turn := 0
	err = poll(ctx, func() error {
		asked := c.inTurn(turn)
		if turn++; !asked.active() {
			return errors.New(asked.Name + " is not running")
		}
		status, err := asked.Status(ctx)
		if err != nil {
			return err
		}
		id, err := pick(asked, status)
		if err != nil {
			return err
		}
		for _, member := range status.Nodes {
			for _, n := range c.Nodes() {
				if member.Id == id && member.Address == n.Peer && n.active() {
					chosen = n
					return nil
				}
			}
		}
		return fmt.Errorf("node %q is not one that is running here", id)
	})
	return chosen, err
}
