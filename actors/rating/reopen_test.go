package rating_test

import (
	"testing"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/mail"
)

func TestReopeningRefundsNothingTwice(t *testing.T) {
	script(t, func(l *league) {
		lose := func() int32 {
			l.play("sam", blitz, 1, "ann", 1500)
			return l.play("ann", blitz, 0, "sam", 1500)
		}
		expect := func(when string, want int32, ranked int, news proto.Message) {
			t.Helper()
			l.Send(owner("sam"), card("sam"), news)
			l.equal(when, []any{l.rating("ann", blitz).Value, len(l.board())}, []any{want, ranked})
		}
		l.establish("sam")
		lose()
		expect("closed for cheating", 1500, 0, &mail.AccountClosed{})
		expect("reopened", 1500, 1, &mail.AccountReopened{})
		expect("closed again, with no game between", 1500, 0, &mail.AccountClosed{})
		expect("reopened again", 1500, 1, &mail.AccountReopened{})
		lost := lose()
		l.equal("a later loss costs", lost < 0, true)
		expect("closed for abuse", 1500+lost, 0, &mail.AccountClosed{NoRefunds: true})
		expect("and then for cheating", 1500, 0, &mail.AccountClosed{})
		l.equal("Ann's notices", len(l.refunds("ann")), 2)
		l.addsUp("ann")
	})
}
