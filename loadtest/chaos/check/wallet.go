package check

import (
	"fmt"
	"time"
)

// The published figures are stated here a second time, so that the server's
// do not check themselves.
const welcomeTokens, claimTokens = 500, 200

// Boards are those that a wallet's owner tries to buy.
var Boards = [...]struct {
	Name  string
	Price int64
}{{"club", 300}, {"park", 600}, {"london", 1000}, {"rome", 2000}, {"las-vegas", 5000}}

// Deed is what a request does to a wallet.
type Deed string

// The deeds.
const (
	Read     Deed = "read"
	Claim    Deed = "claim"
	Purchase Deed = "purchase"
	BuyBoard Deed = "buy board"
)

// Balance is the two kinds of token in a wallet.
type Balance struct{ Earned, Bought int64 }

// WalletOp is one request to a new account's wallet.
type WalletOp struct {
	Call
	Deed Deed
	// Amount is the tokens of a Purchase, or an index of Boards.
	Amount int64 `json:",omitempty"`
	// Left is the balance in the answer to a request that was Done.
	Left Balance
}

func (op WalletOp) String() string {
	return fmt.Sprintf("%s %d: %v, leaving %v", op.Deed, op.Amount, op.Outcome, op.Left)
}

type wallet struct {
	Balance
	claimed bool
	boards  [len(Boards)]bool
}

// after returns the wallet that a request leaves, unless the rules refuse it.
func (w wallet) after(op WalletOp) (_ wallet, allowed bool) {
	switch op.Deed {
	case Claim:
		allowed, w.claimed = !w.claimed, true
		w.Earned += claimTokens
	case BuyBoard:
		price := Boards[op.Amount].Price
		bought := min(price, w.Bought)
		w.Earned, w.Bought = w.Earned-(price-bought), w.Bought-bought
		allowed, w.boards[op.Amount] = !w.boards[op.Amount] && w.Earned >= 0, true
	default:
		allowed = true
		w.Bought += op.Amount
	}
	return w, allowed
}

func (w wallet) step(op WalletOp) (bool, wallet) {
	next, allowed := w.after(op)
	if !allowed {
		return op.Outcome != Done, w
	}
	return op.Outcome == Unknown || op.Outcome == Done && op.Left == next.Balance, next
}

// Wallet checks that a wallet's history is linearizable.
func Wallet(name string, history []WalletOp, limit time.Duration) []Violation {
	return linearize(Wallets, name, wallet{Balance: Balance{Earned: welcomeTokens}}, wallet.step, history, limit)
}
