// Package client is the Go client of a Rookery cluster. It hides the loss of a
// socket or a node: it reconnects, resends what was not answered, and resumes
// the streams that were being watched.
//
// An idle Client costs one goroutine and one timer.
package client

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"

	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// ErrClosed is the error of every call and stream of a Client after Close, and
// of a Stream after its own Close.
var ErrClosed = errors.New("client: closed")

// Options are the settings of a Client. The zero value is a new guest who
// speaks the binary encoding.
type Options struct {
	// Token is an earlier Client's Token, to be the same player again.
	Token string
	// JSON chooses the text encoding.
	JSON bool
	// Pinned keeps to the addresses given to Dial, for a client behind a proxy.
	// By default it also uses the addresses that the cluster tells it.
	Pinned bool
	// HTTPClient opens the sockets, and so sets the dialer, the source address,
	// the proxy and TLS. The default is http.DefaultClient.
	HTTPClient *http.Client
	// Broadcasts is shared by clients that watch the same streams, to spare
	// them work. By default a client decodes all that it gets.
	Broadcasts *Broadcasts
}

// Client is one session with a cluster. It is safe for concurrent use.
type Client struct {
	options Options
	life    context.Context // its cause is why the client ended
	end     context.CancelCauseFunc
	stopped chan struct{}

	mu       sync.Mutex
	nodes    nodes
	identity identity
	link     *link // nil between sockets
	lastID   uint64
	requests []*request // unanswered, oldest first
	streams  map[string]*Stream
}

type identity struct{ player, token, session string }

// Dial connects to a cluster by the first of these addresses that answers, such
// as "ws://127.0.0.1:8080/ws". It keeps trying until ctx ends, or a node refuses
// the token. Once it has returned, ctx has no effect.
func Dial(ctx context.Context, urls []string, options Options) (*Client, error) {
	known, err := newNodes(urls)
	if err != nil {
		return nil, err
	}
	c := &Client{
		options:  options,
		stopped:  make(chan struct{}),
		nodes:    known,
		identity: identity{token: options.Token},
		streams:  map[string]*Stream{},
	}
	first, err := c.connect(ctx, known.given, 0)
	if err != nil {
		return nil, fmt.Errorf("client: connecting: %w", err)
	}
	c.life, c.end = context.WithCancelCause(context.Background())
	c.link = first
	go c.run(first)
	return c, nil
}

// Recover signs in to the account that has this recovery code, and returns a
// Client of that account, whose Token is the one to keep. The device names the
// new sign-in. c stays who it was, and is still the caller's to close.
//
// Signing up needs nothing like this: after a Call of SignUp the same Client,
// with the same Token, is the account.
func (c *Client) Recover(ctx context.Context, code, device string) (*Client, error) {
	var recovered rookeryv1.Recovered
	if err := c.Call(ctx, &rookeryv1.Recover{Code: code, Device: device}, &recovered); err != nil {
		return nil, err
	}
	options := c.options
	options.Token = recovered.Token
	c.mu.Lock()
	urls := slices.Concat(c.nodes.given, c.nodes.learned)
	c.mu.Unlock()
	return Dial(ctx, urls, options)
}

// Player returns the public id that seats and standings show.
func (c *Client) Player() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.identity.player
}

// Token returns the secret that proves the player's identity to any node.
func (c *Client) Token() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.identity.token
}

// URL returns the address of the node in use, or "" while reconnecting.
func (c *Client) URL() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.link == nil {
		return ""
	}
	return c.link.url
}

// Close ends the session. A call that is still waiting may yet take effect.
func (c *Client) Close() error {
	c.end(ErrClosed)
	c.mu.Lock()
	current := c.link
	c.mu.Unlock()
	if current != nil {
		current.close()
	}
	<-c.stopped
	return nil
}

// run reads one socket after another, for as long as the client lives.
func (c *Client) run(l *link) {
	defer close(c.stopped)
	for failures := 0; ; {
		c.serve(l)
		// A node that greets and then hangs up must not be dialled in a tight loop.
		if failures++; l.steady() {
			failures = 0
		}
		var err error
		if l, err = c.connect(c.life, c.detach(), max(0, failures-1)); err != nil {
			c.end(fmt.Errorf("client: reconnecting: %w", err))
			return
		}
		c.attach(l)
	}
}

// serve handles a socket's frames until it fails.
func (c *Client) serve(l *link) {
	defer l.close()
	for c.life.Err() == nil {
		frame, err := l.read()
		if err != nil {
			return
		}
		switch body := frame.Body.(type) {
		case *rookeryv1.Frame_Reply:
			c.answer(l, body.Reply)
		case *rookeryv1.Frame_Leaving:
			c.mu.Lock()
			c.learn(l.url, body.Leaving.Urls)
			c.mu.Unlock()
			return
		default:
			c.deliver(frame)
		}
	}
}

// detach forgets the socket, and returns the nodes to try in its place.
func (c *Client) detach() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	lost := c.link.url
	c.link = nil
	c.requeue()
	for _, s := range c.streams {
		s.resume()
	}
	return c.nodes.after(lost)
}

func (c *Client) attach(l *link) {
	c.mu.Lock()
	c.link = l
	c.flushAndUnlock()
}
