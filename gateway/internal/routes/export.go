package routes

import (
	"fmt"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// ratingCursor is a speed, or 0 for practice, and a place in its history.
	ratingCursor = "r/%d/%d"
	// ratingReads bounds the pages of rating history in one page of an export.
	ratingReads = 12
)

// exportData pages through what the player's actor has, and then their ratings' history.
func exportData(c *call, r *pb.ExportData) (proto.Message, error) {
	next := &pb.GetRatingHistory{Limit: 100}
	if _, err := fmt.Sscanf(r.After, ratingCursor, &next.Speed, &next.Before); err == nil {
		page := &pb.DataExport{}
		return page, exportRatings(c, page, next)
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
	return page, exportRatings(c, page, &pb.GetRatingHistory{Limit: 100})
}

func exportRatings(c *call, page *pb.DataExport, next *pb.GetRatingHistory) error {
	for range ratingReads {
		next.Practice = next.Speed == pb.Speed_SPEED_UNSPECIFIED
		history, err := rpc.As[*pb.RatingHistory](c.query(address.Rating(c.player()), next))
		if err != nil {
			return err
		}
		if len(history.Changes) > 0 {
			page.RatingHistory = append(page.RatingHistory, &pb.ExportedRating{Speed: next.Speed, Changes: history.Changes})
		}
		if next.Before = history.Next; next.Before == 0 {
			if next.Speed++; next.Speed > pb.Speed_SPEED_CORRESPONDENCE {
				return nil
			}
		}
	}
	page.Next = fmt.Sprintf(ratingCursor, next.Speed, next.Before)
	return nil
}
