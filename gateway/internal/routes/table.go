package routes

import (
	"example.com/rookery/gateway/internal/limits"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

// The columns' values, shortened so that a route fits a line.
const (
	exempt    = limits.Exempt
	playing   = limits.Playing
	following = limits.Following
	other     = limits.Other

	unmetered   = limits.Unmetered
	creates     = limits.Creates
	codes       = limits.Codes
	signUps     = limits.SignUps
	recoveries  = limits.Recoveries
	reports     = limits.Reports
	reviews     = limits.Reviews
	evaluations = limits.Evaluations
	uploads     = limits.Uploads
)

// table has a line for every request of the protocol: its class of load, its
// quota, its need for disk, and its target. A request takes the first line that matches it.
var table = []route{
	{following, unmetered, noDisk, connection[*pb.Hello]()},
	{exempt, unmetered, noDisk, connection[*pb.Ping]()},
	{following, unmetered, noDisk, connection[*pb.Watch]()},
	{exempt, unmetered, noDisk, connection[*pb.Unwatch]()},

	// At a table.
	{playing, unmetered, noDisk, named(address.Table, (*pb.Move).GetTable)},
	{playing, unmetered, noDisk, named(address.Table, (*pb.Premove).GetTable)},
	{playing, unmetered, noDisk, named(address.Table, (*pb.Resign).GetTable)},
	{playing, unmetered, noDisk, named(address.Table, (*pb.CancelGame).GetTable)},
	{playing, unmetered, noDisk, named(address.Table, (*pb.Undo).GetTable)},
	{other, creates, needsDisk, when(isRematch, vouched(address.Table, (*pb.MakeOffer).GetTable))},
	{playing, unmetered, noDisk, named(address.Table, (*pb.MakeOffer).GetTable)},
	{playing, unmetered, noDisk, vouched(address.Table, (*pb.AnswerOffer).GetTable)},
	{other, unmetered, noDisk, named(address.Table, (*pb.Say).GetTable)},
	{other, unmetered, noDisk, named(address.Table, (*pb.Mute).GetTable)},
	{other, unmetered, noDisk, steps(getPgn)},
	{playing, unmetered, noDisk, steps(getTable)},

	// Seating.
	{other, creates, needsDisk, steps(createTable)},
	{other, codes, noDisk, when(hasTableCode, steps(joinTableByCode))},
	{other, unmetered, noDisk, steps(joinTable)},
	{other, codes, noDisk, steps(findTable)},
	{other, creates, needsDisk, steps(quickTable)},
	{other, unmetered, noDisk, named(address.Table, (*pb.LeaveTable).GetTable)},
	{other, unmetered, noDisk, named(address.Table, (*pb.ArrangeTable).GetTable)},
	{other, unmetered, noDisk, named(address.Table, (*pb.StartTable).GetTable)},
	{other, unmetered, noDisk, steps(listTables)},
	{other, unmetered, noDisk, steps(replay)},

	// Finding a game.
	{other, creates, needsDisk, steps(seek)},
	{other, unmetered, noDisk, own[*pb.CancelSeek](address.Seeker)},
	{other, creates, needsDisk, steps(challenge)},
	{other, unmetered, noDisk, own[*pb.CancelChallenge](address.Seeker)},
	{other, unmetered, noDisk, steps(answerChallenge)},
	{other, unmetered, noDisk, steps(listOnline)},
	{other, creates, diskToEnter, steps(playComputer)},
	{other, unmetered, noDisk, sole[*pb.ListComputerRooms](address.Rules(0))},

	// Turbo Live.
	{exempt, unmetered, noDisk, batchedVote()},
	{other, creates, needsDisk, steps(openRoom[*pb.CreateRoom])},
	{other, creates, needsDisk, steps(openRoom[*pb.PracticeTurbo])},
	{other, unmetered, diskToEnter, steps(joinRoom)},
	{other, unmetered, noDisk, named(address.Room, (*pb.LeaveRoom).GetRoom)},
	{playing, unmetered, noDisk, steps(topUp)},
	{other, unmetered, noDisk, named(address.Room, (*pb.GetVoter).GetRoom)},
	{other, unmetered, noDisk, named(address.Room, (*pb.GetRoomStandings).GetRoom)},
	{other, unmetered, noDisk, sole[*pb.ListTurboEvents](address.TurboSchedule())},
	{other, unmetered, noDisk, steps(getTurboLadder)},

	// Tournaments.
	{other, unmetered, noDisk, sole[*pb.ListTournaments](address.Agenda())},
	{other, codes, noDisk, when(hasTournamentCode, steps(getTournamentByCode))},
	{other, unmetered, noDisk, steps(getTournament)},
	{other, creates, needsDisk, steps(createTournament)},
	{other, unmetered, noDisk, named(address.Tournament, (*pb.StartTournament).GetTournament)},
	{other, unmetered, noDisk, named(address.Tournament, (*pb.CancelTournament).GetTournament)},
	{other, unmetered, diskToEnter, steps(joinTournament)},
	{other, unmetered, noDisk, named(address.Tournament, (*pb.LeaveTournament).GetTournament)},
	{other, unmetered, noDisk, named(address.Tournament, (*pb.PauseTournament).GetTournament)},
	{other, unmetered, noDisk, named(address.Tournament, (*pb.GetStandings).GetTournament)},
	{other, unmetered, noDisk, named(address.Tournament, (*pb.ListTournamentGames).GetTournament)},
	{other, unmetered, noDisk, steps(exportTournament)},

	// Accounts.
	{other, signUps, noDisk, steps(signUp)},
	{other, recoveries, noDisk, steps(recoverAccount)},
	{other, unmetered, noDisk, steps(replaceRecoveryCode)},
	{other, unmetered, noDisk, own[*pb.ListSignIns](address.Player)},
	{other, unmetered, noDisk, own[*pb.RevokeSignIn](address.Player)},
	{other, unmetered, noDisk, own[*pb.DeleteAccount](address.Player)},
	{other, unmetered, noDisk, steps(exportData)},

	// API tokens and bots.
	{other, unmetered, noDisk, steps(createAPIToken)},
	{other, unmetered, noDisk, own[*pb.ListApiTokens](address.Player)},
	{other, unmetered, noDisk, own[*pb.RevokeApiToken](address.Player)},
	{other, unmetered, noDisk, steps(becomeBot)},

	// Profiles.
	{other, unmetered, noDisk, own[*pb.GetMe](address.Player)},
	{other, unmetered, noDisk, steps(getProfiles)},
	{other, unmetered, noDisk, steps(changeStanding[*pb.ChangeSettings])},
	{other, unmetered, noDisk, own[*pb.SetAvatar](address.Player)},
	{other, unmetered, noDisk, own[*pb.ListSavedGames](address.Player)},
	{other, unmetered, noDisk, steps(getSavedGame)},
	{other, unmetered, noDisk, own[*pb.ListNotifications](address.Player)},
	{other, unmetered, noDisk, own[*pb.ReadNotifications](address.Player)},
	{other, unmetered, noDisk, steps(block)},
	{other, unmetered, noDisk, steps(changeStanding[*pb.Unblock])},
	{other, unmetered, noDisk, own[*pb.ListBlocks](address.Player)},
	{other, reports, noDisk, steps(report)},

	// Anyone's games.
	{other, unmetered, noDisk, steps(findPlayer)},
	{other, unmetered, noDisk, steps(listGames)},
	{other, unmetered, noDisk, steps(exportGame)},

	// Tokens.
	{other, unmetered, noDisk, own[*pb.ClaimTokens](address.Player)},
	{other, unmetered, noDisk, own[*pb.BuyBoard](address.Player)},
	{other, unmetered, noDisk, own[*pb.GetTokenHistory](address.Player)},
	{other, unmetered, noDisk, own[*pb.SetSpendingControls](address.Player)},

	// Ratings.
	{other, unmetered, noDisk, steps(getRatings)},
	{other, unmetered, noDisk, ownQuery[*pb.GetRatingHistory](address.Rating)},
	{other, unmetered, noDisk, steps(getLeaderboard)},

	// Puzzles.
	{other, unmetered, noDisk, steps(nextPuzzle)},
	{other, unmetered, noDisk, steps(playPuzzle)},
	{other, unmetered, noDisk, ownQuery[*pb.GetPuzzleProgress](address.Player)},

	// Review.
	{other, unmetered, noDisk, steps(getGame)},
	{other, uploads, noDisk, steps(readPgn)},
	{other, reviews, noDisk, steps(startReview)},
	{other, unmetered, noDisk, ownQuery[*pb.ListReviews](address.Review)},
	{other, unmetered, noDisk, steps(getReview)},
	{other, evaluations, noDisk, steps(evaluate)},
}
