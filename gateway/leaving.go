package gateway

import (
	"time"

	"github.com/coder/websocket"

	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

const (
	// Clients leave one every leavePace, so that the other nodes can greet them as
	// they come, or faster if that would take over leaveTime.
	leavePace = 500 * time.Microsecond
	leaveTime = 5 * time.Second
	// serviceCheck is how often a gateway looks whether its node has been drained.
	serviceCheck = 400 * time.Millisecond
)

func (g *Gateway) followService() {
	for g.node.Clock().Wait(g.ctx, serviceCheck) {
		if !g.node.Open() {
			g.SendAway()
		}
	}
}

// SendAway tells every client to go to another node, and returns when all have
// gone. Each is served until its turn comes.
func (g *Gateway) SendAway() {
	g.sendingAway.Lock()
	defer g.sendingAway.Unlock()
	sockets := g.allSockets()
	if len(sockets) == 0 {
		return
	}
	frame := &rookeryv1.Frame{Body: &rookeryv1.Frame_Leaving{Leaving: &rookeryv1.Leaving{Urls: g.node.URLs()}}}
	frames := map[bool][]byte{false: frameOf(frame, false), true: frameOf(frame, true)}
	began, pace := time.Now(), min(leavePace, leaveTime/time.Duration(len(sockets)))
	for i, s := range sockets {
		if g.ctx.Err() == nil {
			time.Sleep(time.Until(began.Add(time.Duration(i) * pace)))
		}
		s.write(frames[s.json])
		s.sendAway(websocket.StatusGoingAway, "this node is going out of service; connect to another")
	}
	for _, s := range sockets {
		for g.serves(s) {
			time.Sleep(leavePace)
		}
	}
}

func (g *Gateway) serves(s *socket) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	_, open := g.sockets[s]
	return open
}
