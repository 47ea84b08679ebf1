package witness

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/chaos/check"
	"example.com/rookery/loadtest/internal/testbed"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	walletSessions = 3
	// walletOps is about as many as it takes to buy every board.
	walletOps       = 100
	largestPurchase = 500
)

// wallet is the record of one account's tokens.
type wallet struct {
	Name    string
	History []check.WalletOp

	player, token string
	mu            sync.Mutex
}

func (s *Scenario) playWallet(ctx context.Context, random *rand.Rand, until time.Time) error {
	sessions, err := s.gather(ctx, random, walletSessions, 1)
	if err != nil {
		return err
	}
	defer dismiss(sessions)
	owner := sessions[0]
	if err := loadtest.SignUp(ctx, owner.Client); err != nil {
		return err
	}
	w := &wallet{Name: "player/" + owner.Player(), player: owner.Player(), token: owner.Token()}
	s.mu.Lock()
	s.wallets = append(s.wallets, w)
	s.mu.Unlock()
	race(ctx, sessions, until, func(c *session) bool { return w.note(w.turn(ctx, c)) < walletOps })
	return nil
}

func (w *wallet) turn(ctx context.Context, c *session) check.WalletOp {
	switch roll := c.random.IntN(20); {
	case roll < 1:
		return w.ask(ctx, c, check.WalletOp{Deed: check.Claim}, &pb.ClaimTokens{})
	case roll < 6:
		board := c.random.IntN(len(check.Boards))
		return w.ask(ctx, c, check.WalletOp{Deed: check.BuyBoard, Amount: int64(board)}, &pb.BuyBoard{Board: check.Boards[board].Name})
	case roll < 12:
		return w.purchase(ctx, c)
	}
	return w.read(ctx, c, c.scenario.patience())
}

func (w *wallet) ask(ctx context.Context, c *session, op check.WalletOp, request proto.Message) check.WalletOp {
	var reply pb.Wallet
	c.mayLoseReply()
	op.Call = c.write(ctx, func(ctx context.Context) error { return c.Call(ctx, request, &reply) })
	op.Left = check.Balance{Earned: reply.Earned, Bought: reply.Bought}
	return op
}

// purchase comes from the operator, by any node that is running. No error of
// the admin API says that nothing changed.
func (w *wallet) purchase(ctx context.Context, c *session) check.WalletOp {
	nodes := c.scenario.Cluster.Nodes()
	node := nodes[c.random.IntN(len(nodes))]
	if !node.Running() {
		return w.read(ctx, c, c.scenario.patience())
	}
	op := check.WalletOp{Deed: check.Purchase, Amount: 1 + c.random.Int64N(largestPurchase)}
	op.Call = c.write(ctx, func(ctx context.Context) error {
		reply, err := testbed.API(testbed.HTTP(c.scenario.Cluster), node).CreditPurchase(ctx, &adminv1.CreditPurchaseRequest{Player: w.player, Tokens: op.Amount, Reference: fmt.Sprint(c.random.Uint64())})
		op.Left = check.Balance{Earned: reply.GetChange().GetEarnedAfter(), Bought: reply.GetChange().GetBoughtAfter()}
		return err
	})
	return op
}

func (w *wallet) read(ctx context.Context, c *session, limit time.Duration) check.WalletOp {
	var me pb.Me
	call := c.scenario.timed(ctx, c.number, limit, func(ctx context.Context) error { return c.Call(ctx, &pb.GetMe{}, &me) })
	return check.WalletOp{Call: call, Deed: check.Read, Left: check.Balance{Earned: me.Wallet.GetEarned(), Bought: me.Wallet.GetBought()}}
}

// note adds to the history, and returns its length. A read with no answer says nothing.
func (w *wallet) note(op check.WalletOp) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	if op.Deed != check.Read || op.Outcome != check.Unknown {
		w.History = append(w.History, op)
	}
	return len(w.History)
}

func (w *wallet) readAgain(ctx context.Context, s *Scenario) error {
	c, err := s.dial(ctx, s.run.Random(0), walletSessions, len(w.History), w.token)
	if err != nil {
		return err
	}
	defer c.Close()
	op := w.read(ctx, c, loadtest.Patience)
	if w.note(op); op.Outcome == check.Unknown {
		return check.Progress.Violation("%s cannot be read", w.Name)
	}
	return nil
}
