package gateway

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"strconv"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

const (
	// uploadLimit is the size of the largest PGN file, in bytes.
	uploadLimit = 1 << 20
	// uploadsAtOnce bounds the files that a node holds.
	uploadsAtOnce, uploadsWhenBusy = 32, 8
	// uploadRate is how many files an address may have read in a minute.
	uploadRate = 30
	// pgnReaders is how many actors share the reading, and so how many processors it can take.
	pgnReaders = 4
)

var errFileTooLarge = rookeryv1.Code_CODE_TOO_LARGE.Errorf("a file may have %d bytes at most; split it", uploadLimit)

var uploadStatus = map[rookeryv1.Code]int{
	rookeryv1.Code_CODE_INVALID:      http.StatusBadRequest,
	rookeryv1.Code_CODE_TOO_LARGE:    http.StatusRequestEntityTooLarge,
	rookeryv1.Code_CODE_RATE_LIMITED: http.StatusTooManyRequests,
}

func (c *call) readPgn(r *rookeryv1.ReadPgn) (proto.Message, error) {
	if err := mayUpload(c.socket.address); err != nil {
		return nil, err
	}
	return c.socket.gateway.readPgn(c.ctx, r)
}

func mayUpload(from *address) error {
	if from.uploads.Allow() {
		return nil
	}
	return rookeryv1.Code_CODE_RATE_LIMITED.Errorf("an address may have %d files read a minute", uploadRate)
}

func (g *Gateway) readPgn(ctx context.Context, r *rookeryv1.ReadPgn) (*rookeryv1.PgnGames, error) {
	reader := cluster.ID{Kind: nodev1.PgnKind, Name: strconv.Itoa(rand.IntN(pgnReaders))}
	return as[*rookeryv1.PgnGames](g.command(ctx, reader, nil, r))
}

// upload is ReadPgn for a file that is too large for a socket's request. It
// answers with a Reply, in JSON.
func (g *Gateway) upload(w http.ResponseWriter, r *http.Request) {
	games, err := g.readUpload(w, r)
	reply, status := &rookeryv1.Reply{Result: &rookeryv1.Reply_PgnGames{PgnGames: games}}, http.StatusOK
	if err != nil {
		refusal, ok := errors.AsType[*rookeryv1.Error](err)
		if !ok {
			g.config.Log.Error("an upload failed", "err", err)
			refusal = rookeryv1.Code_CODE_INTERNAL.Errorf("the file could not be read")
		}
		reply.Result = &rookeryv1.Reply_Error{Error: refusal}
		if status, ok = uploadStatus[refusal.Code]; !ok {
			status = http.StatusServiceUnavailable
		}
	}
	body, err := protojson.Marshal(reply)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_, _ = w.Write(body)
}

func (g *Gateway) readUpload(w http.ResponseWriter, r *http.Request) (*rookeryv1.PgnGames, error) {
	from, _, err := g.addresses.enter(g.addresses.keyOf(r))
	if err != nil {
		return nil, rookeryv1.Code_CODE_BUSY.Errorf("%v", err)
	}
	defer g.addresses.leave(from)
	if err := mayUpload(from); err != nil {
		return nil, err
	}
	if r.ContentLength > uploadLimit {
		return nil, errFileTooLarge
	}
	if !g.uploads.Enter(&from.uploading) {
		return nil, rookeryv1.Code_CODE_BUSY.Errorf("this node is reading too many files already")
	}
	defer g.uploads.Leave(&from.uploading)
	file, err := io.ReadAll(http.MaxBytesReader(w, r.Body, uploadLimit))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, errFileTooLarge
	} else if err != nil {
		return nil, rookeryv1.Code_CODE_INVALID.Errorf("the file did not arrive whole: %v", err)
	}
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	return g.readPgn(ctx, &rookeryv1.ReadPgn{File: file})
}
