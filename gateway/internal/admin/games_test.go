package admin

import "testing"

func TestATableIsFoundInWhateverIsPasted(t *testing.T) {
	const id = "k3v6qzj2m4xw7abc"
	for pasted, want := range map[string]string{
		id: id, "table/" + id: id, " <https://chess.example/table/" + id + ">\n": id, "chess.example/review/" + id + "?ply=3#x": id,
		"https://grandmasterchess.example/games/" + id + ".pgn": id, "https://grandmasterchess/watch": "", id + "d": "", "Ann": "",
	} {
		if got := tableOf(pasted); got != want {
			t.Errorf("%q gives %q, want %q", pasted, got, want)
		}
	}
}
