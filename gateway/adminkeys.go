package gateway

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

	"connectrpc.com/connect"

	"example.com/rookery/cluster"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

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

func (a admin) ListSigningKeys(ctx context.Context, _ *adminv1.ListSigningKeysRequest) (*adminv1.ListSigningKeysResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	keys, err := nameKeys(a.node.Keys().Latest(ctx))
	return &adminv1.ListSigningKeysResponse{Keys: keys}, err
}

func (a admin) RotateSigningKey(ctx context.Context, _ *adminv1.RotateSigningKeyRequest) (*adminv1.RotateSigningKeyResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	keys, err := nameKeys(a.node.Keys().Rotate(ctx))
	return &adminv1.RotateSigningKeyResponse{Keys: keys}, err
}

func (a admin) RetireSigningKey(ctx context.Context, r *adminv1.RetireSigningKeyRequest) (*adminv1.RetireSigningKeyResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	all, err := a.node.Keys().Latest(ctx)
	if err == nil {
		at := slices.IndexFunc(all, func(key []byte) bool { return keyID(key) == r.Id })
		if at < 0 {
			return nil, connect.NewError(connect.CodeNotFound, fmt.Errorf("there is no signing key %.40q; it may have been retired", r.Id))
		}
		all, err = a.node.Keys().Retire(ctx, all[at])
	}
	keys, err := nameKeys(all, err)
	return &adminv1.RetireSigningKeyResponse{Keys: keys}, err
}
