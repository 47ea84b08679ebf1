package feeds

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/internal/actor"
)

type nowhere struct{}

func (nowhere) Push(string, *peer.Push)          {}
func (nowhere) Reply(*peer.Request, *peer.Reply) {}

func TestAFailureExplainsAnAbsenceForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, id, began := NewPublisher(1, nowhere{}, time.Time{}), actor.ID{Kind: "table", Name: "t"}, time.Now()
		sync := func(step uint64, watching bool, players ...string) {
			sync := &peer.Sync{Feed: 1, Step: step}
			for _, player := range players {
				sync.Changes = append(sync.Changes, &peer.Interest{Kind: id.Kind, Name: id.Name, Player: player, Watching: watching})
			}
			p.Sync(&peer.Request{From: "gateway", Body: &peer.Request_Sync{Sync: sync}})
		}
		sync(1, true, "", "lost", "left")
		time.Sleep(time.Second)
		sync(2, false, "left")
		const s = time.Second
		for _, step := range []struct {
			at       time.Duration
			player   string
			presence actor.Presence
			silence  time.Duration
		}{
			{5 * s, "lost", actor.CutOff, 4 * s},
			{5 * s, "unheard", actor.CutOff, 5 * s},
			{25 * s, "lost", actor.Absent, 24 * s},
			{25 * s, "unheard", actor.Absent, 25 * s},
			{25 * s, "left", actor.Absent, 0},
			{36 * s, "lost", actor.Absent, 0},
			{36 * s, "unheard", actor.Absent, 0},
		} {
			for time.Since(began) < step.at {
				time.Sleep(s)
				p.Expire()
			}
			if presence, silence := p.Presence(id, step.player), p.Silence(id, step.player); presence != step.presence || silence != step.silence {
				t.Errorf("%+v: the presence is %v, and the silence %v", step, presence, silence)
			}
		}
	})
}

func TestANodeThatClosesItsConnectionsStrandsNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, id := NewPublisher(1, nowhere{}, time.Now()), actor.ID{Kind: "table", Name: "t"}
		watch := &peer.Sync{Feed: 1, Step: 1, Changes: []*peer.Interest{{Kind: id.Kind, Name: id.Name, Player: "lost", Watching: true}}}
		p.Sync(&peer.Request{From: "gateway", Body: &peer.Request_Sync{Sync: watch}})
		p.CloseFeeds("gateway")
		time.Sleep(cutOffTime + time.Second)
		p.Expire()
		for _, player := range []string{"lost", "unheard"} {
			if silence := p.Silence(id, player); silence != 0 {
				t.Errorf("the silence of %s is %v", player, silence)
			}
		}
	})
}
