package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"time"
)

// peer is the process of a server other than Rookery.
type peer struct {
	cmd     *exec.Cmd
	address string
}

// startPeer runs the command that is made for a free address, and waits until it listens there.
func startPeer(ctx context.Context, command func(address string) *exec.Cmd) (*peer, error) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	p := &peer{address: free.Addr().String()}
	free.Close()
	p.cmd = command(p.address)
	p.cmd.Stderr = os.Stderr
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		conn, err := net.Dial("tcp", p.address)
		if err == nil {
			return p, conn.Close()
		}
		if ctx.Err() != nil || time.Now().After(deadline) {
			p.stop()
			return nil, fmt.Errorf("%s does not listen: %w", p.cmd.Path, err)
		}
	}
}

func (p *peer) pids() []int { return []int{p.cmd.Process.Pid} }

func (p *peer) stop() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}
