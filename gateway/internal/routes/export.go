package routes

import (
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// ratingCursor is a place in ratingHistories, and a place in that history.
	ratingCursor = "r/%d/%d"
	// ratingReads bounds the pages of rating history in one page of an export.
	ratingReads = 12
	// reviewCursor is followed by the id of the last review exported.
	reviewCursor = "v/"
)

var ratingHistories = []*pb.GetRatingHistory{
	{Practice: true}, {Speed: pb.Speed_SPEED_BULLET}, {Speed: pb.Speed_SPEED_BLITZ}, {Speed: pb.Speed_SPEED_RAPID},
	{Speed: pb.Speed_SPEED_CLASSICAL}, {Speed: pb.Speed_SPEED_CORRESPONDENCE}, {Turbo: true},
}

// exportData pages through what the player's actor has, then their ratings'
// history, and then their reviews.
func exportData(c *call, r *pb.ExportData) (proto.Message, error) {
	var which uint
	var before uint64
	if _, err := fmt.Sscanf(r.After, ratingCursor, &which, &before); err == nil {
		page := &pb.DataExport{}
		return page, exportRatings(c, page, which, before)
	}
	if last, ok := strings.CutPrefix(r.After, reviewCursor); ok {
		page := &pb.DataExport{}
		return page, exportReview(c, page, last)
	}
	page, err := rpc.As[*pb.DataExport](c.query(address.Player(c.player()), r))
	if err != nil {
		return nil, err
	}
	if r.After == "" {
		if page.Ratings, err = c.ratingsOf(c.player()); err != nil {
			return nil, err
		}
	}
	var texts []*string
	for _, game := range page.Games {
		texts = append(texts, &game.Pgn)
	}
	if err := fillNames(c, texts...); err != nil || page.Next != "" {
		return page, err
	}
	return page, exportRatings(c, page, 0, 0)
}

func exportRatings(c *call, page *pb.DataExport, which uint, before uint64) error {
	for reads := 0; which < uint(len(ratingHistories)); reads++ {
		if reads == ratingReads {
			page.Next = fmt.Sprintf(ratingCursor, which, before)
			return nil
		}
		ask := proto.CloneOf(ratingHistories[which])
		ask.Before, ask.Limit = before, 100
		history, err := rpc.As[*pb.RatingHistory](c.query(address.Rating(c.player()), ask))
		// A node of cluster version 1 cannot read the TSR's history, and asks for a speed.
		if err != nil && (!ask.Turbo || pb.CodeOf(err) != pb.Code_CODE_INVALID) {
			return err
		}
		if len(history.GetChanges()) > 0 {
			page.RatingHistory = append(page.RatingHistory, &pb.ExportedRating{Speed: ask.Speed, Turbo: ask.Turbo, Changes: history.Changes})
		}
		if before = history.GetNext(); before == 0 {
			which++
		}
	}
	return exportReview(c, page, "")
}

// exportReview adds the next review in the order of ids. One can fill a page.
func exportReview(c *call, page *pb.DataExport, last string) error {
	list, err := rpc.As[*pb.ReviewList](c.query(address.Review(c.player()), &pb.ListReviews{}))
	if err != nil {
		return err
	}
	var left []string
	for _, summary := range list.Reviews {
		if summary.Id > last {
			left = append(left, summary.Id)
		}
	}
	if len(left) == 0 {
		return nil
	}
	id := slices.Min(left)
	if len(left) > 1 {
		page.Next = reviewCursor + id
	}
	review, err := rpc.As[*pb.Review](c.query(address.Review(c.player()), &pb.GetReview{Id: id}))
	if pb.CodeOf(err) == pb.Code_CODE_NOT_FOUND { // It has just expired.
		return nil
	} else if err != nil {
		return err
	}
	exported := policy.ExportedReview(review)
	if err := confirmNotPlaying(c); pb.CodeOf(err) == pb.Code_CODE_PLAYING_LIVE {
		exported.Evaluations, exported.Accuracy, page.AnalysisWithheld = nil, nil, true
	} else if err != nil {
		return err
	}
	page.Reviews = append(page.Reviews, exported)
	return nil
}
