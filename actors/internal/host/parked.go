package host

import (
	"cmp"
	"fmt"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"example.com/rookery/actors/internal/host/internal/stored"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// A letter that cannot be handled stays with its receiver, tokens and all, until
// an operator has it tried again or discards it. One index lists them all.

// causeKept bounds what the index keeps of an error.
const causeKept = 500

var parkingID = address.Parking()

func parkedRow(from string, number uint64) string {
	return fmt.Sprintf("%s%s/%020d", parkedRows, from, number)
}

func (a *activation) park(t *step, letter *nodev1.Letter, cause error) {
	parked := &stored.Parked{From: t.From.String(), Letter: letter, Cause: cause.Error()}
	a.draft.put(parkedRow(parked.From, letter.Number), encode(parked))
	account := a.ledger.amend(a.draft)
	account.ParkedLetters++
	account.Parked += t.Tokens
	a.draft.parked = append(a.draft.parked, parked)
	if t.Self() != parkingID {
		t.Send(parkingID, &adminv1.ParkedLetter{
			Id:   address.LetterID{To: a.stream.name, From: parked.From, Number: letter.Number}.String(),
			Type: string(letter.Body.MessageName()), Tokens: t.Tokens, Cause: fmt.Sprintf("%.*s", causeKept, parked.Cause), TimeMs: t.Now.Wall.UnixMilli(),
		})
	}
}

// unpark answers an operator's command about a parked letter. For any other it returns nil.
func (a *activation) unpark(t *step, command *anypb.Any) *nodev1.Answer {
	if t.Caller != nil {
		return nil
	}
	var retry adminv1.RetryParkedLetterRequest
	var discard adminv1.DiscardParkedLetterRequest
	if !unpacks(command, &retry) && !unpacks(command, &discard) {
		return nil
	}
	id, err := address.ParseLetterID(cmp.Or(retry.Id, discard.Id))
	key, parked := parkedRow(id.From, id.Number), &stored.Parked{}
	if err != nil || !a.rows().get(key, parked) {
		return refusal(rookeryv1.Code_CODE_NOT_FOUND.Errorf("%s has no such letter parked; it may have been dealt with", a.stream.name))
	}
	t.Tokens = parked.Letter.Funds.GetHeld()
	var reply proto.Message = &adminv1.RetryParkedLetterResponse{}
	if discard.Id != "" {
		lost := totals(parked.Letter.Funds, +1)
		lost.Spent += t.Tokens
		a.ledger.book(a.draft, lost)
		reply = &adminv1.DiscardParkedLetterResponse{Tokens: t.Tokens}
	} else {
		t.From, err = actor.ParseID(parked.From)
		must(err)
		if err := a.take(t, parked.Letter); err != nil {
			return refusal(rookeryv1.Code_CODE_FORBIDDEN.Errorf("the letter stays parked: %v", err))
		}
	}
	a.draft.put(key, nil)
	account := a.ledger.amend(a.draft)
	account.ParkedLetters--
	account.Parked -= t.Tokens
	t.Send(parkingID, &stored.Unparked{Id: id.String()})
	return &nodev1.Answer{Result: pack(reply)}
}

func unpacks(packed *anypb.Any, into proto.Message) bool {
	return packed.MessageIs(into) && packed.UnmarshalTo(into) == nil
}

// parking is the index. It has no state but rows: one for each letter, and their count.
var parking = machine.Kind{Name: parkingID.Kind, Open: func(string, []byte) (machine.Machine, error) { return parkingIndex{}, nil }}

const (
	letterRows = "l"
	countRow   = "n"

	usualPage, pageLimit = 100, 500
)

type parkingIndex struct{}

func (parkingIndex) Apply(proto.Message, actor.Moment) proto.Message { return nil }
func (parkingIndex) Snapshot() proto.Message                         { return &emptypb.Empty{} }

func (parkingIndex) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	var count wrapperspb.UInt64Value
	t.Get(countRow, &count)
	switch c := command.(type) {
	case *adminv1.ParkedLetter:
		t.Put(letterRows+c.Id, c)
		t.Put(countRow, wrapperspb.UInt64(count.Value+1))
	case *stored.Unparked:
		if t.Get(letterRows+c.Id, &adminv1.ParkedLetter{}) {
			t.Delete(letterRows + c.Id)
			t.Put(countRow, wrapperspb.UInt64(count.Value-1))
		}
	case *adminv1.ListParkedLettersRequest:
		page := &adminv1.ListParkedLettersResponse{Parked: count.Value}
		for _, letter := range machine.Scan[adminv1.ParkedLetter](t, machine.Span{Prefix: letterRows, After: letterRows + c.After}) {
			if page.Letters = append(page.Letters, letter); len(page.Letters) == int(min(cmp.Or(c.Limit, usualPage), pageLimit)) {
				break
			}
		}
		return page, nil
	default:
		return nil, machine.ErrUnknown
	}
	return nil, nil
}
