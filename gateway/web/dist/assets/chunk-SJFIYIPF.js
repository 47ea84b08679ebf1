import{K as e,O as u,P as t,Q as n}from"./chunk-R7U6VS7Q.js";var s=u(btoa(`
rookery/v1/rating.proto
rookery.v1"

GetRatings
player (	"
\x07Ratings"
speeds (\v2.rookery.v1.Rating$
\bpractice (\v2.rookery.v1.Rating
\vrated_games (\r&
turbo (\v2.rookery.v1.TurboRecord"
\vTurboRecord
tsr (\v2.rookery.v1.Rating
events (\r
points (\r
points_this_week (\r
\bsurvived (\r
\x07top_ten (\r\v
won\x07 (\r"~
Rating 
speed (2.rookery.v1.Speed\r
value (
	deviation (\r
\vprovisional (\b\r
games (\r\f
peak ("t
GetRatingHistory 
speed (2.rookery.v1.Speed
\bpractice (\b\r
turbo (\b
before (\r
limit (\r"H
\rRatingHistory)
\x07changes (\v2.rookery.v1.RatingChange\f
next ("
\fRatingChange&
cause (2.rookery.v1.RatingCause
change (\r
value (
\x07time_ms (\r
table (	
\bopponent (	"P
GetLeaderboard 
speed (2.rookery.v1.Speed\r
after (	\r
limit (\r"o
\vLeaderboard!
places (\v2.rookery.v1.Place\f
next (	
own (\v2.rookery.v1.Place
\x07players (\r"4
Place\f
rank (\r
player (	\r
score (\r*s
\vRatingCause
RATING_CAUSE_UNSPECIFIED\0
RATING_CAUSE_START
RATING_CAUSE_GAME
RATING_CAUSE_REFUNDB1Z/example.com/rookery/protos/rookery/v1;rookeryv1bproto3`),[n]);var m=u(btoa(`
rookery/v1/pairing.proto
rookery.v1"Ü
Seeker
seek (\v2.rookery.v1.Seek
\vwithdrawing (\b\r
table (	$
sent (\v2.rookery.v1.Invitation(
\breceived (\v2.rookery.v1.Invitation
seek_expires_ms (%
ended\x07 (\v2.rookery.v1.Invitation"7
Seek 
setup (\v2.rookery.v1.Setup\r
rated (\b",

CancelSeek
only (\v2.rookery.v1.Seek"j
	Challenge
\bopponent (	 
setup (\v2.rookery.v1.Setup\r
rated (\b
seat (\rH\0B\x07
_seat"
CancelChallenge"-
AnswerChallenge

id (	
accept (\b"®

Invitation

id (	

challenger (	(
	challenge (\v2.rookery.v1.Challenge

expires_ms (&
end (2.rookery.v1.InvitationEnd
seat (\rH\0B\x07
_seat"k

ListOnline\r
after (	\r
limit (\r 
speed (2.rookery.v1.Speed\f
bots (\b
\x07players (	"E

OnlineList)
\x07players (\v2.rookery.v1.OnlinePlayer\f
next (	"k
\fOnlinePlayer
player (	"
rating (\v2.rookery.v1.Rating
accepts_challenges (\b\v
bot (\b"
\fPlayComputer&
room (2.rookery.v1.ComputerRoom 
setup (\v2.rookery.v1.Setup
seat (\rH\0
\vdespite_cap (\b
\x07reduced (\bB\x07
_seat"
ListComputerRooms"P
\rComputerRooms$
rooms (\v2.rookery.v1.RoomTerms
shortest_clock_ms (\r"{
	RoomTerms&
room (2.rookery.v1.ComputerRoom\v
elo (\r\r
entry (\r\r
prize (\r

xp (\r
\x07reduced (\b*£
\rInvitationEnd
INVITATION_END_UNSPECIFIED\0\x1B
INVITATION_END_ACCEPTED\x1B
INVITATION_END_DECLINED
INVITATION_END_WITHDRAWN
INVITATION_END_EXPIREDB1Z/example.com/rookery/protos/rookery/v1;rookeryv1bproto3`),[s,n]);var a=u(btoa(`
\x1Brookery/v1/tournament.proto
rookery.v1"Ô
TournamentTerms\f
name (	,
format (2.rookery.v1.TournamentFormat 
setup (\v2.rookery.v1.Setup\v
fee (
\vrated_games (\r\f
size (\r
	length_ms\x07 (\r
rounds\b (\r
\bbreak_ms	 (\r"

Tournament

id (	*
terms (\v2\x1B.rookery.v1.TournamentTerms 
speed (2.rookery.v1.Speed*
phase (2\x1B.rookery.v1.TournamentPhase\f
host (	
\x07private (\b\f
code\x07 (	\r
queue\b (\b
	starts_ms	 (
\x07ends_ms
 (
\x07players\v (\r\v
fee\f (\f
pool\r (
prizes (\r
round (\r
\rnext_round_ms (\r
games (\r
\rgames_in_play (\r$
\x07leaders (\v2.rookery.v1.Entrant)
\x07bracket (\v2.rookery.v1.BracketMatch
reason (	
\vexplanation (	

win_points (\r
\vdraw_points (\r"
\x07Entrant
player (	\f
rank (\r
rating ()
status (2.rookery.v1.EntrantStatus\r
table (	
points (
played\x07 (\r
\vperformance\b (
\bbuchholz	 (
sonneborn_berger
 (%
rounds\v (\v2.rookery.v1.CrossCell\r
prize\f ("}
	CrossCell)
\x07outcome (2.rookery.v1.CrossOutcome
\bopponent (	
\ropponent_rank (\r\r
white (\b\r
table (	"w
\fBracketMatch\r
round (\r
\x07players (	)
games (\v2.rookery.v1.TournamentGame\f
over (\b
winner (	"­
TournamentGame
number (\r\r
table (	\r
white (	\r
black (	\r
round (\r
\x07decider (\b,
result\x07 (2.rookery.v1.TournamentResult
\bunscored\b (\b"q
\rParticipation

tournament (	)
status (2.rookery.v1.EntrantStatus\r
table (	

refundable ("t
TournamentPrompt

tournament (	*
terms (\v2\x1B.rookery.v1.TournamentTerms
	starts_ms (\r
queue (\b"o
ListTournaments
\bfinished (\b,
format (2.rookery.v1.TournamentFormat\r
after (	\r
limit (\r"K
TournamentList+
\vtournaments (\v2.rookery.v1.Tournament\f
next (	"1
\rGetTournament

tournament (	\f
code (	"
CreateTournament%
time (\v2.rookery.v1.TimeControl
rounds (\r
	starts_ms (
\x07private (\b
\bbreak_ms (\r\f
name (	"%
StartTournament

tournament (	"&
CancelTournament

tournament (	"$
JoinTournament

tournament (	"%
LeaveTournament

tournament (	"5
PauseTournament

tournament (	
paused (\b"Q
\fGetStandings

tournament (	
offset (\r\r
limit (\r
player (	"Q
	Standings%
\bentrants (\v2.rookery.v1.Entrant
offset (\r\r
total (\r"m
ListTournamentGames

tournament (	
player (	\r
after (\r\r
limit (\r
\fnewest_first (\b"J
TournamentGames)
games (\v2.rookery.v1.TournamentGame\f
more (\b"E
ExportTournament

tournament (	
format (	\r
after (\r".
TournamentExport\f
text (	\f
next (\r*
TournamentFormat!
TOURNAMENT_FORMAT_UNSPECIFIED\0 
TOURNAMENT_FORMAT_SIT_AND_GO\x1B
TOURNAMENT_FORMAT_ARENA\x1B
TOURNAMENT_FORMAT_SWISS*«
TournamentPhase 
TOURNAMENT_PHASE_UNSPECIFIED\0
TOURNAMENT_PHASE_OPEN
TOURNAMENT_PHASE_RUNNING
TOURNAMENT_PHASE_FINISHED
TOURNAMENT_PHASE_CANCELLED*¹
\rEntrantStatus
ENTRANT_STATUS_UNSPECIFIED\0
ENTRANT_STATUS_WAITING
ENTRANT_STATUS_PLAYING
ENTRANT_STATUS_PAUSED
ENTRANT_STATUS_WITHDRAWN
ENTRANT_STATUS_DONE*å
\fCrossOutcome
CROSS_OUTCOME_UNSPECIFIED\0
CROSS_OUTCOME_PLAYING
CROSS_OUTCOME_WIN
CROSS_OUTCOME_DRAW
CROSS_OUTCOME_LOSS
CROSS_OUTCOME_FORFEIT_WIN
CROSS_OUTCOME_FORFEIT_LOSS
CROSS_OUTCOME_BYE\x07*
TournamentResult!
TOURNAMENT_RESULT_UNSPECIFIED\0
\x1BTOURNAMENT_RESULT_WHITE_WON\x1B
TOURNAMENT_RESULT_DRAWN
\x1BTOURNAMENT_RESULT_BLACK_WON#
TOURNAMENT_RESULT_WHITE_NO_SHOW#
TOURNAMENT_RESULT_BLACK_NO_SHOW"
TOURNAMENT_RESULT_BOTH_NO_SHOWB1Z/example.com/rookery/protos/rookery/v1;rookeryv1bproto3`),[n]);var p=u(btoa(`
rookery/v1/turbo.proto
rookery.v1"
ListTurboEvents"\\
\vTurboEvents&
events (\v2.rookery.v1.TurboEvent%
rules (\v2.rookery.v1.TurboRules"¢

TurboEvent\f
room (	"
kind (2.rookery.v1.RoomKind
	starts_ms (
entries_close_ms (
\vduration_ms (\r
	window_ms (\r\r
entry\x07 (\r"6
\rPracticeTurbo%
level (2.rookery.v1.TurboLevel"J

CreateRoom
\fstarts_in_ms (\r
\vduration_ms (\r
	window_ms (\r"\x1B
\vRoomCreated\f
room (	"(
\bJoinRoom\f
room (	
listed (\b"
	LeaveRoom\f
room (	"
TopUp\f
room (	"
\bGetVoter\f
room (	"
Voter
team (2.rookery.v1.Team\r
round (\r
\brevision (\r\f
move (	
\x07through (\r
agreed (\r
\x07counted\x07 (\r

from_round\b (\r
\vskips_check	 (\b\v
out
 (\b
points\v (\r
\x07top_ups\f (\r

may_top_up\r (\b
\ftop_up_in_ms (\r"C
Vote\f
room (	\r
round (\r
\brevision (\r\f
move (	"Í
Room

id (	
\vduration_ms (\r
	window_ms (\r
\fstarts_in_ms (\r
\x07left_ms (\r
\bfinished (\b
\rwhite_players\x07 (\r
\rblack_players\b (\r\v
fen	 (	\r
moves
 (	&
round\v (\v2.rookery.v1.RoundOpened%
last\f (\v2.rookery.v1.RoundClosed#
games\r (\v2.rookery.v1.RoomGame"
kind (2.rookery.v1.RoomKind\r
entry (\r
	top_up_ms (\r
entries_close_ms (&
teams (\v2.rookery.v1.TeamFigures 
engine (2.rookery.v1.Team%
level (2.rookery.v1.TurboLevel
	cancelled (\b
\x07settled (\b%
rules (\v2.rookery.v1.TurboRules"£

TurboRules
margin (\r
\vfirst_check (\r
\vcheck_every (\r
\fmatch_points (\r

win_points (\r
\rdaily_matches (\r
late_entry_percent\x07 (\r" 
\vTeamFigures
team (2.rookery.v1.Team
\x07players (\r
\bstill_in (\r\r
moves (\r\f
wins (\r
\x07average (\r\f
line\x07 (\r

next_check\b (\r"<
\bRoomGame 
winner (2.rookery.v1.Team
reason (	"~
\vRoundOpened\r
round (\r
team (2.rookery.v1.Team\v
fen (	\r
legal (	
\fcloses_in_ms (\r
engine (\b"4
\rRoundExtended\r
round (\r
\fcloses_in_ms (\r"
\vRoundClosed\r
round (\r
team (2.rookery.v1.Team\f
move (	\r
votes (\r)

candidates (\v2.rookery.v1.Candidate"
game (\v2.rookery.v1.RoomGame
counts\x07 (\b
absence_counts\b (\b
\x07checked	 (\b\v
cut
 (\r(
\x07figures\v (\v2.rookery.v1.TeamFigures"(
	Candidate\f
move (	\r
votes (\r"U
\x07Turnout\r
round (\r\r
votes (\r
\rwhite_players (\r
\rblack_players (\r"?
GetRoomStandings\f
room (	
offset (\r\r
limit (\r"z
\rRoomStandings%
places (\v2.rookery.v1.RoomPlace"
own (\v2.rookery.v1.RoomPlace
\x07players (\r\r
final (\b"
	RoomPlace\f
rank (\r
player (	
team (2.rookery.v1.Team
points (\r
\x07top_ups (\r
	agreement (\r\v
out\x07 (\b"W
GetTurboLadder'
period (2.rookery.v1.TurboPeriod\r
after (	\r
limit (\r*<
Team
TEAM_UNSPECIFIED\0

TEAM_WHITE

TEAM_BLACK*
\bRoomKind
ROOM_KIND_UNSPECIFIED\0
ROOM_KIND_PRIVATE
ROOM_KIND_EVENT
ROOM_KIND_MARATHON
ROOM_KIND_PRACTICE*

TurboLevel\x1B
TURBO_LEVEL_UNSPECIFIED\0
TURBO_LEVEL_ONE
TURBO_LEVEL_TWO
TURBO_LEVEL_THREE
TURBO_LEVEL_BOSS*~
\vTurboPeriod
TURBO_PERIOD_UNSPECIFIED\0
TURBO_PERIOD_THIS_WEEK
TURBO_PERIOD_LAST_WEEK
TURBO_PERIOD_ALL_TIMEB1Z/example.com/rookery/protos/rookery/v1;rookeryv1bproto3`));var i=u(btoa(`
rookery/v1/puzzle.proto
rookery.v1"/

NextPuzzle\r
theme (	

difficulty (	"M

PlayPuzzle

id (	\r
moves (	$
help (2.rookery.v1.PuzzleHelp"
GetPuzzleProgress"
Puzzle

id (	
rating (\r
	estimated (\b

difficulty (	
themes (	
solver (\r%
steps\x07 (\v2.rookery.v1.PuzzleStep*
\x07verdict\b (2.rookery.v1.PuzzleVerdict\f
hint	 (	
repeat
 (\b,
\bprogress\v (\v2.rookery.v1.PuzzleProgress"t

PuzzleStep
ply (\v2.rookery.v1.Ply 
board (\v2.rookery.v1.Board&
\bposition (\v2.rookery.v1.Position"È
PuzzleProgress\r
tried (\r
solved (\r\r
clean (\r
streak (\r
\vbest_streak (\rC
\rby_difficulty (\v2,.rookery.v1.PuzzleProgress.ByDifficultyEntry9
\bby_theme\x07 (\v2'.rookery.v1.PuzzleProgress.ByThemeEntry3
ByDifficultyEntry\v
key (	\r
value (\r:8.
\fByThemeEntry\v
key (	\r
value (\r:8"E
\vTriedPuzzle

id (	*
\x07verdict (2.rookery.v1.PuzzleVerdict*Y

PuzzleHelp\x1B
PUZZLE_HELP_UNSPECIFIED\0
PUZZLE_HELP_HINT
PUZZLE_HELP_SOLUTION*
\rPuzzleVerdict
PUZZLE_VERDICT_UNSPECIFIED\0
PUZZLE_VERDICT_OPEN
PUZZLE_VERDICT_WRONG
PUZZLE_VERDICT_SOLVED
PUZZLE_VERDICT_SHOWNB1Z/example.com/rookery/protos/rookery/v1;rookeryv1bproto3`),[t]);var I=e(i,5);var g=u(btoa(`
rookery/v1/wallet.proto
rookery.v1"·
Wallet
earned (
bought (
\bclaim_ms (
\rwinnings_left (
winnings_reset_ms (.
\bcontrols (\v2.rookery.v1.SpendingControls
bought_this_month\x07 ("Y
SpendingControls
\rmonthly_limit (H\0
paused_until_ms (B
_monthly_limit"E
SetSpendingControls.
\bcontrols (\v2.rookery.v1.SpendingControls"\r
\vClaimTokens"
\bBuyBoard\r
board (	"0
GetTokenHistory
before (\r
limit (\r"8
\fTokenHistory(
\x07changes (\v2.rookery.v1.TokenChange"Â
\vTokenChange
number (
\x07time_ms ('
reason (2.rookery.v1.TokenReason
\x07subject (	
earned (
bought (
\fearned_after\x07 (
\fbought_after\b (\f
note	 (	*Ê
\vTokenReason
TOKEN_REASON_UNSPECIFIED\0
TOKEN_REASON_WELCOME
TOKEN_REASON_CLAIM
TOKEN_REASON_PURCHASE
TOKEN_REASON_BOARD
TOKEN_REASON_ENTRY
TOKEN_REASON_REFUND
TOKEN_REASON_WINNINGS\x07\x1B
TOKEN_REASON_CORRECTION\b
TOKEN_REASON_TOP_UP	\x1B
TOKEN_REASON_BECAME_BOT

TOKEN_REASON_DELETIONB1Z/example.com/rookery/protos/rookery/v1;rookeryv1bproto3`));var b=u(btoa(`
rookery/v1/account.proto
rookery.v1"*
SignUp
\bnickname (	
device (	"
\fRecoveryCode\f
code (	"
ReplaceRecoveryCode"'
\x07Recover\f
code (	
device (	"*
	Recovered
player (	\r
token (	"\r
\vListSignIns"2

SignInList$
\bsign_ins (\v2.rookery.v1.SignIn"Z
SignIn

id (	
device (	

created_ms (
\x07used_ms (
\x07current (\b"
\fRevokeSignIn

id (	"
\rDeleteAccountB1Z/example.com/rookery/protos/rookery/v1;rookeryv1bproto3`));var c=u(btoa(`
rookery/v1/bots.proto
rookery.v1".
CreateApiToken\f
name (	
scopes (	"h
\bApiToken

id (	\f
name (	
scopes (	

created_ms (
\x07used_ms (\r
token (	"
\rListApiTokens"8
\fApiTokenList(

api_tokens (\v2.rookery.v1.ApiToken"
RevokeApiToken

id (	"\v
	BecomeBotB1Z/example.com/rookery/protos/rookery/v1;rookeryv1bproto3`));var l=u(btoa(`
\x1Brookery/v1/engagement.proto
rookery.v1"¿

Engagement
stream (	

expires_ms (+
\x07waiting (\v2.rookery.v1.WaitingTableH\0.
turn (\v2.rookery.v1.CorrespondenceTurnH\0+
\x07rematch (\v2.rookery.v1.RematchOfferH\0$
seeker (\v2.rookery.v1.SeekerH\0.
hosted\x07 (\v2.rookery.v1.TournamentPromptH\0%
room\b (\v2.rookery.v1.RoomEntryH\0B
kind"d
\fWaitingTable 
setup (\v2.rookery.v1.Setup\r
quick (\b
\x07hosting (\b

open_seats (\r"N
CorrespondenceTurn\r
yours (\b
\vdeadline_ms (
\fdraw_offered (\b"p
\fRematchOffer\r
offer (\r 
setup (\v2.rookery.v1.Setup\r
rated (\b
\x07players (	
\x07awaited (\b"c
	RoomEntry"
kind (2.rookery.v1.RoomKind
	starts_ms (
\x07ends_ms (
joined (\bB1Z/example.com/rookery/protos/rookery/v1;rookeryv1bproto3`),[m,n,a,p]);var o=u(btoa(`
rookery/v1/player.proto
rookery.v1"\x07
GetMe"Ñ
Me$
\x07profile (\v2.rookery.v1.Profile&
\bsettings (\v2.rookery.v1.Settings"
wallet (\v2.rookery.v1.Wallet

xp (
\rnext_level_xp (
boards (	
\x07avatars\x07 (	'
\x07running\b (\v2.rookery.v1.PlayedGame
paused_until_ms	 (
unread_notifications
 (\r#
\x07prompts\v (\v2.rookery.v1.Prompt\r
games\f (
\vrated_games\r (+
\vengagements (\v2.rookery.v1.Engagement(

suspension (\v2.rookery.v1.Sanction
\rtier_until_ms ("
\vGetProfiles
\x07players (	"1
\bProfiles%
\bprofiles (\v2.rookery.v1.Profile"
\x07Profile
player (	
\bnickname (	
avatar (	\r
level (\r
tier (2.rookery.v1.Tier
closed (\b
\x07deleted\x07 (\b\v
bot (\b"\x1B
	SetAvatar
avatar (	"8
ChangeSettings&
\bsettings (\v2.rookery.v1.Settings"\x07
\bSettings
\blanguage (	H\0
\vshow_online (\bH
accept_challenges (\bH

quick_chat (\bH
board (	H
\vcoordinates (\bH
\rhigh_contrast\x07 (\bH
\rlarger_pieces\b (\bH\x07
\bnotation	 (	H\b
sound
 (\bH	
volume\v (\rH


move_sound\f (	H\v
\vintro_music\r (\bH\f

flash_move (\bH\r
\x07vibrate (\bH
\vblue_orange (\bH
\vless_motion (\bH
\bcaptions (\bH
\vspeak_moves (\bH

focus_mode (\bH.
extra (\v2.rookery.v1.Settings.ExtraEntry,

ExtraEntry\v
key (	\r
value (	:8B\v
	_languageB
\f_show_onlineB
_accept_challengesB\r
\v_quick_chatB\b
_boardB
\f_coordinatesB
_high_contrastB
_larger_piecesB\v
	_notationB\b
_soundB	
\x07_volumeB\r
\v_move_soundB
\f_intro_musicB\r
\v_flash_moveB

\b_vibrateB
\f_blue_orangeB
\f_less_motionB\v
	_captionsB
\f_speak_movesB\r
\v_focus_mode"[
Prompt\v
key (	

expires_ms (0

tournament (\v2.rookery.v1.TournamentPrompt"Ò

PlayedGame\r
table (	 
setup (\v2.rookery.v1.Setup 
speed (2.rookery.v1.Speed
seats (\v2.rookery.v1.Seat\r
rated (\b

started_ms (
\bended_ms\x07 ("
result\b (\v2.rookery.v1.Result\r
plies	 (\r(
\x07outcome
 (2.rookery.v1.GameOutcome

xp\v (\r

tournament\f (	
tokens\r (
public (\b"
ListSavedGames"6
\rSavedGameList%
games (\v2.rookery.v1.PlayedGame"
\fGetSavedGame

id (	"o
	SavedGame$
game (\v2.rookery.v1.PlayedGame
\x07actions (	\v
pgn (	\v
san (	
	clocks_ms (\r"
ListNotifications"C
NotificationList/
\rnotifications (\v2.rookery.v1.Notification"$
ReadNotifications
\x07through ("Â
\fNotification
number (
\x07time_ms (\f
read (\b*
kind (2.rookery.v1.NotificationKind 
speed (2.rookery.v1.Speed
amount (
tier\x07 (2.rookery.v1.Tier
\buntil_ms\b (

tournament (	\f
rank (\r
tournament_name (	\f
note (	*
\bsanction (2.rookery.v1.SanctionKind"
Block
player (	"
\x07Unblock
player (	"\f

ListBlocks"
	BlockList
\x07players (	"Q
Report
player (	(
reason (2.rookery.v1.ReportReason\r
place (	"
\bSanction
number (
\x07time_ms (&
kind (2.rookery.v1.SanctionKind
reason (	
\buntil_ms (
\bcheating (\b"\x1B

ExportData\r
after (	"

DataExport
me (\v2.rookery.v1.Me

created_ms ($
\bsign_ins (\v2.rookery.v1.SignIn
\x07blocked (	/
\rnotifications (\v2.rookery.v1.Notification$
games (\v2.rookery.v1.SavedGame.
\rtoken_history\x07 (\v2.rookery.v1.TokenChange\f
next\b (	$
\x07ratings	 (\v2.rookery.v1.Ratings2
rating_history
 (\v2.rookery.v1.ExportedRating+
\x07reviews\v (\v2.rookery.v1.ExportedReview
analysis_withheld\f (\b&
device\r (\v2.rookery.v1.DataExport3
puzzle_progress (\v2.rookery.v1.PuzzleProgress.
\rtried_puzzles (\v2.rookery.v1.TriedPuzzle(

api_tokens( (\v2.rookery.v1.ApiToken'
	sanctions (\v2.rookery.v1.Sanction"l
ExportedRating 
speed (2.rookery.v1.Speed)
\x07changes (\v2.rookery.v1.RatingChange\r
turbo (\b"Ø
ExportedReview

id (	$
game (\v2.rookery.v1.PlayedGame\f
date (	

expires_ms (\v
fen (	
moves (\v2.rookery.v1.Ply3
\vevaluations\x07 (\v2.rookery.v1.ExportedEvaluation
\baccuracy\b ("e
ExportedEvaluation

centipawns (\f
mate (
\x07chances (\f
line (	
engine (	*G
Tier
TIER_UNSPECIFIED\0\r
	TIER_FREE\f
\bTIER_PRO\f
\bTIER_MAX*o
\vGameOutcome
GAME_OUTCOME_UNSPECIFIED\0
GAME_OUTCOME_WIN
GAME_OUTCOME_DRAW
GAME_OUTCOME_LOSS*ä
NotificationKind!
NOTIFICATION_KIND_UNSPECIFIED\0#
NOTIFICATION_KIND_RATING_REFUND 
NOTIFICATION_KIND_MEMBERSHIP
NOTIFICATION_KIND_PURCHASE\x1B
NOTIFICATION_KIND_PAUSE
NOTIFICATION_KIND_RENAMED 
NOTIFICATION_KIND_CORRECTION!
NOTIFICATION_KIND_SEEK_LAPSED\x07%
!NOTIFICATION_KIND_TURBO_CANCELLED\b)
%NOTIFICATION_KIND_TOURNAMENT_FINISHED*
&NOTIFICATION_KIND_TOURNAMENT_CANCELLED
NOTIFICATION_KIND_SANCTION'
#NOTIFICATION_KIND_NEW_RECOVERY_CODE*
\fReportReason
REPORT_REASON_UNSPECIFIED\0
REPORT_REASON_OUTSIDE_HELP"
REPORT_REASON_SEVERAL_ACCOUNTS
REPORT_REASON_ABUSE*
\fSanctionKind
SANCTION_KIND_UNSPECIFIED\0
SANCTION_KIND_WARNING
SANCTION_KIND_SUSPENSION
SANCTION_KIND_CLOSURE\x1B
SANCTION_KIND_REOPENINGB1Z/example.com/rookery/protos/rookery/v1;rookeryv1bproto3`),[b,c,l,i,s,t,n,a,g]);var u0=e(o,1);var e0=e(o,7);var n0=e(o,11);var r0=e(o,13);var o0=e(o,25);var y=u(btoa(`
rookery/v1/review.proto
rookery.v1"
\x07GetGame

id (	":
\x07ReadPgn\f
file (\f
\bencoding (	
\x07letters (	"f
\bPgnGames"
games (\v2.rookery.v1.PgnGame\f
more (\b(
\bwarnings (\v2.rookery.v1.PgnWarning"æ
\x07PgnGame\r
white (	\r
black (	\r
event (	\f
date (	&
game (\v2.rookery.v1.ImportedGame#
fault (2.rookery.v1.PgnFault\f
line\x07 (\r\r
cause\b (	\f
move	 (	(
\bwarnings
 (\v2.rookery.v1.PgnWarning"S

PgnWarning(
kind (2.rookery.v1.PgnWarningKind\f
line (\r\r
cause (	"h
\fImportedGame
\x07variant (	\v
fen (	
\x07actions (	
result (	\f
date (	\v
key (	"W
\vStartReview
played (	H\0,
\bimported (\v2.rookery.v1.ImportedGameH\0B\b
source"\r
\vListReviews"L

ReviewList*
\x07reviews (\v2.rookery.v1.ReviewSummary

left_today (\r"u
\rReviewSummary

id (	$
game (\v2.rookery.v1.PlayedGame
\banalysed (\r

expires_ms (\f
date (	"
	GetReview

id (	"Ð
Review*
\x07summary (\v2.rookery.v1.ReviewSummary\v
fen (	'
moves (\v2.rookery.v1.ReviewedMove+
\vevaluations (\v2.rookery.v1.Evaluation
\bcomplete (\b
\baccuracy (
\vkey_moments\x07 (\r"q
\fReviewedMove
ply (\v2.rookery.v1.Ply\v
fen (	(
	judgement (2.rookery.v1.Judgement\f
loss ("(
\bEvaluate
\x07variant (	\v
fen (	"n

Evaluation

centipawns (\f
mate (
\x07chances (
line (\v2.rookery.v1.Ply
engine (	*Å
PgnWarningKind 
PGN_WARNING_KIND_UNSPECIFIED\0!
PGN_WARNING_KIND_SKIPPED_TEXT
PGN_WARNING_KIND_ENCODING
PGN_WARNING_KIND_TAG
PGN_WARNING_KIND_START
PGN_WARNING_KIND_NUMBERS\x1B
PGN_WARNING_KIND_RESULT
PGN_WARNING_KIND_LETTERS\x07
PGN_WARNING_KIND_NULL_MOVE\b 
PGN_WARNING_KIND_ILLEGAL_END	*Å
\bPgnFault
PGN_FAULT_UNSPECIFIED\0
PGN_FAULT_SYNTAX
PGN_FAULT_VARIANT
PGN_FAULT_POSITION
PGN_FAULT_MOVE
PGN_FAULT_TOO_LONG
PGN_FAULT_NO_MOVES
PGN_FAULT_LETTERS\x07*
	Judgement
JUDGEMENT_UNSPECIFIED\0
JUDGEMENT_BEST
JUDGEMENT_GOOD
JUDGEMENT_INACCURACY
JUDGEMENT_MISTAKE
JUDGEMENT_BLUNDERB1Z/example.com/rookery/protos/rookery/v1;rookeryv1bproto3`),[o,t]);var m0=e(y,8);export{b as a,c as b,s as c,m as d,a as e,p as f,i as g,I as h,g as i,o as j,u0 as k,e0 as l,n0 as m,r0 as n,o0 as o,y as p,m0 as q};
