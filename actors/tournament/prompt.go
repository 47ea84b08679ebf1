package tournament

import (
	"cmp"

	"example.com/rookery/actors/internal/engagement"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	pb "example.com/rookery/protos/rookery/v1"
)

// Entrants and the host find the event in their own streams.

// promptLife outlasts any event, which withdraws its prompts itself.
const promptLife = longestNotice + 7*day

func (ev *event) prompt() *pb.TournamentPrompt {
	return &pb.TournamentPrompt{Tournament: ev.name, Terms: ev.terms(), StartsMs: cmp.Or(ev.StartedMs, ev.Charter.StartsMs), Queue: ev.Charter.Queue}
}

func (ev *event) showPrompt(t *machine.Turn, player string) {
	t.Send(playerID(player), &mail.ShowPrompt{Prompt: &pb.Prompt{
		Key: t.Self().String(), ExpiresMs: t.Now.Wall.Add(promptLife).UnixMilli(), Tournament: ev.prompt(),
	}})
}

// engageHost tells the member who made the event, if one did, how it stands.
func (ev *event) engageHost(t *machine.Turn) {
	switch host := ev.Charter.Host; {
	case host == "":
	case ev.over():
		engagement.Set(t, host, nil)
	default:
		engagement.Set(t, host, &pb.Engagement{ExpiresMs: t.Now.Wall.Add(promptLife).UnixMilli(), Kind: &pb.Engagement_Hosted{Hosted: ev.prompt()}})
	}
}
