package protoactor

import (
	"context"
	"errors"
	"net"

	"google.golang.org/grpc/credentials"

	"example.com/rookery/cluster/internal/port"
)

const authType = "rookery1"

// handshake lets Proto.Actor's gRPC server own the cluster port's listener, as
// it must. It keeps the connections for port.Actors, and passes the others on.
type handshake struct{ server *port.Server }

func (h handshake) ServerHandshake(raw net.Conn) (net.Conn, credentials.AuthInfo, error) {
	if conn := h.server.Dispatch(raw); conn != nil {
		return conn, greeted{}, nil
	}
	return nil, nil, credentials.ErrConnDispatched
}

func (handshake) ClientHandshake(context.Context, string, net.Conn) (net.Conn, credentials.AuthInfo, error) {
	return nil, nil, errors.New("clients greet in Dial")
}

func (handshake) Info() credentials.ProtocolInfo {
	return credentials.ProtocolInfo{SecurityProtocol: authType}
}
func (h handshake) Clone() credentials.TransportCredentials { return h }
func (handshake) OverrideServerName(string) error           { return nil }

type greeted struct{}

func (greeted) AuthType() string { return authType }
