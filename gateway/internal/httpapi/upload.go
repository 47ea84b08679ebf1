package httpapi

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"

	"example.com/rookery/gateway/internal/limits"
	"example.com/rookery/gateway/internal/proxy"
	"example.com/rookery/gateway/internal/routes"
	"example.com/rookery/gateway/internal/rpc"
	pb "example.com/rookery/protos/rookery/v1"
)

// uploadLimit is the size of the largest PGN file, in bytes.
const uploadLimit = 1 << 20

var errFileTooLarge = pb.Code_CODE_TOO_LARGE.Errorf("a file may have %d bytes at most; split it", uploadLimit)

var statusOf = map[pb.Code]int{
	pb.Code_CODE_INVALID:      http.StatusBadRequest,
	pb.Code_CODE_TOO_LARGE:    http.StatusRequestEntityTooLarge,
	pb.Code_CODE_RATE_LIMITED: http.StatusTooManyRequests,
}

// Upload serves ReadPgn for a file that is too large for a socket's request. It
// answers with a Reply, in JSON.
type Upload struct {
	Router    *routes.Router
	Addresses *limits.Addresses
	Shedder   *limits.Shedder
	Proxies   proxy.Config
	Log       *slog.Logger
}

func (u *Upload) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	games, err := u.read(w, r)
	reply, status := &pb.Reply{Result: &pb.Reply_PgnGames{PgnGames: games}}, http.StatusOK
	if err != nil {
		why := rpc.Refusal(u.Log, err)
		reply.Result, status = &pb.Reply_Error{Error: why}, cmp.Or(statusOf[why.Code], http.StatusServiceUnavailable)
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

func (u *Upload) read(w http.ResponseWriter, r *http.Request) (*pb.PgnGames, error) {
	from, _, err := u.Addresses.Enter(u.Proxies.Client(r))
	if err != nil {
		return nil, pb.Code_CODE_BUSY.Errorf("%v", err)
	}
	defer u.Addresses.Leave(from)
	if err := from.Attempt(limits.Uploads); err != nil {
		return nil, err
	}
	if r.ContentLength > uploadLimit {
		return nil, errFileTooLarge
	}
	if !u.Shedder.Enter(limits.Uploading, from) {
		return nil, pb.Code_CODE_BUSY.Errorf("this node is reading too many files already")
	}
	defer u.Shedder.Leave(limits.Uploading, from)
	file, err := io.ReadAll(http.MaxBytesReader(w, r.Body, uploadLimit))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, errFileTooLarge
	} else if err != nil {
		return nil, pb.Code_CODE_INVALID.Errorf("the file did not arrive whole: %v", err)
	}
	// A message's strings must be UTF-8.
	parameter := func(name string) string {
		return fmt.Sprintf("%.40s", strings.ToValidUTF8(r.URL.Query().Get(name), "?"))
	}
	return u.Router.ReadPgn(r.Context(), &pb.ReadPgn{File: file, Encoding: parameter("encoding"), Letters: parameter("letters")})
}
