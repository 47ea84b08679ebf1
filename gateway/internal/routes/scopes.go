package routes

import (
	"strings"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/auth"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	pb "example.com/rookery/protos/rookery/v1"
)

// Permit refuses a request that is outside the scopes of a session's API token.
// A request that is not listed here is closed to all API tokens.
func Permit(who *auth.Session, request proto.Message) error {
	grant := who.Grant
	if grant == nil {
		return nil
	}
	switch r := request.(type) {
	case *pb.Move, *pb.Premove, *pb.Resign, *pb.CancelGame, *pb.Undo, *pb.MakeOffer, *pb.AnswerOffer, *pb.Say, *pb.Mute,
		*pb.CreateTable, *pb.JoinTable, *pb.QuickTable, *pb.LeaveTable, *pb.ArrangeTable, *pb.StartTable,
		*pb.Seek, *pb.CancelSeek, *pb.PlayComputer,
		*pb.Vote, *pb.CreateRoom, *pb.PracticeTurbo, *pb.JoinRoom, *pb.LeaveRoom, *pb.TopUp:
		return grant.Require(policy.BoardPlay, policy.BotPlay)
	case *pb.Challenge, *pb.CancelChallenge, *pb.AnswerChallenge:
		return grant.Require(policy.ChallengeWrite, policy.BoardPlay, policy.BotPlay)
	case *pb.JoinTournament, *pb.LeaveTournament, *pb.PauseTournament:
		return grant.Require(policy.TournamentWrite, policy.BoardPlay, policy.BotPlay)
	case *pb.CreateTournament, *pb.StartTournament, *pb.CancelTournament:
		return grant.Require(policy.TournamentWrite)
	case *pb.BecomeBot:
		return grant.RequireHeld(policy.BotPlay)
	case *pb.ChangeSettings, *pb.SetAvatar:
		return grant.Require(policy.PreferenceWrite)
	case *pb.GetPuzzleProgress:
		return grant.Require(policy.PuzzleRead, policy.PuzzleWrite)
	case *pb.NextPuzzle, *pb.PlayPuzzle:
		return grant.Require(policy.PuzzleWrite)
	case *pb.Watch:
		if strings.HasPrefix(r.Stream, address.SeekerKind+"/") {
			return grant.RequireHeld(policy.ChallengeRead, policy.ChallengeWrite, policy.BoardPlay, policy.BotPlay)
		}
		return nil
	case *pb.GetMe, *pb.GetProfiles, *pb.GetRatings, *pb.GetRatingHistory, *pb.GetLeaderboard, *pb.ListOnline,
		*pb.GetTable, *pb.FindTable, *pb.ListTables, *pb.GetPgn, *pb.GetGame, *pb.ListSavedGames, *pb.GetSavedGame,
		*pb.FindPlayer, *pb.ListGames, *pb.ExportGame,
		*pb.Replay, *pb.ReadPgn, *pb.ListComputerRooms,
		*pb.GetVoter, *pb.GetRoomStandings, *pb.ListTurboEvents, *pb.GetTurboLadder,
		*pb.ListTournaments, *pb.GetTournament, *pb.GetStandings, *pb.ListTournamentGames, *pb.ExportTournament:
		return nil
	}
	return pb.Code_CODE_FORBIDDEN.Errorf("no API token may send %s; sign in to the account for that", proto.MessageName(request).Name())
}
