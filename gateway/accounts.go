package gateway

import (
	"regexp"

	"golang.org/x/time/rate"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

var playerForm = regexp.MustCompile(`^[a-z2-7]{16}$`)

func playerActor(id string) cluster.ID { return cluster.ID{Kind: nodev1.PlayerKind, Name: id} }

func checkPlayer(id string) error {
	if !playerForm.MatchString(id) {
		return rookeryv1.Code_CODE_INVALID.Errorf("%.20q is not a player's id", id)
	}
	return nil
}

// routePlayer is route for the calls of guests and accounts.
func (c *call) routePlayer(request proto.Message) (proto.Message, error) {
	switch r := request.(type) {
	case *rookeryv1.SignUp:
		return c.signUp(r)
	case *rookeryv1.Recover:
		return c.recoverAccount(r)
	case *rookeryv1.ReplaceRecoveryCode:
		return c.newCode(func(hash []byte) (proto.Message, error) { return c.askOwn(&nodev1.ReplaceCode{CodeHash: hash}) })
	case *rookeryv1.GetProfiles:
		return c.getProfiles(r.Players)
	case *rookeryv1.GetSavedGame:
		return c.savedGame(r)
	case *rookeryv1.ExportData:
		return c.export(r)
	case *rookeryv1.Report:
		return c.report(r)
	case *rookeryv1.Block:
		if err := checkPlayer(r.Player); err != nil {
			return nil, err
		}
		return c.askOwn(r)
	case *rookeryv1.ListSignIns, *rookeryv1.RevokeSignIn, *rookeryv1.DeleteAccount,
		*rookeryv1.GetMe, *rookeryv1.ChangeSettings, *rookeryv1.SetAvatar, *rookeryv1.ListSavedGames,
		*rookeryv1.ListNotifications, *rookeryv1.ReadNotifications, *rookeryv1.Unblock, *rookeryv1.ListBlocks,
		*rookeryv1.ClaimTokens, *rookeryv1.BuyBoard, *rookeryv1.GetTokenHistory, *rookeryv1.SetSpendingControls:
		return c.askOwn(r)
	}
	return nil, rookeryv1.Code_CODE_MALFORMED.Errorf("this server has no route for %s", proto.MessageName(request).Name())
}

// askOwn gives a command to the caller's own actor.
func (c *call) askOwn(command proto.Message) (proto.Message, error) {
	return c.ask(nodev1.PlayerKind, c.caller.Player, command)
}

// charge takes one from an address's hourly allowance.
func charge(allowance *rate.Limiter, what string) error {
	if allowance.Allow() {
		return nil
	}
	return rookeryv1.Code_CODE_RATE_LIMITED.Errorf("an address may try %d %s an hour", allowance.Burst(), what)
}

func (c *call) signUp(r *rookeryv1.SignUp) (proto.Message, error) {
	if _, err := nodev1.ParseNickname(r.Nickname); err != nil {
		return nil, err
	}
	if err := charge(c.socket.address.signUps, "sign-ups"); err != nil {
		return nil, err
	}
	return c.newCode(func(hash []byte) (proto.Message, error) {
		return c.await(&nodev1.OpenAccount{Nickname: r.Nickname, Device: r.Device, CodeHash: hash})
	})
}

// newCode has the hash of this request's recovery code kept, and returns the code.
func (c *call) newCode(keep func(hash []byte) (proto.Message, error)) (proto.Message, error) {
	keys := c.socket.gateway.node.Keys().Known()
	kept, err := as[*nodev1.KeptCode](keep(deriveCode(keys[0], c.caller).hash()))
	if err != nil {
		return nil, err
	}
	if code, err := keptCode(keys, c.caller, kept); err == nil {
		return code, nil
	}
	// The first try may have been at a node that had a newer key.
	if keys, err = c.socket.gateway.node.Keys().Latest(c.ctx); err != nil {
		return nil, rookeryv1.Code_CODE_UNAVAILABLE.Errorf("%v", err)
	}
	return keptCode(keys, c.caller, kept)
}

func (c *call) recoverAccount(r *rookeryv1.Recover) (proto.Message, error) {
	code, err := parseCode(r.Code)
	if err != nil {
		return nil, err
	}
	if err := charge(c.socket.address.recoveries, "recovery codes"); err != nil {
		return nil, err
	}
	who := &session{player: code.player(), signIn: c.newName()}
	added, err := as[*rookeryv1.SignIn](c.ask(nodev1.PlayerKind, who.player, &nodev1.AddSignIn{CodeHash: code.hash(), Id: who.signIn, Device: r.Device}))
	if err != nil {
		return nil, err
	}
	// An id that was used for another call gets that call's answer, with no check of the code.
	if added.GetId() != who.signIn {
		return nil, rookeryv1.Code_CODE_INVALID.Errorf("this session has used the id %d already", c.caller.Request)
	}
	return &rookeryv1.Recovered{Player: who.player, Token: who.token(c.socket.gateway.node.Keys().Known())}, nil
}

func (c *call) report(r *rookeryv1.Report) (proto.Message, error) {
	if err := checkPlayer(r.Player); err != nil {
		return nil, err
	}
	if err := charge(c.socket.address.reports, "reports"); err != nil {
		return nil, err
	}
	return c.ask(nodev1.ReportsKind, nodev1.Sole, r)
}
