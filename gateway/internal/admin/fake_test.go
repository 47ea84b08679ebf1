package admin

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/clock"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	rootSecret = "the-node's-own"
	annID      = "annannannannanna"
)

var errFake = errors.New("the fake cluster does no such thing")

// fake is a cluster with a log, one token for each role and an account @Ann. It notes all else that it is asked, and refuses.
type fake struct {
	mux *http.ServeMux
	log *Log

	mu      sync.Mutex
	version uint32
	logDown bool
	entries []*nodev1.RecordAction
	// reached has, for each call that got through to the cluster, how many entries the log had then.
	reached []int
}

func newFake() *fake {
	f := &fake{mux: http.NewServeMux(), version: staffVersion}
	actors := rpc.NewClient(f)
	version := func() uint32 {
		f.mu.Lock()
		defer f.mu.Unlock()
		return f.version
	}
	f.log = NewLog(actors, version, &clock.Clock{}, slog.New(slog.DiscardHandler))
	Handle(f.mux, Config{Cluster: f, Keys: f, Disk: f, Actors: actors, Entropy: rand.Reader, Log: f.log}, rootSecret)
	return f
}

func secretOf(role adminv1.Role) string { return secretPrefix + role.String() }

func (f *fake) Ask(_ context.Context, _ actor.ID, call *nodev1.Call) (*nodev1.Answer, error) {
	command, err := call.GetCommand().UnmarshalNew()
	if err != nil {
		return nil, f.reach()
	}
	answer := func(m proto.Message) (*nodev1.Answer, error) {
		result, err := anypb.New(m)
		return &nodev1.Answer{Result: result}, err
	}
	switch c := command.(type) {
	case *nodev1.RecordAction:
		f.mu.Lock()
		defer f.mu.Unlock()
		if f.logDown {
			return nil, errFake
		}
		f.entries = append(f.entries, c)
		return &nodev1.Answer{}, nil
	case *nodev1.FindAdminToken:
		for _, role := range allRoles {
			if bytes.Equal(c.Hash, hashOf(secretOf(role))) {
				return answer(&adminv1.AdminToken{Name: role.String(), Roles: []adminv1.Role{role}})
			}
		}
	case *nodev1.FindName:
		return answer(&pb.Profile{Player: annID})
	default:
		_ = f.reach()
	}
	return &nodev1.Answer{Error: pb.Code_CODE_NOT_FOUND.Errorf("%v", errFake)}, nil
}

func (f *fake) reach() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.reached = append(f.reached, len(f.entries))
	return errFake
}

func (*fake) AskAsync(context.Context, actor.ID, *nodev1.Call, func(*nodev1.Answer, error)) {}

func (*fake) ShortOfSpace() bool                                 { return false }
func (*fake) Status(context.Context) *adminv1.StatusResponse     { return &adminv1.StatusResponse{} }
func (*fake) Measure(context.Context) []*adminv1.NodeMetrics     { return nil }
func (f *fake) ConfirmBackup(context.Context, time.Time) error   { return f.reach() }
func (f *fake) Backup(context.Context, io.Writer) error          { return f.reach() }
func (f *fake) Latest(context.Context) ([][]byte, error)         { return nil, f.reach() }
func (f *fake) Rotate(context.Context) ([][]byte, error)         { return nil, f.reach() }
func (f *fake) Retire(context.Context, []byte) ([][]byte, error) { return nil, f.reach() }

func (f *fake) Audit(context.Context) (*adminv1.AuditResponse, error) { return nil, f.reach() }

func (f *fake) HashReplicas(context.Context) (*adminv1.HashReplicasResponse, error) {
	return nil, f.reach()
}

func (f *fake) Drain(context.Context, *adminv1.DrainRequest) (string, error) {
	_ = f.reach()
	return "the-whole-id", nil
}

func (f *fake) Remove(context.Context, *adminv1.RemoveRequest) (string, error) { return "", f.reach() }

func (f *fake) Locate(context.Context, actor.ID) (*adminv1.LocateResponse, error) {
	return nil, f.reach()
}

func (f *fake) ListActors(context.Context, *adminv1.ListActorsRequest) (*adminv1.ListActorsResponse, error) {
	return nil, f.reach()
}

func (f *fake) GetActor(context.Context, actor.ID) (*adminv1.GetActorResponse, error) {
	return nil, f.reach()
}

// Do serves a client's request with no socket.
func (f *fake) Do(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	f.mux.ServeHTTP(w, r)
	return w.Result(), nil
}

func procedureOf(m protoreflect.MethodDescriptor) string {
	return "/" + string(m.Parent().FullName()) + "/" + string(m.Name())
}

// call makes any call, from a request in JSON of which it takes the fields that the call has.
func (f *fake) call(t *testing.T, secret string, m protoreflect.MethodDescriptor, fields string) error {
	t.Helper()
	request := connect.NewRequest(dynamicpb.NewMessage(m.Input()))
	if err := (protojson.UnmarshalOptions{DiscardUnknown: true}).Unmarshal([]byte(fields), request.Msg); err != nil {
		t.Fatal(err)
	}
	request.Header().Set("Authorization", "Bearer "+secret)
	request.Header().Set(reasonHeader, "ticket%20%E2%84%96%0A7")
	client := connect.NewClient[dynamicpb.Message, dynamicpb.Message](f, "http://localhost:1"+procedureOf(m),
		connect.WithResponseInitializer(func(_ connect.Spec, response any) error {
			*response.(*dynamicpb.Message) = *dynamicpb.NewMessage(m.Output())
			return nil
		}))
	if !m.IsStreamingServer() {
		_, err := client.CallUnary(t.Context(), request)
		return err
	}
	stream, err := client.CallServerStream(t.Context(), request)
	if err != nil {
		return err
	}
	defer stream.Close()
	stream.Receive()
	return stream.Err()
}

func method(t *testing.T, name string) protoreflect.MethodDescriptor {
	t.Helper()
	for _, m := range methods() {
		if strings.HasSuffix(procedureOf(m), "/"+name) {
			return m
		}
	}
	t.Fatalf("there is no call %s", name)
	return nil
}
