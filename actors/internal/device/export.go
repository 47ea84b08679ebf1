package device

import (
	"google.golang.org/protobuf/proto"

	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	pb "example.com/rookery/protos/rookery/v1"
)

// export is all that the device keeps, in one page, since no socket is in the way.
func (d *Device) export() (proto.Message, error) {
	all, me := &pb.DataExport{}, d.owner.Player
	for more := true; more; more = all.Next != "" {
		page, err := as[*pb.DataExport](d.ask(address.Player(me), &pb.ExportData{After: all.Next}))
		if err != nil {
			return nil, err
		}
		proto.Merge(all, page)
		all.Next = page.Next
	}
	all.Me = nil // The device's player is a stand-in for the owner.
	for _, saved := range all.Games {
		saved.Game.Xp, saved.Pgn = d.owner.earned(saved.Game.Xp), d.owner.named(saved.Pgn)
	}
	ratings, err := as[*pb.Ratings](d.ask(address.Rating(me), &pb.GetRatings{}))
	if err != nil {
		return nil, err
	}
	all.Ratings = &pb.Ratings{Practice: ratings.Practice}
	list, err := as[*pb.ReviewList](d.ask(address.Review(me), &pb.ListReviews{}))
	for _, summary := range list.GetReviews() {
		review, err := as[*pb.Review](d.ask(address.Review(me), &pb.GetReview{Id: summary.Id}))
		if err != nil {
			return nil, err
		}
		all.Reviews = append(all.Reviews, policy.ExportedReview(review))
	}
	return all, err
}
