package cluster

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/persistence"
)

// mostKeys bounds the signatures that one token is tried against.
const mostKeys = 16

// ErrKeysUnchanged is the refusal of a change to the signing keys.
var ErrKeysUnchanged = errors.New("the signing keys stay as they are")

// SetSecrets replaces Config.Secrets in a running node. Connections that rest
// on a secret which is gone are ended, and made again with one that is left.
func (n *Node) SetSecrets(secrets []string) error { return n.port.SetSecrets(secrets) }

// Latest is SigningKeys as a quorum has them, which this node may not yet.
func (n *Node) Latest(ctx context.Context) ([][]byte, error) {
	return n.askKeys(ctx, &peer.AskKeys{})
}

// Rotate puts a new key before the others, and returns them all.
func (n *Node) Rotate(ctx context.Context) ([][]byte, error) {
	key := make([]byte, 32)
	rand.Read(key)
	return n.askKeys(ctx, &peer.AskKeys{Add: key})
}

// Retire removes a key that is not the current one, and returns those left.
func (n *Node) Retire(ctx context.Context, key []byte) ([][]byte, error) {
	return n.askKeys(ctx, &peer.AskKeys{Remove: key})
}

func (n *Node) askKeys(ctx context.Context, ask *peer.AskKeys) ([][]byte, error) {
	reply, err := n.askLeader(ctx, persistence.DirectoryGroup, &peer.Request{Body: &peer.Request_AskKeys{AskKeys: ask}})
	if refusal := reply.GetKeys().GetRefusal(); refusal != "" {
		err = fmt.Errorf("%w: %s", ErrKeysUnchanged, refusal)
	}
	return reply.GetKeys().GetKeys(), err
}

// answerKeys is the directory leader's side. After a failure the caller asks again.
func (s *shard) answerKeys(request *peer.Request, ask *peer.AskKeys) {
	reply := &peer.Reply{}
	if keys, err := s.settleKeys(ask); err == nil {
		reply.Body = &peer.Reply_Keys{Keys: keys}
	}
	s.node.reply(request, reply)
}

func (s *shard) settleKeys(ask *peer.AskKeys) (*peer.Keys, error) {
	if err := s.reign.Confirm(); err != nil {
		return nil, err
	}
	history, err := s.node.store.Load(persistence.Directory)
	if err != nil {
		return nil, err
	}
	d := &stored.Directory{}
	if err := proto.Unmarshal(history.Snapshot, d); err != nil {
		return nil, err
	}
	next := changeKeys(d.SigningKeys, ask)
	if len(next.Keys) == len(d.SigningKeys) {
		return next, nil
	}
	d.SigningKeys = next.Keys
	data, err := proto.Marshal(d)
	if err != nil {
		return nil, err
	}
	if err := s.reign.Commit(persistence.Directory, Change{Seq: history.Seq, Snapshot: data}); err != nil {
		return nil, err
	}
	s.node.log.Info("changed the signing keys", "rotated", ask.Add != nil, "keys", len(next.Keys))
	return next, nil
}

// changeKeys gives the same keys however often one request comes.
func changeKeys(keys [][]byte, ask *peer.AskKeys) *peer.Keys {
	find := func(key []byte) int {
		return slices.IndexFunc(keys, func(k []byte) bool { return bytes.Equal(k, key) })
	}
	switch adding, at := len(ask.Add) > 0 && find(ask.Add) < 0, find(ask.Remove); {
	case adding && len(keys) >= mostKeys:
		return &peer.Keys{Keys: keys, Refusal: fmt.Sprintf("a cluster keeps %d at most, so retire one first", mostKeys)}
	case adding:
		return &peer.Keys{Keys: slices.Concat([][]byte{ask.Add}, keys)}
	case at == 0:
		return &peer.Keys{Keys: keys, Refusal: "that is the current key, so rotate first"}
	case at > 0:
		return &peer.Keys{Keys: slices.Concat(keys[:at], keys[at+1:])}
	}
	return &peer.Keys{Keys: keys}
}
