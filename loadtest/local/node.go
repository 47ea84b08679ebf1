package local

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

// stopTime is how long a node has to stop by itself.
const stopTime = 15 * time.Second

// Node is a place for one server process: its addresses, its data and its log.
// Its fields take effect at the next Start.
type Node struct {
	Name string
	// Listen, Peer and Admin are the addresses for clients, nodes and operators.
	Listen, Peer, Admin string
	// Bind is where the node itself listens, if a proxy has taken over Peer.
	Bind string
	// Join and Expect are the flags of those names, left out if they are zero.
	Join   []string
	Expect int
	// Binary is the program to run.
	Binary string
	// Flags are any others.
	Flags []string
	// Env is added to the environment.
	Env []string

	dir     string
	process atomic.Pointer[process] // the latest
}

type process struct {
	*os.Process
	exited chan struct{}
	state  *os.ProcessState // set before exited is closed
	ending atomic.Bool      // it was told to end
	paused atomic.Bool
}

func (p *process) running() bool {
	if p == nil {
		return false
	}
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// URL returns the node's WebSocket address.
func (n *Node) URL() string { return "ws://" + n.Listen + "/ws" }

// Dir returns the path of the node's data directory.
func (n *Node) Dir() string { return n.dir }

// LogFile returns the path of the output of all the node's processes.
func (n *Node) LogFile() string { return n.dir + ".log" }

// PID returns the id of the running process, or 0.
func (n *Node) PID() int {
	if p := n.process.Load(); p.running() {
		return p.Pid
	}
	return 0
}

func (n *Node) active() bool {
	p := n.process.Load()
	return p.running() && !p.paused.Load()
}

// Start runs the server, and does not wait for it to be ready.
func (n *Node) Start() error {
	if n.PID() != 0 {
		return fmt.Errorf("%s is already running", n.Name)
	}
	log, err := os.OpenFile(n.LogFile(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return fmt.Errorf("starting %s: %w", n.Name, err)
	}
	defer log.Close()
	cmd := exec.Command(n.Binary, n.arguments()...)
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = log, log, childAttributes()
	// Settings that are meant for a real node, such as ROOKERY_JOIN, must not reach these.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "ROOKERY_") })
	cmd.Env = append(cmd.Env, n.Env...)

	p := &process{exited: make(chan struct{})}
	started := make(chan error)
	go func() {
		// Linux kills the child when the thread that started it ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		if started <- err; err == nil {
			_ = cmd.Wait() // The state says the same.
			p.state = cmd.ProcessState
			close(p.exited)
		}
	}()
	if err := <-started; err != nil {
		return fmt.Errorf("starting %s: %w", n.Name, err)
	}
	p.Process = cmd.Process
	n.process.Store(p)
	return nil
}

func (n *Node) arguments() []string {
	args := []string{"serve", "--data", n.dir, "--listen", n.Listen, "--cluster", cmp.Or(n.Bind, n.Peer), "--admin", n.Admin}
	if n.Bind != "" {
		args = append(args, "--advertise", n.Peer)
	}
	if len(n.Join) > 0 {
		args = append(args, "--join", strings.Join(n.Join, ","))
	}
	if n.Expect > 0 {
		args = append(args, "--expect", strconv.Itoa(n.Expect))
	}
	return append(args, n.Flags...)
}

// Kill ends the process as kill -9 does, and waits until it is gone.
func (n *Node) Kill() {
	if p := n.process.Load(); p.running() {
		p.ending.Store(true)
		_ = p.Kill() // It fails only if the process has just ended.
		<-p.exited
	}
}

// Stop asks the process to end, and kills it if it does not. It fails unless
// the end was clean.
func (n *Node) Stop() error {
	p := n.process.Load()
	if !p.running() {
		return nil
	}
	p.ending.Store(true)
	if p.Signal(syscall.SIGTERM) != nil {
		n.Kill()
		return nil //nolint:nilerr // Windows has no way to ask.
	}
	select {
	case <-p.exited:
	case <-time.After(stopTime):
		n.Kill()
		return fmt.Errorf("%s did not stop within %v, and was killed", n.Name, stopTime)
	}
	if p.state == nil || !p.state.Success() {
		return n.epitaph(p)
	}
	return nil
}

// Pause freezes the process, as SIGSTOP does. Its sockets stay open.
func (n *Node) Pause() error { return n.freeze(true) }

// Resume undoes Pause.
func (n *Node) Resume() error { return n.freeze(false) }

func (n *Node) freeze(paused bool) error {
	p := n.process.Load()
	if !p.running() {
		return errors.New(n.Name + " is not running")
	}
	if p.paused.Swap(paused) == paused {
		return nil
	}
	return freeze(p.Process, paused)
}

// Wipe kills the node and erases its data, as the loss of a disk would.
func (n *Node) Wipe() error {
	n.Kill()
	return os.RemoveAll(n.dir)
}

// Crash describes the end of a process that nobody here told to end, or is nil.
// One that is removed from its cluster ends cleanly, which is no crash.
func (n *Node) Crash() error {
	if p := n.process.Load(); p != nil && !p.running() && !p.ending.Load() && (p.state == nil || !p.state.Success()) {
		return n.epitaph(p)
	}
	return nil
}

func (n *Node) epitaph(p *process) error {
	return fmt.Errorf("%s ended (%v); its log ends:\n%s", n.Name, p.state, n.lastWords())
}

// lastWords returns the end of the log.
func (n *Node) lastWords() string {
	const size = 4096
	log, err := os.Open(n.LogFile())
	if err != nil {
		return err.Error()
	}
	defer log.Close()
	var from int64
	if info, err := log.Stat(); err == nil {
		from = max(0, info.Size()-size)
	}
	tail := make([]byte, size)
	read, _ := log.ReadAt(tail, from) // A short read is the usual case.
	text := string(tail[:read])
	if from > 0 {
		_, text, _ = strings.Cut(text, "\n")
	}
	return strings.TrimSpace(text)
}
