package routes

import (
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/auth"
	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/nickname"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func checkPlayer(id string) error {
	if !address.IsName(id) {
		return pb.Code_CODE_INVALID.Errorf("%.20q is not a player's id", id)
	}
	return nil
}

func signUp(c *call, r *pb.SignUp) (*pb.RecoveryCode, error) {
	if _, err := nickname.Parse(r.Nickname); err != nil {
		return nil, err
	}
	return c.Auth.IssueCode(c.ctx, c.caller, func(hash []byte) (proto.Message, error) {
		return c.await(&nodev1.OpenAccount{Nickname: r.Nickname, Device: r.Device, CodeHash: hash})
	})
}

func replaceRecoveryCode(c *call, _ *pb.ReplaceRecoveryCode) (*pb.RecoveryCode, error) {
	return c.Auth.IssueCode(c.ctx, c.caller, func(hash []byte) (proto.Message, error) {
		return c.ask(address.Player(c.player()), &nodev1.ReplaceCode{CodeHash: hash})
	})
}

func recoverAccount(c *call, r *pb.Recover) (proto.Message, error) {
	code, err := auth.ParseRecoveryCode(r.Code)
	if err != nil {
		return nil, err
	}
	player, signIn := code.Player(), c.newName()
	added, err := rpc.As[*pb.SignIn](c.ask(address.Player(player), &nodev1.AddSignIn{CodeHash: code.Hash(), Id: signIn, Device: r.Device}))
	if err != nil {
		return nil, err
	}
	// An id that was used for another call gets that call's answer, with no check of the code.
	if added.GetId() != signIn {
		return nil, pb.Code_CODE_INVALID.Errorf("this session has used the id %d already", c.caller.Request)
	}
	return &pb.Recovered{Player: player, Token: c.Auth.Token(player, signIn)}, nil
}

func report(c *call, r *pb.Report) (proto.Message, error) {
	if err := checkPlayer(r.Player); err != nil {
		return nil, err
	}
	return c.ask(address.Reports(), r)
}
