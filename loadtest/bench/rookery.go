package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/loadtest/chaos/mesh"
	"example.com/rookery/loadtest/local"
	"example.com/rookery/protos/oneof"
	pb "example.com/rookery/protos/rookery/v1"
)

// roomy lets one address open every table, and gives it time to. Nothing else
// differs from the defaults.
var roomy = []string{"--sockets-per-address", "100000", "--create-rate", "1000000", "--first-move-time", "10m"}

type rookery struct {
	*local.Cluster
	dir    string
	room   string
	secure *http.Client // set if the nodes serve TLS
	links  *mesh.Mesh
	direct bool // players move to their table's node
}

func startRookery(binary string, nodes int, conditions ...condition) starter {
	return func(ctx context.Context, window time.Duration) (contender, error) {
		dir, err := os.MkdirTemp("", "bench-")
		if err != nil {
			return nil, err
		}
		r, config := &rookery{dir: dir}, local.Config{Binary: binary, Dir: dir, Flags: slices.Clone(roomy)}
		for _, apply := range conditions {
			err = errors.Join(err, apply(r, &config))
		}
		if err == nil {
			r.Cluster, err = local.New(config)
		}
		if err != nil {
			return nil, errors.Join(err, os.RemoveAll(dir))
		}
		if err = r.Found(ctx, nodes); err == nil && window > 0 {
			err = r.openRoom(ctx, window)
		}
		if err != nil {
			r.stop()
			return nil, err
		}
		return r, nil
	}
}

func (r *rookery) stop() {
	if r.Kill(); r.links != nil {
		r.links.Close()
	}
	_ = os.RemoveAll(r.dir)
}

func (r *rookery) pids() (pids []int) {
	for _, node := range r.Nodes() {
		pids = append(pids, node.PID())
	}
	return pids
}

func (r *rookery) openRoom(ctx context.Context, window time.Duration) error {
	host, err := r.connect(ctx, 0)
	if err != nil {
		return err
	}
	defer host.close()
	reply, err := host.ask(&pb.CreateRoom{
		StartsInMs: uint32(window.Milliseconds()), WindowMs: uint32(window.Milliseconds()), DurationMs: uint32((30 * time.Minute).Milliseconds()),
	})
	r.room = reply.GetRoomCreated().GetRoom()
	return err
}

func (r *rookery) voter(ctx context.Context, n int) (voter, pb.Team, error) {
	c, err := r.connect(ctx, n)
	if err != nil {
		return nil, 0, err
	}
	c.at = r.room
	joined, err := c.ask(&pb.JoinRoom{Room: r.room})
	if err == nil {
		_, err = c.ask(&pb.Watch{Stream: "room/" + r.room})
	}
	return c, joined.GetVoter().GetTeam(), err
}

func (r *rookery) table(ctx context.Context, n int) (players [2]client, err error) {
	var table string
	for seat := range players {
		c, err := r.connect(ctx, scatter(n, seat))
		if err != nil {
			return players, err
		}
		var request proto.Message = &pb.JoinTable{Table: table}
		if seat == 0 {
			request = &pb.CreateTable{Setup: &pb.Setup{Time: &pb.TimeControl{BaseMs: uint32((30 * time.Minute).Milliseconds())}}}
		}
		seated, err := c.ask(request)
		if err != nil {
			return players, err
		}
		table = seated.GetSeated().GetTable()
		if c, err = r.watch(ctx, c, "table/"+table); err != nil {
			return players, err
		}
		c.at, players[seat] = table, c
	}
	return players, nil
}

// watch returns the client, which may have moved to another node.
func (r *rookery) watch(ctx context.Context, c *rookeryClient, stream string) (*rookeryClient, error) {
	reply, err := c.ask(&pb.Watch{Stream: stream})
	home := reply.GetWatching().GetHomeUrl()
	if err != nil || !r.direct || home == "" {
		return c, err
	}
	defer c.close()
	moved, err := r.greet(ctx, home, &pb.Hello{Token: c.token})
	if err == nil {
		_, err = moved.ask(&pb.Watch{Stream: stream})
	}
	return moved, err
}

func (r *rookery) connect(ctx context.Context, n int) (*rookeryClient, error) {
	urls := r.URLs()
	return r.greet(ctx, urls[n%len(urls)], &pb.Hello{})
}

func (r *rookery) greet(ctx context.Context, url string, hello *pb.Hello) (*rookeryClient, error) {
	if r.secure != nil {
		url = "wss" + strings.TrimPrefix(url, "ws")
	}
	s, err := dial(ctx, url, r.secure, "rookery.v1.proto")
	// A node that is busy turns new sockets away.
	for tries := 0; err != nil && tries < 100 && ctx.Err() == nil; tries++ {
		time.Sleep(100 * time.Millisecond)
		s, err = dial(ctx, url, r.secure, "rookery.v1.proto")
	}
	if err != nil {
		return nil, err
	}
	c := &rookeryClient{socket: s}
	reply, err := c.ask(hello)
	c.token = reply.GetWelcome().GetToken()
	return c, err
}

type rookeryClient struct {
	*socket
	token string
	at    string // its room or table
	last  uint64
	// nextPly is above that of every move sent, so a lower one is a resend.
	nextPly int
}

func (c *rookeryClient) send(call proto.Message) error {
	c.last++
	request := &pb.Request{Id: c.last}
	if err := oneof.Set(request, call); err != nil {
		return err
	}
	data, err := proto.Marshal(request)
	if err != nil {
		return err
	}
	return c.write(data)
}

func (c *rookeryClient) receive() (*pb.Frame, error) {
	data, err := c.read()
	if err != nil {
		return nil, err
	}
	frame := &pb.Frame{}
	return frame, proto.Unmarshal(data, frame)
}

// ask serves until the client starts to listen.
func (c *rookeryClient) ask(call proto.Message) (*pb.Reply, error) {
	for err := c.send(call); ; {
		var frame *pb.Frame
		if err == nil {
			frame, err = c.receive()
		}
		switch reply := frame.GetReply(); {
		case err != nil:
			return nil, err
		case reply.GetError().GetRetry():
			time.Sleep(100 * time.Millisecond)
			c.last--
			err = c.send(call)
		case reply.GetError() != nil:
			return nil, fmt.Errorf("%T: %w", call, reply.GetError())
		case reply != nil:
			return reply, nil
		}
	}
}

func (c *rookeryClient) listen(hear func(news)) error {
	for {
		data, err := c.read()
		if err != nil {
			return err
		}
		heard, err := newsOf(data)
		if err != nil {
			return err
		}
		hear(heard)
	}
}

func (c *rookeryClient) vote(round uint32, move string) error {
	return c.send(&pb.Vote{Room: c.at, Round: round, Revision: 1, Move: move})
}

func (c *rookeryClient) move(ply int, action string) error {
	if ply < c.nextPly {
		c.last-- // It keeps its id.
	}
	c.nextPly = ply + 1
	return c.send(&pb.Move{Table: c.at, Ply: uint32(ply), Action: action})
}
