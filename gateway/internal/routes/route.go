package routes

import (
	"reflect"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/limits"
	"example.com/rookery/internal/actor"
	pb "example.com/rookery/protos/rookery/v1"
)

// route is one line of the table.
type route struct {
	class limits.Class
	quota limits.Quota
	disk  diskNeed
	target
}

// diskNeed says whether a request is refused while the disk is nearly full.
// What is left of a disk is kept for the games that are running.
type diskNeed int

const (
	noDisk diskNeed = iota
	// needsDisk is for a request that starts a game, a tournament or a room.
	needsDisk
	// diskToEnter is for one that needs disk only if it comes to an entry; see call.enter.
	diskToEnter
)

// target is a type of request, and how it reaches the actors that decide it.
type target struct {
	request reflect.Type
	// matches, if set, narrows the line to some requests of the type.
	matches func(proto.Message) bool
	serve   func(*call, proto.Message) (proto.Message, error)
	// direct, if set, gives the one actor that a request goes to, just as it is.
	direct func(proto.Message) actor.ID
	// batched requests go to the vote batcher, and have no serve.
	batched bool
}

// steps is the target of a request that has a function of its own.
func steps[R, Result proto.Message](serve func(*call, R) (Result, error)) target {
	return target{request: reflect.TypeFor[R](), serve: func(c *call, r proto.Message) (proto.Message, error) { return serve(c, r.(R)) }}
}

// named sends a request to the actor that one of its fields names.
func named[R proto.Message](kind func(string) actor.ID, field func(R) string) target {
	t := steps(func(c *call, r R) (proto.Message, error) { return c.ask(kind(field(r)), r) })
	t.direct = func(r proto.Message) actor.ID { return kind(field(r.(R))) }
	return t
}

// vouched is named for a request that could bring people together.
func vouched[R proto.Message](kind func(string) actor.ID, field func(R) string) target {
	return steps(func(c *call, r R) (proto.Message, error) { return c.askVouched(kind(field(r)), r) })
}

// own sends a request to the caller's own actor of a kind.
func own[R proto.Message](kind func(player string) actor.ID) target {
	return steps(func(c *call, r R) (proto.Message, error) { return c.ask(kind(c.player()), r) })
}

// ownQuery is own for a request that changes nothing.
func ownQuery[R proto.Message](kind func(player string) actor.ID) target {
	return steps(func(c *call, r R) (proto.Message, error) { return c.query(kind(c.player()), r) })
}

// sole sends a request that changes nothing to one fixed actor.
func sole[R proto.Message](to actor.ID) target {
	return steps(func(c *call, r R) (proto.Message, error) { return c.query(to, r) })
}

// connection is the target of a request that is about the client's connection,
// and so is answered by the transport.
func connection[R proto.Message]() target {
	return steps(func(_ *call, r R) (proto.Message, error) {
		return nil, pb.Code_CODE_INVALID.Errorf("%s needs a socket", proto.MessageName(r).Name())
	})
}

func batchedVote() target { return target{request: reflect.TypeFor[*pb.Vote](), batched: true} }

// when narrows a target to some of its requests.
func when[R proto.Message](matches func(R) bool, t target) target {
	t.matches = func(r proto.Message) bool { return matches(r.(R)) }
	return t
}

var byType = func() map[reflect.Type][]*route {
	index := map[reflect.Type][]*route{}
	for i, line := range table {
		index[line.request] = append(index[line.request], &table[i])
	}
	return index
}()

// find returns a request's route, or nil.
func find(request proto.Message) *route {
	for _, line := range byType[reflect.TypeOf(request)] {
		if line.matches == nil || line.matches(request) {
			return line
		}
	}
	return nil
}

// ClassOf is the class of load of a request that the transport answers itself.
func ClassOf(request proto.Message) limits.Class { return find(request).class }
