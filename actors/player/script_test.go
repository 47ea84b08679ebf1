package player_test

import (
	"fmt"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/names"
	"example.com/rookery/actors/player"
	"example.com/rookery/actors/revocations"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const day = 24 * time.Hour

// club is a world of players, in which every commit is audited.
type club struct {
	*hosttest.World
	t *testing.T
}

func newClub(t *testing.T, config player.Config) *club {
	w := hosttest.New(t, player.Kind(config), names.Kind(), revocations.Kind(),
		booths("booth"), booths(address.RatingKind), booths(address.SeekerKind), booths(address.ReviewKind),
		booths(address.ReportsKind), booths(address.TableKind))
	w.AfterCommit = func() { w.Audit() }
	return &club{w, t}
}

// script runs a test as it is, and again with actors that forget and messages that come twice.
func script(t *testing.T, run func(c *club)) {
	t.Parallel()
	for _, forgetful := range []bool{false, true} {
		t.Run(fmt.Sprint("forgetful=", forgetful), func(t *testing.T) {
			c := newClub(t, player.Config{})
			c.Forgetful = forgetful
			run(c)
		})
	}
}

// crashEverywhere also runs it with the leader dying in each commit, before and after it lands.
func crashEverywhere(t *testing.T, run func(c *club)) {
	crashEverywhereAfter(t, (*club).backfill, run)
}

// backfill gets the start of the index of lookalikes, and its many commits, out of a test's way.
func (c *club) backfill() {
	audit := c.AfterCommit
	c.AfterCommit = nil
	c.Send(at("setup"), address.Lookalikes(), &mail.HoldSkeletons{})
	c.AfterCommit = audit
}

func crashEverywhereAfter(t *testing.T, setup, run func(c *club)) {
	script(t, func(c *club) { setup(c); run(c) })
	calm := newClub(t, player.Config{})
	setup(calm)
	before := calm.Commits()
	run(calm)
	for n := 1; n <= calm.Commits()-before; n++ {
		for _, landing := range []bool{false, true} {
			t.Run(fmt.Sprintf("commit %d/landing=%v", n, landing), func(t *testing.T) {
				c := newClub(t, player.Config{})
				setup(c)
				c.CrashAt(n, landing)
				run(c)
			})
		}
	}
}

func id(name string) actor.ID { return address.Player(name) }

func (c *club) equal(what string, got, want any) {
	c.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		c.t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func (c *club) do(who string, command proto.Message) proto.Message {
	c.t.Helper()
	return c.Must(who, id(who), command)
}

func (c *club) refuse(who string, command proto.Message, want pb.Code) {
	c.t.Helper()
	_, err := c.Ask(who, id(who), command)
	c.equal(fmt.Sprintf("%T{%[1]v}", command), pb.CodeOf(err), want)
}

func (c *club) operate(who string, command proto.Message) pb.Code {
	c.t.Helper()
	_, err := c.Ask("", id(who), command)
	return pb.CodeOf(err)
}

func (c *club) buy(who string, tokens int64, reference string) pb.Code {
	c.t.Helper()
	return c.operate(who, &adminv1.CreditPurchaseRequest{Tokens: tokens, Reference: reference})
}

// await does what a gateway does with a request that is settled by letters.
func (c *club) await(who string, command proto.Message) (proto.Message, error) {
	c.t.Helper()
	pending, err := c.Ask(who, id(who), command)
	if err != nil {
		return nil, err
	}
	return c.AskAs(&nodev1.Caller{Player: who}, id(who), &nodev1.Await{Number: pending.(*nodev1.Pending).Number})
}

const ok = pb.Code_CODE_UNSPECIFIED

func (c *club) signUp(who, nickname string) pb.Code {
	c.t.Helper()
	_, err := c.await(who, &nodev1.OpenAccount{Nickname: nickname, Device: "phone", CodeHash: []byte(who)})
	return pb.CodeOf(err)
}

func (c *club) account(who string) {
	c.t.Helper()
	c.equal("signing up", c.signUp(who, "The-"+who), ok)
}

func (c *club) me(who string) *pb.Me {
	c.t.Helper()
	return c.do(who, &pb.GetMe{}).(*pb.Me)
}

func (c *club) standing(who string) *nodev1.Standing {
	return c.Must("", id(who), &nodev1.GetStanding{}).(*nodev1.Standing)
}

func (c *club) has(who string, earned, bought int64) {
	c.t.Helper()
	w := c.me(who).Wallet
	c.equal(who+"'s earned and bought", []int64{w.GetEarned(), w.GetBought()}, []int64{earned, bought})
}

func at(name string) actor.ID { return actor.ID{Kind: "booth", Name: name} }

func (c *club) enter(who, booth string, price *nodev1.Price) pb.Code {
	c.t.Helper()
	result, err := c.await(who, &nodev1.Pay{Target: at(booth).String(), Price: price})
	if err == nil {
		c.equal("the result", result.(*pb.Seated).Table, booth)
	}
	return pb.CodeOf(err)
}

// heard lists the letters that a stand-in has had.
func (c *club) heard(kind, name string) string {
	return c.Must("", actor.ID{Kind: kind, Name: name}, &pb.Ping{}).(*wrapperspb.StringValue).Value
}

// booths stands in for the kinds that players write to. The one named "full"
// refuses entries; the others keep the tokens until a Credit is asked of them.
func booths(kind string) machine.Kind {
	return machine.Kind{Name: kind, Event: &pb.Reply{}, Open: func(_ string, snapshot []byte) (machine.Machine, error) {
		b := &booth{}
		return b, proto.Unmarshal(snapshot, &b.held)
	}}
}

// booth borrows a Wallet for its state and its event.
type booth struct{ held pb.Wallet }

func (b *booth) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	heard := new(wrapperspb.StringValue)
	t.Get("heard", heard)
	switch c := command.(type) {
	case *pb.Ping:
		return heard, nil
	case *mail.Entry:
		if t.Self().Name == "full" {
			return nil, pb.Code_CODE_FULL.Errorf("no room")
		}
		t.Emit(&pb.Wallet{Earned: b.held.Earned + t.Tokens})
		result, _ := anypb.New(&pb.Seated{Table: t.Self().Name})
		t.Send(t.From, &mail.Entered{Number: c.Number, Result: result})
	case *mail.Credit:
		t.Emit(&pb.Wallet{Earned: b.held.Earned - c.Earned - c.Bought})
		t.Pay(id(t.Player()), c.Earned+c.Bought, c)
	default:
		t.Put("heard", wrapperspb.String(heard.Value+string(proto.MessageName(c).Name())+";"))
	}
	return nil, nil
}

func (b *booth) Apply(event proto.Message, _ machine.Moment) proto.Message {
	b.held.Earned = event.(*pb.Wallet).Earned
	return nil
}

func (b *booth) Snapshot() proto.Message   { return &b.held }
func (b *booth) Holds() int64              { return b.held.Earned }
func (b *booth) Audit(*machine.Turn) error { return nil }
