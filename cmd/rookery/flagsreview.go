package main

import (
	"github.com/spf13/pflag"

	"example.com/rookery/actors/review"
	"example.com/rookery/gateway"
)

func (s *settings) bindReview(f *pflag.FlagSet) {
	s.actors.Reviews = review.DefaultConfig()
	r := &s.actors.Reviews
	f.IntVar(&r.PerDay, "reviews-per-day", r.PerDay, "reviews that a player may start in a UTC day")
	f.IntVar(&s.gateway.ReviewRate, "review-rate", gateway.DefaultConfig().ReviewRate, "reviews that an address may start in an hour")
	f.IntVar(&r.Queue, "review-queue", r.Queue, "`players` whose reviews this node works on at once")
	f.IntVar(&r.Nodes, "review-nodes", r.Nodes, "`positions` that Stockfish searches for each move")
}
