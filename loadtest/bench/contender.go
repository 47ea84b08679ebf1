package main

import (
	"bytes"
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"

	pb "example.com/rookery/protos/rookery/v1"
)

// contender is a running server, and the way to speak to it.
type contender interface {
	// table seats the two players of the nth table.
	table(ctx context.Context, n int) ([2]client, error)
	pids() []int
	stop()
}

// roomServer is a contender that can also hold a room of voters.
type roomServer interface {
	// voter connects the nth client of the room, and says which team it is on.
	voter(ctx context.Context, n int) (voter, pb.Team, error)
}

// starter starts a contender. With a window, it has a room whose rounds are that long.
type starter func(ctx context.Context, window time.Duration) (contender, error)

// client is one socket. One goroutine may listen while another sends.
type client interface {
	listen(hear func(news)) error
	move(ply int, action string) error
	close()
}

type voter interface {
	client
	vote(round uint32, move string) error
}

// scatter picks a player's node, of three, as a load balancer might: every pair of nodes is as likely.
func scatter(table, seat int) int { return table + seat*(table/3) }

// alternating deals the peers' voters into teams as Rookery does.
func alternating(n int) pb.Team { return pb.Team_TEAM_WHITE + pb.Team(n%2) }

// socket is a WebSocket that costs as little as it can, since the clients share
// the processors with the server.
type socket struct {
	ws     *websocket.Conn
	buffer []byte
}

func dial(ctx context.Context, url string, by *http.Client, subprotocols ...string) (*socket, error) {
	ws, _, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPClient: by, Subprotocols: subprotocols})
	return &socket{ws: ws}, err
}

func (s *socket) write(message []byte) error {
	return s.ws.Write(context.Background(), websocket.MessageBinary, message)
}

// read returns a message that is good until the next read.
func (s *socket) read() ([]byte, error) {
	_, message, err := s.ws.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	buffer := bytes.NewBuffer(s.buffer[:0])
	_, err = buffer.ReadFrom(message)
	s.buffer = buffer.Bytes()
	return s.buffer, err
}

func (s *socket) close() { _ = s.ws.CloseNow() }
