package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"
)

const jetStreamConfig = `server_name: n%d
listen: %q
websocket { listen: %q, no_tls: true }
cluster { name: bench, listen: %q, routes: ["nats://%s", "nats://%s", "nats://%s"] }
jetstream { store_dir: %q, sync_interval: always }
log_file: %q
`

// jetStream is three NATS servers. A move is published to a stream with three
// replicas, which acknowledges it and republishes it to both players.
type jetStream struct {
	*peers
	streams int
}

func startJetStream(binary string, streams int) starter {
	return func(ctx context.Context, _ time.Duration) (contender, error) {
		others, err := freeAddresses(6)
		if err != nil {
			return nil, err
		}
		routes := others[3:]
		group, err := startPeers(ctx, 3, func(n int, addresses []string, dir string) (*exec.Cmd, error) {
			file := filepath.Join(dir, "server.conf")
			config := fmt.Appendf(nil, jetStreamConfig, n, others[n], addresses[n], routes[n], routes[0], routes[1], routes[2], dir, file+".log")
			return exec.CommandContext(ctx, binary, "-c", file), os.WriteFile(file, config, 0o600)
		})
		if err != nil {
			return nil, err
		}
		j := jetStream{group, streams}
		if err := j.createStreams(ctx); err != nil {
			j.stop()
			return nil, err
		}
		return j, nil
	}
}

func (j jetStream) createStreams(ctx context.Context) (err error) {
	for n, deadline := 0, time.Now().Add(time.Minute); n < j.streams; {
		if err = j.createStream(ctx, n); err == nil {
			n++
		} else if time.Sleep(200 * time.Millisecond); time.Now().After(deadline) { // The servers are still electing.
			return fmt.Errorf("creating a stream: %w", err)
		}
	}
	return nil
}

func (j jetStream) createStream(ctx context.Context, n int) error {
	c, err := j.connect(ctx, 0, "admin", "none")
	if err != nil {
		return err
	}
	defer c.close()
	defer time.AfterFunc(2*time.Second, c.close).Stop() // With no leader there is no answer.
	config := fmt.Sprintf(`{"name":"S%d","subjects":["move.%[1]d.>"],"storage":"file","num_replicas":3,"republish":{"src":"move.%[1]d.>","dest":"moved.>"}}`, n)
	if err := c.publish(fmt.Sprint("$JS.API.STREAM.CREATE.S", n), config); err != nil {
		return err
	}
	return c.await(acknowledged)
}

func (j jetStream) table(ctx context.Context, n int) (players [2]client, _ error) {
	for seat := range players {
		c, err := j.connect(ctx, scatter(n, seat), fmt.Sprint(n, ".", seat), fmt.Sprint("moved.", n))
		if err != nil {
			return players, err
		}
		c.subject, players[seat] = fmt.Sprint("move.", n%j.streams, ".", n), c
	}
	return players, nil
}

func (j jetStream) connect(ctx context.Context, node int, name, subject string) (*natsClient, error) {
	s, err := dial(ctx, "ws://"+j.addresses[node%len(j.addresses)], nil)
	if err != nil {
		return nil, err
	}
	c := &natsClient{socket: s, inbox: "ack." + name}
	if err := c.write(fmt.Appendf(nil, "CONNECT {\"verbose\":false}\r\nSUB %s 1\r\nSUB %s 2\r\nPING\r\n", c.inbox, subject)); err != nil {
		return nil, err
	}
	return c, c.await(opened)
}

// natsClient speaks the little of NATS's text protocol that a player needs.
type natsClient struct {
	*socket
	subject, inbox string
	unread         []byte // A WebSocket message may end anywhere.
}

func (c *natsClient) publish(subject, body string) error {
	return c.write(fmt.Appendf(nil, "PUB %s %s %d\r\n%s\r\n", subject, c.inbox, len(body), body))
}

func (c *natsClient) move(ply int, action string) error {
	return c.publish(c.subject, strconv.Itoa(ply)+" "+action)
}

func (c *natsClient) await(what topic) error {
	for {
		switch heard, err := c.receive(); {
		case err != nil || heard.what == what:
			return err
		case heard.what == refused:
			return errors.New(heard.why)
		}
	}
}

func (c *natsClient) listen(hear func(news)) error {
	for {
		heard, err := c.receive()
		if err != nil {
			return err
		}
		if heard.what == refused { // It refuses a move only for its load, or for want of a leader.
			heard.what = busy
		}
		hear(heard)
	}
}

func (c *natsClient) receive() (news, error) {
	line, err := c.line()
	switch {
	case err != nil:
		return news{}, err
	case bytes.HasPrefix(line, []byte("MSG moved.")):
		_, err = c.line()
		return news{what: moved}, err
	case bytes.HasPrefix(line, []byte("MSG ")):
		if line, err = c.line(); bytes.Contains(line, []byte(`"error"`)) {
			return news{what: refused, why: string(line)}, err
		}
		return news{what: acknowledged}, err
	case bytes.HasPrefix(line, []byte("-ERR")):
		return news{}, errors.New(string(line))
	case string(line) == "PING":
		return news{}, c.write([]byte("PONG\r\n"))
	case string(line) == "PONG":
		return news{what: opened}, nil
	}
	return news{}, nil
}

// line serves for a message's body too, as none here has a line break.
func (c *natsClient) line() ([]byte, error) {
	for {
		if line, rest, ok := bytes.Cut(c.unread, []byte("\r\n")); ok {
			c.unread = rest
			return line, nil
		}
		data, err := c.read()
		if err != nil {
			return nil, err
		}
		c.unread = append(c.unread, data...)
	}
}
