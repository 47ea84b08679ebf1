package host_test

import (
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// deafPurse is a release that has yet to learn its letters.
type deafPurse struct{ *purse }

func (d deafPurse) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	if t.From != (actor.ID{}) {
		return nil, machine.ErrUnknown
	}
	return d.purse.Decide(t, command)
}

var deafPurses = machine.Kind{Name: purses.Name, Event: purses.Event, Open: func(name string, snapshot []byte) (machine.Machine, error) {
	p, err := purses.Open(name, snapshot)
	return deafPurse{p.(*purse)}, err
}}

func listParked(w *hosttest.World, page *adminv1.ListParkedLettersRequest) *adminv1.ListParkedLettersResponse {
	return w.Must("", address.Parking(), page).(*adminv1.ListParkedLettersResponse)
}

func TestParkedLettersAreListedRetriedAndDiscarded(t *testing.T) {
	for _, forgetful := range []bool{false, true} {
		w := hosttest.New(t, deafPurses)
		w.Tolerant, w.Forgetful = true, forgetful
		for _, sentence := range []string{"issue 100", "pay 10 take", "pay 20 refuse", "pay 5 take"} {
			w.Must("p", mine, say(sentence))
		}
		wantBooks(t, w, "issued 100, held 65, in flight 0, parked 35, spent 0")
		first := listParked(w, &adminv1.ListParkedLettersRequest{Limit: 1})
		rest := listParked(w, &adminv1.ListParkedLettersRequest{After: first.Letters[0].Id})
		letters := slices.Concat(first.Letters, rest.Letters)
		if l := letters[0]; first.Parked != 3 || len(letters) != 3 || l.Tokens != 10 || l.Cause != machine.ErrUnknown.Error() ||
			!strings.HasPrefix(l.Id, "purse/yours,purse/mine,") {
			t.Fatalf("got %v and %v", first, rest)
		}
		retry := func(player string, i int, want rookeryv1.Code) {
			t.Helper()
			if _, err := w.Ask(player, yours, &adminv1.RetryParkedLetterRequest{Id: letters[i].Id}); rookeryv1.CodeOf(err) != want {
				t.Fatalf("retrying letter %d: got %v, want %v", i, err, want)
			}
		}
		retry("", 0, rookeryv1.Code_CODE_FORBIDDEN)
		w.Replace(purses)
		retry("not-the-operator", 0, rookeryv1.Code_CODE_INTERNAL)
		wantBooks(t, w, "issued 100, held 65, in flight 0, parked 35, spent 0")

		w.Tolerant = false
		retry("", 0, rookeryv1.Code_CODE_UNSPECIFIED)
		retry("", 0, rookeryv1.Code_CODE_NOT_FOUND)
		retry("", 1, rookeryv1.Code_CODE_UNSPECIFIED)
		wantBooks(t, w, "issued 100, held 95, in flight 0, parked 5, spent 0")
		w.Must("", yours, &adminv1.DiscardParkedLetterRequest{Id: letters[2].Id})
		wantBooks(t, w, "issued 100, held 95, in flight 0, parked 0, spent 5")
		if left := listParked(w, &adminv1.ListParkedLettersRequest{}); left.Parked != 0 || len(left.Letters) != 0 {
			t.Fatalf("still parked: %v", left)
		}
	}
}
