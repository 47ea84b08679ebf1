package local

import (
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"connectrpc.com/connect"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// restartPause is long enough to watch the others carry on.
const restartPause = 5 * time.Second

// keeper restarts the nodes that die, and kills and starts them to order. It
// implements adminv1.DevServiceHandler.
type keeper struct {
	nodes []*Node
	out   io.Writer

	mu sync.Mutex
	// restarts has the nodes that are down. Those killed to order have no time.
	restarts map[*Node]time.Time
}

func (k *keeper) run(ctx context.Context) error {
	for tick := time.Tick(2 * pollPause); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-tick:
		}
		if err := k.revive(); err != nil {
			return err
		}
	}
}

func (k *keeper) revive() error {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, n := range k.nodes {
		switch at, down := k.restarts[n]; {
		case n.PID() != 0:
		case !down:
			k.restarts[n] = time.Now().Add(restartPause)
			fmt.Fprintf(k.out, "%s ended (%v), and restarts in %v.\n", n.Name, n.process.Load().state, restartPause)
		case !at.IsZero() && time.Now().After(at):
			if err := k.start(n); err != nil {
				return err
			}
		}
	}
	return nil
}

// start needs k.mu.
func (k *keeper) start(n *Node) error {
	if n.PID() != 0 {
		return nil
	}
	if err := n.Start(); err != nil {
		return err
	}
	delete(k.restarts, n)
	fmt.Fprintf(k.out, "%s is back, with pid %d.\n", n.Name, n.PID())
	return nil
}

func (k *keeper) ListProcesses(context.Context, *adminv1.ListProcessesRequest) (*adminv1.ListProcessesResponse, error) {
	list := &adminv1.ListProcessesResponse{}
	for _, n := range k.nodes {
		list.Processes = append(list.Processes, &adminv1.Process{Name: n.Name, Address: n.Peer, Pid: uint32(n.PID())})
	}
	return list, nil
}

func (k *keeper) KillProcess(_ context.Context, r *adminv1.KillProcessRequest) (*adminv1.KillProcessResponse, error) {
	return &adminv1.KillProcessResponse{}, k.with(r.Name, func(n *Node) error {
		n.Kill()
		k.restarts[n] = time.Time{}
		fmt.Fprintf(k.out, "%s was killed from the console, and stays down until it is restarted there.\n", n.Name)
		return nil
	})
}

func (k *keeper) StartProcess(_ context.Context, r *adminv1.StartProcessRequest) (*adminv1.StartProcessResponse, error) {
	return &adminv1.StartProcessResponse{}, k.with(r.Name, k.start)
}

func (k *keeper) with(name string, do func(*Node) error) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, n := range k.nodes {
		if n.Name == name {
			return do(n)
		}
	}
	return connect.NewError(connect.CodeNotFound, fmt.Errorf("there is no node named %.40q", name))
}
