package actors

import (
	"strconv"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"example.com/rookery/games"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// countEvents returns a function that counts the event feed's events in metrics.
func countEvents(metrics prometheus.Registerer) func(*adminv1.FeedEvent) {
	factory := promauto.With(metrics)
	finished := factory.NewCounterVec(prometheus.CounterOpts{
		Name: "rookery_games_finished_total", Help: "Games that ended with a result.",
	}, []string{"variant", "rated"})
	signUps := factory.NewCounter(prometheus.CounterOpts{Name: "rookery_signups_total", Help: "Accounts that were opened."})
	credited := factory.NewCounterVec(prometheus.CounterOpts{
		Name: "rookery_tokens_credited_total", Help: "Tokens that came into wallets.",
	}, []string{"reason"})
	debited := factory.NewCounterVec(prometheus.CounterOpts{
		Name: "rookery_tokens_debited_total", Help: "Tokens that left wallets.",
	}, []string{"reason"})

	// Prometheus misses the first rise of a series that was not there at 0.
	finished.WithLabelValues(games.Standard.String(), "true")
	for _, variant := range games.Variants() {
		finished.WithLabelValues(variant.String(), "false")
	}
	for reason := range pb.TokenReason_name {
		if reason != 0 {
			credited.WithLabelValues(reasonLabel(pb.TokenReason(reason)))
			debited.WithLabelValues(reasonLabel(pb.TokenReason(reason)))
		}
	}

	return func(event *adminv1.FeedEvent) {
		if game := event.GetGame(); game != nil {
			finished.WithLabelValues(game.Setup.GetVariant(), strconv.FormatBool(game.Rated)).Inc()
		}
		if change := event.GetWallet().GetChange(); change != nil {
			credited.WithLabelValues(reasonLabel(change.Reason)).Add(float64(max(change.Earned, 0) + max(change.Bought, 0)))
			debited.WithLabelValues(reasonLabel(change.Reason)).Add(float64(max(-change.Earned, 0) + max(-change.Bought, 0)))
			if change.Reason == pb.TokenReason_TOKEN_REASON_WELCOME {
				signUps.Inc()
			}
		}
	}
}

func reasonLabel(reason pb.TokenReason) string {
	return strings.ToLower(strings.TrimPrefix(reason.String(), "TOKEN_REASON_"))
}
