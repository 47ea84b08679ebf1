package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"time"

	"example.com/rookery/loadtest/local"
)

// peers are the processes of a server other than Rookery.
type peers struct {
	addresses []string
	cmds      []*exec.Cmd
	dir       string
}

// startPeer is startPeers for one process that stores nothing.
func startPeer(ctx context.Context, command func(address string) *exec.Cmd) (*peers, error) {
	return startPeers(ctx, 1, func(_ int, addresses []string, _ string) (*exec.Cmd, error) { return command(addresses[0]), nil })
}

// startPeers gives each process a free address and an empty folder, and waits until all listen.
func startPeers(ctx context.Context, count int, command func(n int, addresses []string, dir string) (*exec.Cmd, error)) (_ *peers, err error) {
	p := &peers{}
	defer func() {
		if err != nil {
			p.stop()
		}
	}()
	if p.addresses, err = freeAddresses(count); err != nil {
		return nil, err
	}
	if p.dir, err = os.MkdirTemp("", "bench-"); err != nil {
		return nil, err
	}
	for n := range count {
		dir, err := os.MkdirTemp(p.dir, "")
		if err != nil {
			return nil, err
		}
		cmd, err := command(n, p.addresses, dir)
		if err != nil {
			return nil, err
		}
		cmd.Stderr = os.Stderr
		if err := cmd.Start(); err != nil {
			return nil, err
		}
		p.cmds = append(p.cmds, cmd)
	}
	for n, deadline := 0, time.Now().Add(time.Minute); n < count; time.Sleep(50 * time.Millisecond) {
		if conn, err := net.Dial("tcp", p.addresses[n]); err == nil {
			conn.Close()
			n++
		} else if ctx.Err() != nil || time.Now().After(deadline) {
			return nil, fmt.Errorf("%s does not listen: %w", p.cmds[n].Path, err)
		}
	}
	return p, nil
}

func freeAddresses(count int) (addresses []string, err error) {
	addresses = make([]string, count)
	for n := 0; n < count && err == nil; n++ {
		addresses[n], err = local.FreeAddress()
	}
	return addresses, err
}

func (p *peers) pids() (pids []int) {
	for _, cmd := range p.cmds {
		pids = append(pids, cmd.Process.Pid)
	}
	return pids
}

func (p *peers) stop() {
	for _, cmd := range p.cmds {
		_ = cmd.Process.Kill()
	}
	for _, cmd := range p.cmds {
		_ = cmd.Wait()
	}
	_ = os.RemoveAll(p.dir)
}
