package lichess

import (
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	pb "example.com/rookery/protos/rookery/v1"
)

// seek keeps its response open while a live seek stands, and withdraws the seek
// if the client leaves. The game that it finds comes on the stream of events.
func seek(r *request) error {
	p := &r.params
	wanted := &pb.Seek{Setup: p.setup("time", 60_000, "increment"), Rated: p.flag("rated", false)}
	p.refuseIf(p.seat() != nil, "a choice of colour in a seek")
	p.refuseIf(p.has("ratingRange"), "a seek with its own range of ratings")
	if !p.has("time") && !p.has("days") {
		p.fail(invalid.Errorf("a seek needs time and increment, or days"))
	}
	if p.err != nil {
		return p.err
	}
	seeker, err := rpc.As[*pb.Seeker](r.command(wanted))
	switch {
	case err != nil:
		return err
	case seeker.Seek == nil:
		return pb.Code_CODE_LIMIT_REACHED.Errorf("you have just found the game %s; finish it first", seeker.Table)
	case wanted.Setup.Time.Days != 0:
		// A player has one seek, so it needs no id of its own.
		return r.out.json(map[string]string{"id": r.player()})
	}
	if err = r.beginStream(typeNDJSON); err == nil {
		_, err = r.awaitSeeker(func(now *pb.Seeker) bool { return !proto.Equal(now.Seek, seeker.Seek) })
	}
	if err != nil {
		// An open stream of events would keep it alive. The client may have made another already.
		_, _ = r.command(&pb.CancelSeek{Only: seeker.Seek})
	}
	return err
}
