package local

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"text/tabwriter"
	"time"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

const (
	// foundingTime bounds the wait for a new cluster to be ready.
	foundingTime = time.Minute
	// requestLimit is the size of the largest call to the console, in bytes.
	requestLimit = 1 << 20
)

// Console is where Dev serves the console. It does that itself, so that the
// page outlives any node.
type Console struct {
	// Port is on the loopback address.
	Port int
	// Handler puts the page, and the nodes' guard, before the calls that it makes.
	Handler func(api http.Handler) http.Handler
}

// Dev runs a cluster until ctx ends. It tells out where the nodes are, and
// restarts any that dies.
func Dev(ctx context.Context, config Config, size int, console Console, out io.Writer) error {
	if _, err := os.Stat(filepath.Join(config.Dir, nodeName(size))); err == nil {
		return fmt.Errorf("%s holds a cluster of more than %d: run as many nodes as before, or use another folder", config.Dir, size)
	}
	c, err := New(config)
	if err != nil {
		return err
	}
	defer c.Close()
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", console.Port))
	if err != nil {
		return fmt.Errorf("a %w: %w", ErrPortTaken, err)
	}
	defer listener.Close()
	founding, cancel := context.WithTimeout(ctx, foundingTime)
	defer cancel()
	if err := c.Found(founding, size); err != nil {
		if ctx.Err() == nil {
			return err
		}
		return nil // Being interrupted is the usual way to end.
	}
	c.describe(out, listener.Addr())

	keeper := &keeper{nodes: c.nodes, out: out, restarts: map[*Node]time.Time{}}
	api := http.NewServeMux()
	api.Handle(adminv1.NewDevServiceHandler(keeper))
	api.Handle("/", relay(c.nodes))
	server := &http.Server{Handler: console.Handler(http.MaxBytesHandler(api, requestLimit)), ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // It ends when it is closed.
	err = keeper.run(ctx)
	server.Close()
	if err != nil {
		return err
	}
	fmt.Fprintln(out, "Stopping.")
	return c.Stop()
}

func (c *Cluster) describe(out io.Writer, console net.Addr) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NODE\tPID\tCLIENTS\tADMIN\tLOG")
	for _, n := range c.nodes {
		fmt.Fprintf(table, "%s\t%d\t%s\thttp://%s\t%s\n", n.Name, n.PID(), n.URL(), n.Admin, n.LogFile())
	}
	table.Flush()
	fmt.Fprintln(out, "\nThe cluster is ready. Ctrl-C stops it.")
	fmt.Fprintf(out, "Open http://%s in a browser to play.\n", c.nodes[0].Listen)
	fmt.Fprintf(out, "The console is at http://%s: watch the cluster there, and kill a node.\n", console)
	if len(c.nodes) >= 3 {
		fmt.Fprintf(out, "Try `kill -9 %d`: play goes on, and the node is back in %v.\n", c.nodes[0].PID(), restartPause)
	}
}
