package router

import (
	"context"
	"net"

	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/cluster/internal/transport"
	"example.com/rookery/persistence"
)

// Serve takes over a connection to the cluster port, for anything but Proto.Actor's remoting.
func (r *Router) Serve(conn net.Conn, from port.Greeting) {
	if from.Purpose == port.GossipStream {
		r.Gossip.ServeStream(conn)
		return
	}
	defer conn.Close()
	defer context.AfterFunc(r.Context, func() { conn.Close() })()
	cluster, _ := r.Store.Cluster()
	var err error
	switch caller := persistence.NodeID(from.Node); {
	case from.Purpose == port.GossipPackets:
		r.Gossip.ServePackets(conn, from.Address)
	case from.Purpose == port.Envelopes:
		err = transport.ReadEnvelopes(conn, r.Receive)
	case from.Purpose == port.Watermark:
		err = r.Recovery.ServeWatermark(conn, caller)
	case from.Purpose == port.Soundness:
		err = r.Recovery.ServeSoundness(r.Context, conn)
	case cluster == "" && from.Cluster != "":
		r.Gossip.Invite(from.Address)
	case cluster != from.Cluster:
	case from.Purpose == port.Removal:
		err = r.Member.ServeRemoval(conn, caller)
	case r.View.Directory().Removal(caller) != nil:
	case from.Purpose == port.Snapshot:
		err = r.Store.ReceiveSnapshot(conn)
	case from.Purpose == port.Raft:
		if err = transport.ReadPackets(conn, r.Store.Receive); err == nil {
			// A process that dies closes its connections, which is far quicker news than a silence.
			r.Store.Suspect(caller)
			r.Runtime.LoseGateway(from.Address)
		}
	}
	if err != nil && r.Context.Err() == nil {
		r.Log.Warn("a connection from another node failed", "from", from.Address, "for", from.Purpose, "err", err)
	}
}
