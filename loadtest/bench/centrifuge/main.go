// Command centrifuge serves the benchmark's two workloads as one would with the
// centrifuge library: a channel for the room and one for each table, with
// nothing stored and no move checked.
package main

import (
	"context"
	"flag"
	"log"
	"net/http"
	"time"

	"github.com/centrifugal/centrifuge"
)

func main() {
	listen := flag.String("listen", "127.0.0.1:8000", "`address` for clients")
	window := flag.Duration("window", 0, "length of a round of voting; with none there is no room")
	flag.Parse()

	node, err := centrifuge.New(centrifuge.Config{})
	if err != nil {
		log.Fatal(err)
	}
	room := newRoom(node)
	node.OnConnecting(func(_ context.Context, e centrifuge.ConnectEvent) (centrifuge.ConnectReply, error) {
		return centrifuge.ConnectReply{Credentials: &centrifuge.Credentials{UserID: e.ClientID}}, nil
	})
	node.OnConnect(func(client *centrifuge.Client) {
		client.OnSubscribe(func(_ centrifuge.SubscribeEvent, reply centrifuge.SubscribeCallback) {
			reply(centrifuge.SubscribeReply{}, nil)
		})
		client.OnPublish(func(e centrifuge.PublishEvent, reply centrifuge.PublishCallback) {
			if !client.IsSubscribed(e.Channel) {
				reply(centrifuge.PublishReply{}, centrifuge.ErrorPermissionDenied)
				return
			}
			reply(centrifuge.PublishReply{}, nil)
		})
		client.OnRPC(func(e centrifuge.RPCEvent, reply centrifuge.RPCCallback) {
			reply(centrifuge.RPCReply{}, room.vote(client.UserID(), e.Data))
		})
	})
	if err := node.Run(); err != nil {
		log.Fatal(err)
	}
	if *window > 0 {
		go room.run(*window)
	}
	sockets := centrifuge.NewWebsocketHandler(node, centrifuge.WebsocketConfig{ReadBufferSize: 1024, UseWriteBufferPool: true})
	server := &http.Server{Addr: *listen, Handler: sockets, ReadHeaderTimeout: time.Minute}
	log.Fatal(server.ListenAndServe())
}
