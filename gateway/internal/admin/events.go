package admin

import (
	"context"
	"io"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/routes"
	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// tournamentsListed is the longest page that the agenda gives.
const tournamentsListed = 100

// events has the calls about tournaments and Turbo events.
type events struct {
	actors  rpc.Client
	disk    routes.Disk
	entropy io.Reader
}

func (e events) ListEvents(ctx context.Context, _ *adminv1.ListEventsRequest) (*adminv1.ListEventsResponse, error) {
	tournaments, err := command[*pb.TournamentList](ctx, e.actors, address.Agenda(), &pb.ListTournaments{Limit: tournamentsListed})
	if err != nil {
		return nil, err
	}
	turbo, err := command[*pb.TurboEvents](ctx, e.actors, address.TurboSchedule(), &pb.ListTurboEvents{})
	return &adminv1.ListEventsResponse{Tournaments: tournaments.Tournaments, Turbo: turbo.GetEvents()}, err
}

// open gives a command to a new actor of a kind, if the disk has room for it.
func open[T proto.Message](ctx context.Context, e events, kind func(string) actor.ID, r proto.Message) (none T, _ error) {
	if e.disk.ShortOfSpace() {
		return none, connectError(routes.ErrDiskFull)
	}
	name, err := address.NewName(e.entropy)
	if err != nil {
		return none, err
	}
	return command[T](ctx, e.actors, kind(name), r)
}

func (e events) OpenTournament(ctx context.Context, r *adminv1.OpenTournamentRequest) (*adminv1.OpenTournamentResponse, error) {
	return open[*adminv1.OpenTournamentResponse](ctx, e, address.Tournament, r)
}

func (e events) CancelTournament(ctx context.Context, r *adminv1.CancelTournamentRequest) (*adminv1.CancelTournamentResponse, error) {
	return command[*adminv1.CancelTournamentResponse](ctx, e.actors, address.Tournament(r.Tournament), r)
}

func (e events) GetTournamentSchedule(ctx context.Context, r *adminv1.GetTournamentScheduleRequest) (*adminv1.GetTournamentScheduleResponse, error) {
	return command[*adminv1.GetTournamentScheduleResponse](ctx, e.actors, address.Timetable(), r)
}

func (e events) SetTournamentSchedule(ctx context.Context, r *adminv1.SetTournamentScheduleRequest) (*adminv1.SetTournamentScheduleResponse, error) {
	return command[*adminv1.SetTournamentScheduleResponse](ctx, e.actors, address.Timetable(), r)
}

func (e events) OpenTurboEvent(ctx context.Context, r *adminv1.OpenTurboEventRequest) (*adminv1.OpenTurboEventResponse, error) {
	return open[*adminv1.OpenTurboEventResponse](ctx, e, address.Room, r)
}

func (e events) CancelTurboEvent(ctx context.Context, r *adminv1.CancelTurboEventRequest) (*adminv1.CancelTurboEventResponse, error) {
	return command[*adminv1.CancelTurboEventResponse](ctx, e.actors, address.Room(r.Room), r)
}

func (e events) GetTurboSchedule(ctx context.Context, r *adminv1.GetTurboScheduleRequest) (*adminv1.GetTurboScheduleResponse, error) {
	return command[*adminv1.GetTurboScheduleResponse](ctx, e.actors, address.TurboSchedule(), r)
}

func (e events) SetTurboSchedule(ctx context.Context, r *adminv1.SetTurboScheduleRequest) (*adminv1.SetTurboScheduleResponse, error) {
	return command[*adminv1.SetTurboScheduleResponse](ctx, e.actors, address.TurboSchedule(), r)
}
