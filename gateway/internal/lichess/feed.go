package lichess

import (
	"bytes"
	"context"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/codec"
	"example.com/rookery/gateway/internal/fanout"
	"example.com/rookery/gateway/internal/limits"
	"example.com/rookery/gateway/internal/routes"
	"example.com/rookery/internal/actor"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// backlog is how many deliveries may wait for a request. One more ends it.
const backlog = 256

var errBehind = pb.Code_CODE_UNAVAILABLE.Errorf("the stream has fallen too far behind")

// feed gives a request the updates of the actors that it watches.
type feed struct {
	r       *request
	watcher fanout.Watcher
	arrived chan []byte
	// unread are the frames that are left of the last delivery.
	unread []byte
}

// follow watches some actors. The first update of each is a snapshot.
func (r *request) follow(streams ...actor.ID) (*feed, error) {
	f := &feed{r: r, arrived: make(chan []byte, backlog)}
	f.watcher.Hub, f.watcher.Sink, f.watcher.Encoding = r.Hub, f, codec.Delimited
	for _, stream := range streams {
		if err := f.watch(stream.String()); err != nil {
			f.close()
			return nil, err
		}
	}
	return f, nil
}

func (f *feed) close() { f.watcher.RemoveAll() }

func (f *feed) watch(stream string) error {
	r, watch := f.r, &pb.Watch{Stream: stream}
	if err := routes.Permit(r.client.Session, watch); err != nil {
		return err
	}
	class := routes.ClassOf(watch)
	if !r.Shedder.Enter(class, r.client.Address) {
		return limits.ErrBusy
	}
	defer r.Shedder.Leave(class, r.client.Address)
	w, err := f.watcher.Add(stream, r.player())
	if err != nil {
		return err
	}
	err = r.Router.Run(r.client, 0, func(ctx context.Context, caller *nodev1.Caller) error {
		return w.Begin(ctx, caller, watch, func(*pb.Watching) []byte { return nil })
	})
	if err != nil {
		w.End()
	}
	return err
}

// Send implements fanout.Sink.
func (f *feed) Send(frames []byte) {
	select {
	case f.arrived <- bytes.Clone(frames):
	default:
		f.r.cancel(errBehind)
	}
}

// Hold implements fanout.Sink.
func (f *feed) Hold(frames []byte) { f.Send(frames) }

// next waits for an update. Where a socket's client would have to watch again,
// it does so, and a snapshot follows.
func (f *feed) next() (*pb.Update, error) {
	for {
		for len(f.unread) == 0 {
			select {
			case f.unread = <-f.arrived:
			case <-f.r.ctx.Done():
				return nil, f.r.ended()
			}
		}
		encoded, n := protowire.ConsumeBytes(f.unread)
		f.unread = f.unread[n:]
		frame := &pb.Frame{}
		if err := proto.Unmarshal(encoded, frame); err != nil || frame.GetUpdate() != nil {
			return frame.GetUpdate(), err
		}
		if why := frame.GetNotice().GetEnded(); why.GetRetry() {
			if err := f.r.persist(func() error { return f.watch(frame.GetNotice().Stream) }); err != nil {
				return nil, err
			}
		} else if why != nil {
			return nil, why
		}
	}
}
