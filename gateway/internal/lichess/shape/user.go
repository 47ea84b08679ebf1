package shape

import (
	"net/url"
	"strings"

	"example.com/rookery/internal/policy"
	pb "example.com/rookery/protos/rookery/v1"
)

// LightUser is a player's name.
type LightUser struct {
	// ID is the nickname in lower case, or with none the player's own id.
	ID    string `json:"id"`
	Name  string `json:"name"`
	Title string `json:"title,omitempty"`
}

// NameOf names a player.
func NameOf(p *pb.Profile) LightUser {
	user := LightUser{ID: p.Player, Name: policy.ExportedName(p)}
	if p.Nickname != "" {
		user.ID = strings.ToLower(p.Nickname)
	}
	if p.Bot {
		user.Title = "BOT"
	}
	return user
}

// Player is one side of a game or a challenge.
type Player struct {
	LightUser
	Rating      int32 `json:"rating,omitempty"`
	Provisional bool  `json:"provisional,omitempty"`
	AILevel     int   `json:"aiLevel,omitempty"`
}

// PlayerOf describes a person or a bot.
func PlayerOf(p *pb.Profile, rating *pb.Rating) Player {
	return Player{LightUser: NameOf(p), Rating: rating.GetValue(), Provisional: rating.GetProvisional()}
}

// ComputerAt describes the computer in a seat.
func ComputerAt(seat *pb.Seat) Player {
	return Player{LightUser: LightUser{Name: seat.Engine}, AILevel: aiLevel(seat.Computer)}
}

// UserStatus is a line of /api/users/status.
type UserStatus struct {
	LightUser
	Online bool `json:"online,omitempty"`
}

// User is an account.
type User struct {
	ID           string `json:"id"`
	Username     string `json:"username"`
	Title        string `json:"title,omitempty"`
	TOSViolation bool   `json:"tosViolation,omitempty"`
}

// UserOf describes an account.
func UserOf(p *pb.Profile) User {
	name := NameOf(p)
	return User{ID: name.ID, Username: name.Name, Title: name.Title, TOSViolation: p.Closed}
}

// UserExtended is an account with its record.
type UserExtended struct {
	User
	URL       string          `json:"url"`
	CreatedAt int64           `json:"createdAt"`
	Perfs     map[string]Perf `json:"perfs"`
	Count     Count           `json:"count"`
}

// Perf is one rating.
type Perf struct {
	Games       uint32 `json:"games"`
	Rating      int32  `json:"rating"`
	Deviation   uint32 `json:"rd"`
	Provisional bool   `json:"prov,omitempty"`
	// Progress is required, and not kept here.
	Progress int `json:"prog"`
}

// Count counts an account's public games.
type Count struct {
	All   uint32 `json:"all"`
	Rated uint32 `json:"rated"`
	Win   uint32 `json:"win"`
	Draw  uint32 `json:"draw"`
	Loss  uint32 `json:"loss"`
	// These are required, and not counted here.
	Playing  int `json:"playing"`
	Bookmark int `json:"bookmark"`
	Import   int `json:"import"`
	Me       int `json:"me"`
}

// PageOf describes an account, whose page is on a site.
func PageOf(page *pb.PlayerPage, site string) UserExtended {
	games := page.PublicGames
	user := UserExtended{
		User: UserOf(page.Profile), URL: site + "/player/" + url.PathEscape(page.Profile.Nickname), CreatedAt: page.CreatedMs, Perfs: map[string]Perf{},
		Count: Count{All: games.GetGames(), Rated: games.GetRated(), Win: games.GetWins(), Draw: games.GetDraws(), Loss: games.GetLosses()},
	}
	for _, r := range page.Ratings.GetSpeeds() {
		user.Perfs[speedKey(r.Speed)] = Perf{Games: r.Games, Rating: r.Value, Deviation: r.Deviation, Provisional: r.Provisional}
	}
	return user
}

// TokenInfo is what /api/token/test says of a token that stands.
type TokenInfo struct {
	UserID string `json:"userId"`
	Scopes string `json:"scopes"`
	// Expires is always null.
	Expires *int64 `json:"expires"`
}
