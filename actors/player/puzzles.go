package player

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// puzzlesKept is how many tried puzzles are remembered. An older one counts as new.
const puzzlesKept = 10_000

// A tried puzzle has a row by its id, and one by its number, to find the oldest.
const puzzleRows, puzzleOrderRows = "z/", "y/"

func (p *player) puzzleProgress() *pb.PuzzleProgress { return cmp.Or(p.Puzzles, &pb.PuzzleProgress{}) }

// firstUntried cuts a hand down to that puzzle, or to none.
func firstUntried(t *machine.Turn, ids []string) *nodev1.PuzzleHand {
	at := slices.IndexFunc(ids, func(id string) bool { return !t.Get(puzzleRows+id, &pb.TriedPuzzle{}) })
	if at < 0 {
		return &nodev1.PuzzleHand{}
	}
	return &nodev1.PuzzleHand{Ids: ids[at : at+1]}
}

// notePuzzle counts a puzzle when it is first tried, and again if it is solved after a slip. One that
// was solved or shown is settled.
func (p *player) notePuzzle(t *machine.Turn, note *nodev1.NotePuzzle) *pb.PuzzleProgress {
	const wrong, solved = pb.PuzzleVerdict_PUZZLE_VERDICT_WRONG, pb.PuzzleVerdict_PUZZLE_VERDICT_SOLVED
	now, before := note.Tried, &pb.TriedPuzzle{}
	first := !t.Get(puzzleRows+now.Id, before)
	if !first && (before.Verdict != wrong || now.Verdict == wrong) {
		return p.puzzleProgress()
	}
	next := proto.CloneOf(p.puzzleProgress())
	if first {
		next.Tried++
		if next.Streak++; now.Verdict == solved {
			next.Clean, next.BestStreak = next.Clean+1, max(next.BestStreak, next.Streak)
		} else {
			next.Streak = 0
		}
		number := uint64(next.Tried)
		if oldest := new(pb.TriedPuzzle); number > puzzlesKept && t.Get(row(puzzleOrderRows, number-puzzlesKept), oldest) {
			t.Delete(puzzleRows + oldest.Id)
		}
		putNewest(t, puzzleOrderRows, number, puzzlesKept, &pb.TriedPuzzle{Id: now.Id})
	}
	if now.Verdict == solved {
		next.Solved++
		next.ByDifficulty, next.ByTheme = countUp(next.ByDifficulty, note.Difficulty), countUp(next.ByTheme, note.Themes...)
	}
	t.Put(puzzleRows+now.Id, now)
	t.Emit(next)
	t.Repeatable()
	return next
}

func countUp(counts map[string]uint32, keys ...string) map[string]uint32 {
	if counts == nil {
		counts = map[string]uint32{}
	}
	for _, key := range keys {
		counts[key]++
	}
	return counts
}
