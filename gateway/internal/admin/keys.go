package admin

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

	"connectrpc.com/connect"

	"example.com/rookery/cluster"
	"example.com/rookery/gateway/internal/rpc"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// Keys are the cluster's signing keys. Each call returns them all, the current one first.
type Keys interface {
	Latest(ctx context.Context) ([][]byte, error)
	Rotate(ctx context.Context) ([][]byte, error)
	Retire(ctx context.Context, key []byte) ([][]byte, error)
}

type signingKeys struct{ keys Keys }

func keyID(key []byte) string {
	sum := sha256.Sum256(key)
	return hex.EncodeToString(sum[:6])
}

// nameKeys turns the outcome of a call about signing keys into the operator's terms.
func nameKeys(keys [][]byte, err error) (named []*adminv1.SigningKey, _ error) {
	switch {
	case errors.Is(err, cluster.ErrKeysUnchanged):
		return nil, connect.NewError(connect.CodeFailedPrecondition, err)
	case err != nil:
		return nil, connect.NewError(connect.CodeUnavailable, err)
	}
	for i, key := range keys {
		named = append(named, &adminv1.SigningKey{Id: keyID(key), Current: i == 0})
	}
	return named, nil
}

func (s signingKeys) ListSigningKeys(ctx context.Context, _ *adminv1.ListSigningKeysRequest) (*adminv1.ListSigningKeysResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, rpc.Timeout)
	defer cancel()
	keys, err := nameKeys(s.keys.Latest(ctx))
	return &adminv1.ListSigningKeysResponse{Keys: keys}, err
}

func (s signingKeys) RotateSigningKey(ctx context.Context, _ *adminv1.RotateSigningKeyRequest) (*adminv1.RotateSigningKeyResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, rpc.Timeout)
	defer cancel()
	keys, err := nameKeys(s.keys.Rotate(ctx))
	return &adminv1.RotateSigningKeyResponse{Keys: keys}, err
}

func (s signingKeys) RetireSigningKey(ctx context.Context, r *adminv1.RetireSigningKeyRequest) (*adminv1.RetireSigningKeyResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, rpc.Timeout)
	defer cancel()
	all, err := s.keys.Latest(ctx)
	if err == nil {
		at := slices.IndexFunc(all, func(key []byte) bool { return keyID(key) == r.Id })
		if at < 0 {
			return nil, connect.NewError(connect.CodeNotFound, fmt.Errorf("there is no signing key %.40q; it may have been retired", r.Id))
		}
		all, err = s.keys.Retire(ctx, all[at])
	}
	keys, err := nameKeys(all, err)
	return &adminv1.RetireSigningKeyResponse{Keys: keys}, err
}
