package topology

import (
	"errors"
	"slices"
	"time"

	"example.com/rookery/cluster/internal/directory"
	"example.com/rookery/persistence"
)

// pageLife is how long a page that a removed node served may still be open.
const pageLife = 24 * time.Hour

var (
	errStopping = errors.New("this node is stopping")
	errRemoving = errors.New("this node is being removed")
	errDrained  = errors.New("this node is drained; `rookery drain --undo` puts it back")
)

// Leaving says why this node sends its clients away, or is nil.
func (v *View) Leaving() error {
	switch self := v.Directory().Node(v.ID()); {
	case v.Self().Stopping:
		return errStopping
	case self.GetRemoving():
		return errRemoving
	case self.GetDraining():
		return errDrained
	case Unfit(v.Self()):
		return Diagnosis(v.Self())
	}
	return nil
}

// InService reports whether a node is up and willing to work.
func (v *View) InService(id persistence.NodeID) bool {
	meta := v.Live()[id]
	return meta != nil && !meta.Stopping && !Sick(meta) && !directory.OutOfService(v.Directory().Node(id))
}

// URLs are the addresses of the gateways that clients should use.
func (v *View) URLs() (urls []string) {
	for _, node := range v.Directory().GetNodes() {
		id := persistence.NodeID(node.Id)
		stopping := v.Live()[id].GetStopping() || id == v.ID() && v.Self().Stopping
		if !directory.OutOfService(node) && !node.Replaced && !stopping && !Unfit(v.Live()[id]) && !slices.Contains(urls, node.Url) {
			urls = append(urls, node.Url)
		}
	}
	return urls
}

// OtherURL is a node's URL, if the node is in service and this one has another.
func (v *View) OtherURL(id persistence.NodeID) string {
	d := v.Directory()
	if url := d.Node(id).GetUrl(); v.InService(id) && url != d.Node(v.ID()).GetUrl() {
		return url
	}
	return ""
}

// Sites are the addresses of all the gateways that an open page may have come
// from, or may be sent to.
func (v *View) Sites(now time.Time) (urls []string) {
	d := v.Directory()
	for _, node := range d.GetNodes() {
		urls = append(urls, node.Url)
	}
	for _, removal := range d.GetRemovals() {
		if now.Sub(time.UnixMilli(removal.TimeMs)) < pageLife {
			urls = append(urls, removal.Url)
		}
	}
	slices.Sort(urls)
	return slices.Compact(urls)
}

// ShortOfSpace reports whether this node should start nothing new: its own disk
// is nearly full, or some shard's quorum depends on a disk that is. One such
// disk in three stops only its own node, or it would do more harm than a dead one.
func (v *View) ShortOfSpace() bool {
	if v.Self().ShortOfSpace {
		return true
	}
	d, live := v.Directory(), v.Live()
	for g := range d.Groups() {
		if quorumIsShort(d.Voters(g), live) {
			return true
		}
	}
	return false
}

func quorumIsShort(voters []persistence.NodeID, live Live) bool {
	short, roomy := 0, 0
	for _, id := range voters {
		if meta := live[id]; meta.GetShortOfSpace() {
			short++
		} else if meta != nil {
			roomy++
		}
	}
	return short > 0 && roomy <= len(voters)/2
}
