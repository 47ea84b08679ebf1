package host

import (
	"errors"
	"slices"

	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/internal/host/internal/stored"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/grain"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

const (
	// outboxLetters undelivered letters, or outboxBytes of them, stop an actor
	// from taking requests and ringing its alarm. It still takes letters, or two
	// full actors would wait for each other.
	outboxLetters = 1024
	outboxBytes   = 1 << 20
	// letterBytes bounds one letter, which its receiver may have to park or send back.
	letterBytes = 2 << 20
	// mailLetters and mailBytes bound one call's worth of letters.
	mailLetters = 64
	mailBytes   = 256 << 10
)

// outbox holds the letters that their receivers have not yet committed.
type outbox struct {
	letters []*nodev1.Letter
	size    int
	last    uint64
	// posted has the number of the last letter that is on its way to each receiver.
	// One call at a time to each keeps their letters in order.
	posted map[string]uint64
}

func (o *outbox) write(to actor.ID, body *anypb.Any, funds *nodev1.Funds, now actor.Moment) *nodev1.Letter {
	// Numbers follow shard time, so that they keep rising if the actor is erased and made again.
	letter := &nodev1.Letter{To: to.String(), Number: max(o.last+1, uint64(now.Shard)), Body: body, Funds: funds}
	o.add(letter)
	return letter
}

func (o *outbox) add(letter *nodev1.Letter) {
	o.letters = append(o.letters, letter)
	o.size += letterSize(letter)
	o.last = letter.Number
}

func (o *outbox) remove(d *nodev1.Delivered) {
	o.letters = slices.DeleteFunc(o.letters, func(l *nodev1.Letter) bool {
		delivered := l.To == d.To && l.Number <= d.Number
		if delivered {
			o.size -= letterSize(l)
		}
		return delivered
	})
	delete(o.posted, d.To)
}

func (o *outbox) full() bool  { return len(o.letters) >= outboxLetters || o.large() }
func (o *outbox) large() bool { return o.size >= outboxBytes }

func letterSize(l *nodev1.Letter) int {
	return len(l.To) + len(l.Body.GetTypeUrl()) + len(l.Body.GetValue()) + framing
}

// mailing is the letters of one call.
type mailing struct {
	to      actor.ID
	letters []*nodev1.Letter
}

// dispatch returns the next letters for each receiver that has none on their way.
func (o *outbox) dispatch() (mail []mailing) {
	if len(o.letters) == 0 {
		return nil
	}
	var waiting []string
	byReceiver := map[string][]*nodev1.Letter{}
	for _, letter := range o.letters {
		if o.posted[letter.To] != 0 {
			continue
		}
		if byReceiver[letter.To] == nil {
			waiting = append(waiting, letter.To)
		}
		byReceiver[letter.To] = append(byReceiver[letter.To], letter)
	}
	if o.posted == nil {
		o.posted = map[string]uint64{}
	}
	for _, receiver := range waiting {
		to, err := actor.ParseID(receiver)
		must(err)
		letters := bundle(byReceiver[receiver])
		o.posted[receiver] = letters[len(letters)-1].Number
		mail = append(mail, mailing{to, letters})
	}
	return mail
}

// backedUp reports whether anything waits for the letters that are on their way.
func (o *outbox) backedUp() bool {
	return o.full() || slices.ContainsFunc(o.letters, func(l *nodev1.Letter) bool { return l.Number > o.posted[l.To] })
}

func (m mailing) post(env grain.Env, from string) {
	last := m.letters[len(m.letters)-1]
	env.Post(m.to,
		&nodev1.Call{Body: &nodev1.Call_Mail{Mail: &nodev1.Mail{From: from, Letters: m.letters}}},
		&nodev1.Call{Body: &nodev1.Call_Delivered{Delivered: &nodev1.Delivered{To: last.To, Number: last.Number}}})
}

// bundle returns as many of the first letters as fit one call.
func bundle(letters []*nodev1.Letter) []*nodev1.Letter {
	size := 0
	for i, letter := range letters {
		if size += len(letter.Body.Value); i == mailLetters || i > 0 && size > mailBytes {
			return letters[:i]
		}
	}
	return letters
}

// receive takes the letters that the actor has not had before. If the turn
// fills up first it returns nil, and the sender tries again.
func (a *activation) receive(mail *nodev1.Mail, now actor.Moment) *nodev1.Answer {
	from, err := actor.ParseID(mail.From)
	must(err)
	had := a.senders.recall(a.rows(), mail.From).GetFloor()
	last, answer := had, &nodev1.Answer{}
	for _, letter := range mail.Letters {
		if a.draft.full() {
			answer = nil
			break
		}
		if letter.Number > had {
			t := a.begin(now)
			t.From, t.Tokens = from, letter.Funds.GetHeld()
			a.read(t, letter)
			last = letter.Number
		}
	}
	if last > had {
		a.senders.remember(a.rows(), &stored.Sender{Name: mail.From, Floor: last})
	}
	return answer
}

// read decides one letter. One that is refused goes back, and one that cannot
// be handled is parked: none is dropped.
func (a *activation) read(t *step, letter *nodev1.Letter) {
	a.reading = letterID{from: t.From, number: letter.Number}
	err := errors.New("handling it made the actor panic")
	if !a.host.poisoned(a.reading) {
		err = a.take(t, letter)
	}
	a.reading = letterID{}
	if err != nil {
		a.park(t, letter, err)
	}
}

// take has the machine accept a letter or send it back, or says why it can do neither.
func (a *activation) take(t *step, letter *nodev1.Letter) error {
	_, err := a.decide(t, letter.Body)
	if funds := letter.Funds; err == nil && (funds.GetIssued() != 0 || funds.GetSpent() != 0) {
		a.ledger.book(a.draft, totals(funds, +1))
	}
	if why, refused := errors.AsType[*rookeryv1.Error](err); refused && !letter.Body.MessageIs(&nodev1.Bounce{}) {
		if t.Tokens != 0 {
			a.ledger.amend(a.draft)
		}
		t.effects.send(t.From, &nodev1.Bounce{Letter: letter.Body, Error: why}, letter.Funds)
		return nil
	}
	return err
}
