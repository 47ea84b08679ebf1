package main

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/centrifugal/protocol"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	pb "example.com/rookery/protos/rookery/v1"
)

type centrifuge struct{ *peers }

func startCentrifuge(binary string) starter {
	return func(ctx context.Context, window time.Duration) (contender, error) {
		p, err := startPeer(ctx, func(address string) *exec.Cmd {
			return exec.CommandContext(ctx, binary, "-listen", address, "-window", window.String())
		})
		return centrifuge{p}, err
	}
}

func (c centrifuge) voter(ctx context.Context, n int) (voter, pb.Team, error) {
	voter, err := c.connect(ctx, "room")
	return voter, alternating(n), err
}

func (c centrifuge) table(ctx context.Context, n int) (players [2]client, err error) {
	for seat := 0; seat < len(players) && err == nil; seat++ {
		players[seat], err = c.connect(ctx, fmt.Sprint("table", n))
	}
	return players, err
}

func (c centrifuge) connect(ctx context.Context, channel string) (voter, error) {
	s, err := dial(ctx, "ws://"+c.addresses[0], nil, "centrifuge-protobuf")
	if err != nil {
		return nil, err
	}
	client := &centrifugeClient{socket: s, channel: channel}
	for _, command := range []*protocol.Command{{Connect: &protocol.ConnectRequest{}}, {Subscribe: &protocol.SubscribeRequest{Channel: channel}}} {
		if err := client.call(command); err != nil {
			return nil, err
		}
		var answer topic
		for answer != acknowledged && answer != refused && err == nil {
			err = client.receive(func(n news) {
				if n.what == acknowledged || n.what == refused {
					answer = n.what
				}
			})
		}
		if answer != acknowledged {
			return nil, errors.Join(fmt.Errorf("centrifuge did not take %v", command), err)
		}
	}
	return client, nil
}

type centrifugeClient struct {
	*socket
	channel string
	last    uint32
}

func (c *centrifugeClient) call(command *protocol.Command) error {
	c.last++
	command.Id = c.last
	return c.send(command)
}

func (c *centrifugeClient) send(command *protocol.Command) error {
	data, err := protocol.NewProtobufCommandEncoder().Encode(command)
	if err != nil {
		return err
	}
	return c.write(data)
}

// receive reads one WebSocket message, which may hold several replies.
func (c *centrifugeClient) receive(hear func(news)) error {
	data, err := c.read()
	for len(data) > 0 && err == nil {
		encoded, size := protowire.ConsumeBytes(data)
		if size < 0 {
			return protowire.ParseError(size)
		}
		data = data[size:]
		var reply protocol.Reply
		switch err = reply.UnmarshalCF(encoded); {
		case err != nil:
		case reply.Error != nil:
			hear(news{what: refused, why: reply.Error.Message})
		case reply.Id != 0:
			hear(news{what: acknowledged})
		case reply.Push == nil: // a ping
			err = c.send(&protocol.Command{})
		case c.channel != "room":
			hear(news{what: moved})
		default:
			var heard news
			heard, err = newsOf(reply.Push.GetPub().Data)
			hear(heard)
		}
	}
	return err
}

func (c *centrifugeClient) listen(hear func(news)) (err error) {
	for err == nil {
		err = c.receive(hear)
	}
	return err
}

func (c *centrifugeClient) vote(round uint32, move string) error {
	data, err := proto.Marshal(&pb.Vote{Round: round, Move: move})
	if err != nil {
		return err
	}
	return c.call(&protocol.Command{Rpc: &protocol.RPCRequest{Method: "vote", Data: data}})
}

func (c *centrifugeClient) move(ply int, action string) error {
	data := append(binary.AppendUvarint(nil, uint64(ply)), action...)
	return c.call(&protocol.Command{Publish: &protocol.PublishRequest{Channel: c.channel, Data: data}})
}
