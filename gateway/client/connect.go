package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"time"

	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

const (
	firstPause   = 50 * time.Millisecond
	longestPause = 2 * time.Second
	// helloTimeout bounds one try at a node, from the dial to the Welcome.
	helloTimeout = 5 * time.Second
	// helloTries at a busy node take up to 3 s, which helloTimeout allows.
	helloTries = 5
	// maxLearned bounds the addresses that are taken from a Welcome.
	maxLearned = 64
)

// backoff is the pause after some failures in a row. It is random, so that a
// crowd which lost a node together does not come back together.
func backoff(failures int) time.Duration {
	if failures == 0 {
		return 0
	}
	ceiling := min(firstPause<<min(failures-1, 16), longestPause)
	return ceiling/2 + rand.N(ceiling/2)
}

// connect goes round the addresses until a node greets the client or refuses it.
// It backs off only once every address has been tried.
func (c *Client) connect(ctx context.Context, urls []string, failures int) (*link, error) {
	var last error
	for try := 0; ; try++ {
		select {
		case <-time.After(backoff(failures + max(0, try+1-len(urls)))):
		case <-ctx.Done():
			if last == nil {
				return nil, ctx.Err()
			}
			return nil, fmt.Errorf("%w; the last try: %w", ctx.Err(), last)
		}
		address := urls[try%len(urls)]
		l, err := c.greet(ctx, address)
		if err == nil {
			return l, nil
		}
		if refusal, ok := errors.AsType[*rookeryv1.Error](err); ok && !refusal.Retry {
			return nil, fmt.Errorf("%s: %w", address, err)
		}
		if ctx.Err() == nil || last == nil {
			last = fmt.Errorf("%s: %w", address, err)
		}
	}
}

// greet opens a socket and says Hello on it.
func (c *Client) greet(ctx context.Context, address string) (*link, error) {
	ctx, cancel := context.WithTimeout(ctx, helloTimeout)
	defer cancel()
	l, err := open(ctx, address, c.options)
	if err != nil {
		return nil, err
	}
	welcome, err := c.hello(ctx, l)
	if err != nil {
		l.close()
		return nil, err
	}
	c.mu.Lock()
	c.identity = identity{welcome.Player, cmp.Or(welcome.Token, c.identity.token), welcome.Session}
	c.learn(address, welcome.Urls)
	c.mu.Unlock()
	l.keepAlive(time.Duration(welcome.HeartbeatMs)*time.Millisecond, c.atTable, func() { c.ping(l) })
	return l, nil
}

// atTable reports whether the client is watching a table.
func (c *Client) atTable() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for name := range c.streams {
		if strings.HasPrefix(name, "table/") {
			return true
		}
	}
	return false
}

// hello asks a busy node again before it gives up the socket, as opening
// another would cost the cluster more than the Hello that it refused.
func (c *Client) hello(ctx context.Context, l *link) (*rookeryv1.Welcome, error) {
	for try := 1; ; try++ {
		c.mu.Lock()
		hello := &rookeryv1.Request{Id: c.nextID(), Call: &rookeryv1.Request_Hello{
			Hello: &rookeryv1.Hello{Token: c.identity.token, Session: c.identity.session},
		}}
		c.mu.Unlock()
		welcome, err := l.hello(ctx, hello)
		if rookeryv1.CodeOf(err) != rookeryv1.Code_CODE_BUSY || try == helloTries {
			return welcome, err
		}
		select {
		case <-time.After(backoff(try + 2)):
		case <-ctx.Done():
			return nil, err
		}
	}
}

// learn needs c.mu.
func (c *Client) learn(from string, urls []string) {
	if len(urls) > 0 && !c.options.Pinned {
		c.nodes.learn(from, urls)
	}
}

// nodes are the addresses that a client may use.
type nodes struct{ given, learned []string }

func newNodes(urls []string) (nodes, error) {
	var n nodes
	for _, raw := range urls {
		address, err := socketURL(raw)
		if err != nil {
			return n, err
		}
		n.given = append(n.given, address)
	}
	if len(n.given) == 0 {
		return n, errors.New("client: no address to connect to")
	}
	return n, nil
}

// socketURL also takes the address of a node's web page, and finds its socket.
func socketURL(raw string) (string, error) {
	u, err := url.Parse(raw)
	if err != nil || u.Host == "" || !slices.Contains([]string{"ws", "wss", "http", "https"}, u.Scheme) {
		return "", fmt.Errorf("client: %q is not an address such as ws://127.0.0.1:8080/ws", raw)
	}
	u.Scheme = strings.Replace(u.Scheme, "http", "ws", 1)
	if u.Path == "" || u.Path == "/" {
		u.Path = "/ws"
	}
	return u.String(), nil
}

// learn takes the addresses that a node told. A token that has travelled only
// under TLS stays so.
func (n *nodes) learn(from string, urls []string) {
	secure := func(address string) bool { return strings.HasPrefix(address, "wss:") }
	n.learned = nil
	for _, raw := range urls[:min(len(urls), maxLearned)] {
		address, err := socketURL(raw)
		if err == nil && !slices.Contains(n.given, address) && (secure(address) || !secure(from)) {
			n.learned = append(n.learned, address)
		}
	}
}

func (n *nodes) several() bool { return len(n.given)+len(n.learned) > 1 }

// after lists the other nodes in random order, and then the one that was lost.
func (n *nodes) after(lost string) []string {
	others := slices.DeleteFunc(slices.Concat(n.given, n.learned), func(u string) bool { return u == lost })
	rand.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
	return append(others, lost)
}
