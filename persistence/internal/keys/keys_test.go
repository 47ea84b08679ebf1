package keys

import (
	"testing"

	"example.com/rookery/internal/actor"
	"example.com/rookery/persistence/internal/topology"
)

func FuzzActor(f *testing.F) {
	f.Add("table/one")
	f.Add("cluster/directory")
	f.Add("a/b/\x00c")
	f.Fuzz(func(t *testing.T, text string) {
		a, err := actor.ParseID(text)
		if err != nil {
			return
		}
		key := Of(a).Row([]byte(text))
		if a.String() != text || ActorOf(key) != a || ActorOfWake(Wake(1, 1, text)) != a {
			t.Fatalf("%q reads as %+v, which its keys do not give back", text, a)
		}
		if !Actors(topology.GroupOf(a, 2), 2).Contains(key) {
			t.Fatalf("%q is stored outside its group", text)
		}
	})
}
