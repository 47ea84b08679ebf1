//go:build !js

package uciproc

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
)

// A process is a child that is spoken to in lines. It knows nothing of chess.
type process struct {
	Child   *os.Process
	stdin   io.WriteCloser
	stdout  io.ReadCloser
	lines   chan string   // closed when the output ends
	readErr error         // why it ended; set before lines is closed
	killed  chan struct{} // closed by Kill
	reaped  chan struct{} // closed once the child is gone
	exitErr error         // how it went; set before reaped is closed
	once    sync.Once
}

func startProcess(path string) (*process, error) {
	p := &process{lines: make(chan string), killed: make(chan struct{}), reaped: make(chan struct{})}
	started := make(chan error)
	go func() {
		defer close(p.reaped)
		// Linux sends the parent-death signal when the thread that forked ends, so hold on to it.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		cmd, err := p.start(path)
		if started <- err; err == nil {
			p.exitErr = cmd.Wait()
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	go p.read()
	if err := lowerPriority(p.Child.Pid); err != nil {
		p.Kill()
		return nil, fmt.Errorf("lowering its priority: %w", err)
	}
	return p, nil
}

func (p *process) start(path string) (*exec.Cmd, error) {
	cmd := exec.Command(path)
	cmd.SysProcAttr = childAttributes()
	var err error
	if p.stdin, err = cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if p.stdout, err = cmd.StdoutPipe(); err != nil {
		return nil, errors.Join(err, p.stdin.Close())
	}
	err = cmd.Start()
	p.Child = cmd.Process
	return cmd, err
}

func (p *process) read() {
	defer close(p.lines)
	scanner := bufio.NewScanner(p.stdout)
	scanner.Buffer(nil, maxLineBytes)
	for scanner.Scan() {
		select {
		case p.lines <- scanner.Text():
		case <-p.killed:
			return
		}
	}
	p.readErr = scanner.Err()
}

// Kill ends the child and waits until it is gone. It may be called again, from any goroutine.
func (p *process) Kill() {
	p.once.Do(func() {
		close(p.killed)
		_ = p.Child.Kill() // fails only if it has died already
	})
	<-p.reaped
}

// send writes commands. A child that leaves them unread until ctx ends is killed.
func (p *process) send(ctx context.Context, commands ...string) error {
	defer context.AfterFunc(ctx, p.Kill)()
	if _, err := io.WriteString(p.stdin, strings.Join(commands, "\n")+"\n"); err != nil {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return p.died()
	}
	return nil
}

// died explains a broken pipe by the child's exit status.
func (p *process) died() error {
	p.Kill()
	if p.exitErr != nil {
		return fmt.Errorf("it died: %w", p.exitErr)
	}
	return errors.New("it quit")
}
