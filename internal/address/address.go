// Package address names actors: every kind, and how the name of each of its
// actors is formed. Gateways and actors must agree on all of it, and it is part
// of the stored format.
package address

import "example.com/rookery/internal/actor"

// The kinds of actor.
const (
	AdminLogKind      = "adminlog"
	AdminTokensKind   = "admintokens"
	AgendaKind        = "agenda"
	BackfillKind      = "backfill"
	CodeKind          = "code"
	LadderKind        = "ladder"
	ListingKind       = "listing"
	NamesKind         = "names"
	ParkingKind       = "parking"
	PgnKind           = "pgn"
	PlayerKind        = "player"
	PoolKind          = "pool"
	PuzzlesKind       = "puzzles"
	QuickKind         = "quick"
	RatingKind        = "rating"
	ReportsKind       = "reports"
	ReviewKind        = "review"
	RevocationsKind   = "revocations"
	RoomKind          = "room"
	RosterKind        = "roster"
	RulesKind         = "rules"
	SeekerKind        = "seeker"
	TableKind         = "table"
	TimetableKind     = "timetable"
	TournamentKind    = "tournament"
	TurboScheduleKind = "turboschedule"
)

// Sole names the actor of a kind that has only one.
const Sole = "all"

// Player is a guest or an account.
func Player(id string) actor.ID { return actor.ID{Kind: PlayerKind, Name: id} }

// Seeker has a player's seek and challenges, and lists them as online.
func Seeker(player string) actor.ID { return actor.ID{Kind: SeekerKind, Name: player} }

// Rating has a player's ratings.
func Rating(player string) actor.ID { return actor.ID{Kind: RatingKind, Name: player} }

// Review has a player's game reviews.
func Review(player string) actor.ID { return actor.ID{Kind: ReviewKind, Name: player} }

// Table is one game.
func Table(id string) actor.ID { return actor.ID{Kind: TableKind, Name: id} }

// Tournament is one event.
func Tournament(id string) actor.ID { return actor.ID{Kind: TournamentKind, Name: id} }

// Room is one game of Turbo Live.
func Room(id string) actor.ID { return actor.ID{Kind: RoomKind, Name: id} }

// Code leads from a five-letter code to its table or tournament.
func Code(code string) actor.ID { return actor.ID{Kind: CodeKind, Name: code} }

// Quick is the queue for a variant's quick tables.
func Quick(variant string) actor.ID { return actor.ID{Kind: QuickKind, Name: variant} }

// Ladder is a leaderboard, named by what it ranks.
func Ladder(name string) actor.ID { return actor.ID{Kind: LadderKind, Name: name} }

// Lookalikes is the index of what nicknames look like.
func Lookalikes() actor.ID { return actor.ID{Kind: NamesKind, Name: "lookalikes"} }

// Agenda is the list of public tournaments.
func Agenda() actor.ID { return actor.ID{Kind: AgendaKind, Name: Sole} }

// Timetable is the operator's schedule of tournaments.
func Timetable() actor.ID { return actor.ID{Kind: TimetableKind, Name: Sole} }

// TurboSchedule is the operator's schedule of Turbo events.
func TurboSchedule() actor.ID { return actor.ID{Kind: TurboScheduleKind, Name: Sole} }

// Roster is the list of players online.
func Roster() actor.ID { return actor.ID{Kind: RosterKind, Name: Sole} }

// BotRoster is the list of bots online.
func BotRoster() actor.ID { return actor.ID{Kind: RosterKind, Name: "bots"} }

// RosterOf is the one of those two that lists bots, or people.
func RosterOf(bots bool) actor.ID {
	if bots {
		return BotRoster()
	}
	return Roster()
}

// Reports is the queue of reports about players.
func Reports() actor.ID { return actor.ID{Kind: ReportsKind, Name: Sole} }

// Revocations is the log of revoked sign-ins.
func Revocations() actor.ID { return actor.ID{Kind: RevocationsKind, Name: Sole} }

// AdminTokens keeps the admin API's named tokens.
func AdminTokens() actor.ID { return actor.ID{Kind: AdminTokensKind, Name: Sole} }

// RootToken is the name under which the admin log has a node's own token.
const RootToken = "admin-token"

// AdminLog is the log of admin actions.
func AdminLog() actor.ID { return actor.ID{Kind: AdminLogKind, Name: Sole} }

// Backfill has the progress of the backfill of players' games.
func Backfill() actor.ID { return actor.ID{Kind: BackfillKind, Name: Sole} }

// Parking is the index of parked letters.
func Parking() actor.ID { return actor.ID{Kind: ParkingKind, Name: Sole} }

// TracksPresence reports whether a kind's actors are told which players watch them.
func TracksPresence(kind string) bool { return kind == TableKind || kind == SeekerKind }
