package lichess

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"sync"
	"time"

	"example.com/rookery/gateway/internal/limits"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	typeJSON   = "application/json"
	typeNDJSON = "application/x-ndjson"
	typePGN    = "application/x-chess-pgn"

	// longestKeepAlive is well within the 15 s after which lichess-bot gives a stream up.
	longestKeepAlive = 5 * time.Second
	// writeTime is how long a client may leave its stream unread.
	writeTime = 30 * time.Second
)

// response is the answer to a request: one value, or a stream.
type response struct {
	w     http.ResponseWriter
	begun bool
	// stop ends a stream's goroutine, and waits for it.
	stop func()
	// mu keeps a keep-alive out of the middle of a line.
	mu sync.Mutex
}

func setType(w http.ResponseWriter, contentType string) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	setType(w, typeJSON)
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // It fails only if the client has gone.
}

func (o *response) json(value any) error {
	writeJSON(o.w, http.StatusOK, value)
	return nil
}

func (o *response) ok() error { return o.json(map[string]bool{"ok": true}) }

// beginStream turns a request into a stream, which is admitted as a socket is
// and has a socket's rate to itself.
func (r *request) beginStream(contentType string) error {
	if !r.Shedder.AdmitSocket(r.client.Address) {
		return limits.ErrBusy
	}
	o := r.out
	setType(o.w, contentType)
	o.w.Header().Set("X-Accel-Buffering", "no") // or nginx would hold the lines back
	r.Settle(r.in)
	o.begun, r.client.Rate = true, r.rates.fresh()
	ctx, cancel := context.WithCancel(r.ctx)
	var keeper sync.WaitGroup
	o.stop = func() { cancel(); keeper.Wait() }
	keepAlive := "\n"
	if contentType == typePGN {
		keepAlive = "" // A blank line there would read as an empty game.
	}
	keeper.Go(func() { r.keepAlive(ctx, keepAlive) })
	return o.write("")
}

func (r *request) keepAlive(ctx context.Context, text string) {
	beat := time.NewTicker(min(r.Heartbeat/2, longestKeepAlive))
	defer beat.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-beat.C:
			if !r.Open() {
				r.cancel(errOutOfService)
			} else if err := r.out.write(text); err != nil {
				r.cancel(err)
			}
		}
	}
}

func (o *response) write(text string) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	control := http.NewResponseController(o.w)
	err := control.SetWriteDeadline(time.Now().Add(writeTime))
	if err == nil {
		_, err = io.WriteString(o.w, text)
	}
	if err == nil {
		err = control.Flush()
	}
	if err != nil {
		return pb.Code_CODE_UNAVAILABLE.Errorf("the client has stopped reading: %v", err)
	}
	return nil
}

// line writes one value of a stream in NDJSON.
func (o *response) line(value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return o.write(string(text) + "\n")
}

// finish must come before the handler returns.
func (o *response) finish() {
	if o.stop != nil {
		o.stop()
	}
}
