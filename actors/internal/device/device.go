// Package device runs one player's actors on their own device: the kinds and the
// host of a node, with no cluster under them and no gateway in front. It speaks
// the public protocol, so a screen cannot tell it from a node. The program in
// wasm/ puts it in a browser's worker.
package device

import (
	"errors"
	"log/slog"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/host"
	"example.com/rookery/games/engine"
	"example.com/rookery/games/uci"
	"example.com/rookery/protos/oneof"
	pb "example.com/rookery/protos/rookery/v1"
)

// Owner is the player whose device it is.
type Owner struct {
	// Player is their id in the cluster, so that the screens know their seat.
	Player string
	// Nickname is empty for a guest. An account's play here is only practice.
	Nickname string
}

// Platform is what a device needs of the machine that it runs on.
type Platform interface {
	// Save stores actors by id, all or none, and erases those that are nil. The
	// frames that are sent next depend on it.
	Save(actors map[string][]byte)
	// Send passes an encoded Frame to the client.
	Send(frame []byte)
	// Now is the wall clock.
	Now() time.Time
}

// Config describes a [Device].
type Config struct {
	Owner    Owner
	Platform Platform
	// Saved is what earlier devices gave the platform to save.
	Saved map[string][]byte
	// Stockfish is that engine's program, or in a browser its script. With none,
	// the built-in engine plays.
	Stockfish string
	Log       *slog.Logger
}

const (
	// searchQueue is far more searches than one player's games wait for.
	searchQueue = 256
	// stockfishPatience allows for a slow phone, which has to compile it first.
	stockfishPatience = 30 * time.Second
)

// Device serves its owner's requests. It is safe for concurrent use.
type Device struct {
	owner     Owner
	platform  Platform
	actors    *runtime
	stockfish *uci.Pool
	evaluator evaluator
}

// Open returns a device that goes on from what was saved. The caller must close it.
func Open(c Config) (_ *Device, err error) {
	d := &Device{owner: c.Owner, platform: c.Platform}
	if c.Stockfish != "" {
		failed := func(err error) { c.Log.Warn("Stockfish failed and was replaced", "err", err) }
		d.stockfish = uci.NewPool(uci.Config{Path: c.Stockfish, Patience: stockfishPatience, OnFailure: failed})
	}
	builtIn := engine.NewPool(1, searchQueue)
	d.evaluator.engines.BuiltIn, d.evaluator.engines.Stockfish = builtIn, d.stockfish
	d.actors, err = newRuntime(host.New(c.Log, nil, kinds(builtIn, d.stockfish)...), c)
	return d, err
}

// Serve answers an encoded Request, with frames to the platform. It returns once
// it has sent the reply.
func (d *Device) Serve(encoded []byte) {
	var request pb.Request
	if err := proto.Unmarshal(encoded, &request); err != nil {
		d.reply(0, nil, pb.Code_CODE_MALFORMED.Errorf("%v", err))
		return
	}
	result, err := d.route(oneof.Get(&request))
	d.reply(request.Id, result, err)
}

func (d *Device) reply(id uint64, result proto.Message, err error) {
	if refusal, ok := errors.AsType[*pb.Error](err); ok {
		result = refusal
	} else if err != nil {
		result = pb.Code_CODE_INTERNAL.Errorf("%v", err)
	}
	reply := &pb.Reply{Id: id}
	if result != nil {
		must(oneof.Set(reply, result))
	}
	d.platform.Send(encode(&pb.Frame{Body: &pb.Frame_Reply{Reply: reply}}))
}

// Pause stops every game's clock, or starts them again. Searches go on.
func (d *Device) Pause(paused bool) { d.actors.pause(paused) }

// Close ends all work. Nothing is saved or sent by an actor afterwards.
func (d *Device) Close() {
	d.actors.close()
	if d.stockfish != nil {
		d.stockfish.Close()
	}
}

// must is for what can fail only by a bug.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func encode(m proto.Message) []byte {
	data, err := proto.Marshal(m)
	must(err)
	return data
}
