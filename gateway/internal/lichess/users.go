package lichess

import (
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/rookery/gateway/internal/auth"
	"example.com/rookery/gateway/internal/lichess/shape"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// listLimit is how many names or tokens a request may have.
	listLimit = 100
	// parallelLookups are made at once, and count as one request against the client's rate.
	parallelLookups = 8
	botsPage        = 50
	botsLimit       = 512
)

// lookUpAll finds something for each item of a list.
func lookUpAll[T any](r *request, items []string, lookUp func(string) (T, error)) ([]T, error) {
	if len(items) > listLimit {
		return nil, invalid.Errorf("a request may list %d, not %d", listLimit, len(items))
	}
	r.client.Rate.ReserveN(time.Now(), len(items)/parallelLookups)
	found := make([]T, len(items))
	var group errgroup.Group
	group.SetLimit(parallelLookups)
	for i, item := range items {
		group.Go(func() (err error) {
			found[i], err = lookUp(item)
			return err
		})
	}
	return found, group.Wait()
}

// unless drops an error that has a code.
func unless(code pb.Code, err error) error {
	if pb.CodeOf(err) == code {
		return nil
	}
	return err
}

func account(r *request) error {
	page, err := ask[*pb.PlayerPage](r, &pb.FindPlayer{By: &pb.FindPlayer_Player{Player: r.player()}})
	if err != nil {
		return err
	}
	return r.out.json(shape.PageOf(page, r.site()))
}

func user(r *request) error {
	page, err := r.find(r.in.PathValue("name"))
	if err != nil {
		return err
	}
	return r.out.json(shape.PageOf(page, r.site()))
}

func upgrade(r *request) error { return r.do(&pb.BecomeBot{}) }

// nowPlaying lists the most urgent games first.
func nowPlaying(r *request) error {
	most := r.params.number("nb", 9)
	if r.params.err != nil {
		return r.params.err
	}
	me, err := ask[*pb.Me](r, &pb.GetMe{})
	if err != nil {
		return err
	}
	games, err := lookUpAll(r, chessTables(me), func(id string) (*shape.Summary, error) {
		t, summary, err := r.summarize(id)
		if err != nil || shape.Over(t) {
			return nil, unless(pb.Code_CODE_NOT_FOUND, err)
		}
		return &summary, nil
	})
	if err != nil {
		return err
	}
	return r.out.json(shape.PlayingOf(games, most))
}

func testTokens(r *request) error {
	tokens := splitList(string(r.body))
	found, err := lookUpAll(r, tokens, func(token string) (*shape.TokenInfo, error) {
		who, err := auth.IdentifyProgram(token)
		if err == nil {
			err = r.check(who)
		}
		if err != nil {
			return nil, unless(pb.Code_CODE_UNAUTHENTICATED, err)
		}
		return &shape.TokenInfo{UserID: shape.NameOf(who.Grant.Profile).ID, Scopes: strings.Join(who.Grant.Scopes, ",")}, nil
	})
	if err != nil {
		return err
	}
	byToken := map[string]*shape.TokenInfo{}
	for i, token := range tokens {
		byToken[token] = found[i]
	}
	return r.out.json(byToken)
}

// usersStatus leaves out the names that nobody has. Only those who have chosen
// to be shown as online are said to be.
func usersStatus(r *request) error {
	r.client.Session = anonymous // since the lists leave out their caller
	profiles, err := lookUpAll(r, r.params.list("ids"), func(name string) (*pb.Profile, error) {
		page, err := r.find(name)
		return page.GetProfile(), unless(pb.Code_CODE_NOT_FOUND, err)
	})
	if err != nil {
		return err
	}
	profiles = slices.DeleteFunc(profiles, func(p *pb.Profile) bool { return p == nil })
	lists := map[bool][]string{}
	for _, profile := range profiles {
		lists[profile.Bot] = append(lists[profile.Bot], profile.Player)
	}
	online := map[string]bool{}
	for bots, players := range lists {
		list, err := ask[*pb.OnlineList](r, &pb.ListOnline{Bots: bots, Players: players})
		if err != nil {
			return err
		}
		for _, line := range list.Players {
			online[line.Player] = true
		}
	}
	statuses := make([]shape.UserStatus, len(profiles))
	for i, profile := range profiles {
		statuses[i] = shape.UserStatus{LightUser: shape.NameOf(profile), Online: online[profile.Player]}
	}
	return r.out.json(statuses)
}

func botsOnline(r *request) error {
	r.client.Session = anonymous // since the list leaves out its caller
	most := int(min(r.params.number("nb", 100), botsLimit))
	if r.params.err != nil {
		return r.params.err
	}
	var bots []*pb.Profile
	for page := (&pb.ListOnline{Bots: true}); len(bots) < most; {
		page.Limit = uint32(min(most-len(bots), botsPage))
		list, err := ask[*pb.OnlineList](r, page)
		if err != nil {
			return err
		}
		wanted := &pb.GetProfiles{}
		for _, line := range list.Players {
			wanted.Players = append(wanted.Players, line.Player)
		}
		found, err := ask[*pb.Profiles](r, wanted)
		if err != nil {
			return err
		}
		if bots, page.After = append(bots, found.Profiles...), list.Next; list.Next == "" {
			break
		}
	}
	err := r.beginStream(typeNDJSON)
	for _, bot := range bots {
		if err == nil {
			err = r.out.line(shape.UserOf(bot))
		}
	}
	return err
}
