package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/vmihailenco/msgpack/v5"

	pb "example.com/rookery/protos/rookery/v1"
)

// The first bytes of Colyseus's messages.
const (
	colyseusJoin = 10
	colyseusData = 13
)

type colyseus struct {
	*peers
	matchmaker *http.Client
}

func startColyseus(script string) starter {
	return func(ctx context.Context, window time.Duration) (contender, error) {
		p, err := startPeer(ctx, func(address string) *exec.Cmd {
			_, port, _ := net.SplitHostPort(address)
			cmd := exec.CommandContext(ctx, "node", script, "--port", port, "--window", strconv.FormatInt(window.Milliseconds(), 10))
			cmd.Env = append(os.Environ(), "NODE_ENV=production")
			return cmd
		})
		// Node.js may close an idle connection just as a request is sent on it.
		return colyseus{p, &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}}, err
	}
}

func (c colyseus) voter(ctx context.Context, n int) (voter, pb.Team, error) {
	voter, _, err := c.connect(ctx, "joinById/room")
	return voter, alternating(n), err
}

func (c colyseus) table(ctx context.Context, _ int) (players [2]client, err error) {
	var room string
	if players[0], room, err = c.connect(ctx, "create/table"); err == nil {
		players[1], _, err = c.connect(ctx, "joinById/"+room)
	}
	return players, err
}

// connect reserves a seat over HTTP, and takes it.
func (c colyseus) connect(ctx context.Context, way string) (_ voter, room string, _ error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+c.addresses[0]+"/matchmake/"+way, strings.NewReader("{}"))
	if err != nil {
		return nil, "", err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := c.matchmaker.Do(request)
	if err != nil {
		return nil, "", err
	}
	defer response.Body.Close()
	var seat struct{ RoomID, ProcessID, SessionID, Error string }
	if err := json.NewDecoder(response.Body).Decode(&seat); err != nil || seat.SessionID == "" {
		return nil, "", fmt.Errorf("colyseus gave no seat for %s: %s %s", way, response.Status, seat.Error)
	}
	s, err := dial(ctx, fmt.Sprintf("ws://%s/%s/%s?sessionId=%s", c.addresses[0], seat.ProcessID, seat.RoomID, seat.SessionID), nil)
	if err != nil {
		return nil, "", err
	}
	if greeting, err := s.read(); err != nil {
		return nil, "", err
	} else if greeting[0] != colyseusJoin {
		return nil, "", fmt.Errorf("colyseus refused a seat: %q", greeting)
	}
	return colyseusClient{s}, seat.RoomID, s.write([]byte{colyseusJoin})
}

type colyseusClient struct{ *socket }

var colyseusTopics = map[string]topic{
	"ack": acknowledged, "late": refused, "progress": progress, "result": result, "opened": opened, "moved": moved,
}

func (c colyseusClient) listen(hear func(news)) error {
	for {
		data, err := c.read()
		if err != nil {
			return err
		}
		if data[0] != colyseusData {
			continue
		}
		decoder := msgpack.GetDecoder()
		decoder.Reset(bytes.NewReader(data[1:]))
		name, err := decoder.DecodeString()
		var body struct {
			Round uint32   `msgpack:"round"`
			Team  pb.Team  `msgpack:"team"`
			Legal []string `msgpack:"legal"`
			At    float64  `msgpack:"at"`
		}
		what := colyseusTopics[name]
		if what == result || what == opened {
			err = decoder.Decode(&body)
		}
		if msgpack.PutDecoder(decoder); err != nil {
			return err
		}
		hear(news{what: what, round: body.Round, team: body.Team, legal: body.Legal, closed: time.UnixMilli(int64(body.At))})
	}
}

func (c colyseusClient) send(name string, body map[string]any) error {
	message := bytes.NewBuffer([]byte{colyseusData})
	if err := msgpack.NewEncoder(message).EncodeMulti(name, body); err != nil {
		return err
	}
	return c.write(message.Bytes())
}

func (c colyseusClient) vote(round uint32, move string) error {
	return c.send("vote", map[string]any{"round": round, "move": move})
}

func (c colyseusClient) move(ply int, action string) error {
	return c.send("move", map[string]any{"ply": ply, "action": action})
}
