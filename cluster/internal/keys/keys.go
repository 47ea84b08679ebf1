// Package keys keeps the keys that sign players' tokens, in the directory.
package keys

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/rpc"
	"example.com/rookery/cluster/internal/runtime"
	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/internal/entropy"
	"example.com/rookery/persistence"
)

const (
	// maxKeys bounds the signatures that one token is tried against.
	maxKeys  = 16
	keyBytes = 32
)

// ErrUnchanged is the refusal of a change to the signing keys.
var ErrUnchanged = errors.New("the signing keys stay as they are")

// New makes a key.
func New(from io.Reader) []byte { return entropy.Bytes(from, keyBytes) }

// Ring is one node's access to the keys. Each list has the current key first.
type Ring struct {
	View     *topology.View
	Store    *persistence.Store
	Endpoint *rpc.Endpoint
	Entropy  io.Reader
	Log      *slog.Logger
}

// Known are the keys as this node has them. It has none until it has been admitted to a cluster.
func (r *Ring) Known() [][]byte { return r.View.Directory().GetSigningKeys() }

// Latest are the keys as a quorum has them, which this node may not yet.
func (r *Ring) Latest(ctx context.Context) ([][]byte, error) { return r.ask(ctx, &peer.AskKeys{}) }

// Rotate puts a new key before the others, and returns them all.
func (r *Ring) Rotate(ctx context.Context) ([][]byte, error) {
	return r.ask(ctx, &peer.AskKeys{Add: New(r.Entropy)})
}

// Retire removes a key that is not the current one, and returns those left.
func (r *Ring) Retire(ctx context.Context, key []byte) ([][]byte, error) {
	return r.ask(ctx, &peer.AskKeys{Remove: key})
}

func (r *Ring) ask(ctx context.Context, ask *peer.AskKeys) ([][]byte, error) {
	reply, err := r.Endpoint.AskLeader(ctx, persistence.DirectoryGroup, &peer.Request{Body: &peer.Request_AskKeys{AskKeys: ask}})
	if refusal := reply.GetKeys().GetRefusal(); refusal != "" {
		err = fmt.Errorf("%w: %s", ErrUnchanged, refusal)
	}
	return reply.GetKeys().GetKeys(), err
}

// Serve is the side of the directory's leader.
func (r *Ring) Serve(s *runtime.Shard, request *peer.Request) *peer.Reply {
	var next *peer.Keys
	var before int
	err := r.View.Cache.Update(r.Store, s.Leader.Leadership, func(d *stored.Directory) error {
		before, next = len(d.SigningKeys), change(d.SigningKeys, request.GetAskKeys())
		d.SigningKeys = next.Keys
		return nil
	})
	if err != nil {
		return nil
	}
	if len(next.Keys) != before {
		r.Log.Info("changed the signing keys", "rotated", len(next.Keys) > before, "keys", len(next.Keys))
	}
	return &peer.Reply{Body: &peer.Reply_Keys{Keys: next}}
}

// change gives the same keys however often one request comes.
func change(keys [][]byte, ask *peer.AskKeys) *peer.Keys {
	find := func(key []byte) int {
		return slices.IndexFunc(keys, func(k []byte) bool { return bytes.Equal(k, key) })
	}
	switch adding, at := len(ask.Add) > 0 && find(ask.Add) < 0, find(ask.Remove); {
	case adding && len(keys) >= maxKeys:
		return &peer.Keys{Keys: keys, Refusal: fmt.Sprintf("a cluster keeps %d at most, so retire one first", maxKeys)}
	case adding:
		return &peer.Keys{Keys: slices.Concat([][]byte{ask.Add}, keys)}
	case at == 0:
		return &peer.Keys{Keys: keys, Refusal: "that is the current key, so rotate first"}
	case at > 0:
		return &peer.Keys{Keys: slices.Concat(keys[:at], keys[at+1:])}
	}
	return &peer.Keys{Keys: keys}
}
