package limits

import (
	"time"

	"golang.org/x/time/rate"

	"example.com/rookery/internal/policy"
	pb "example.com/rookery/protos/rookery/v1"
)

// Quota is a rate limit that each address has.
type Quota int

// The quotas.
const (
	// Unmetered requests count only against their socket's rate.
	Unmetered Quota = iota
	// Creates counts new tables, rooms, tournaments, seeks and challenges.
	Creates
	// Codes counts tries of table codes, or an address could go through them all
	// in minutes. It draws on the same allowance as Creates.
	Codes
	SignUps
	Recoveries
	Reports
	Reviews
	Evaluations
	Uploads
	quotas
)

// uploadRate is how many files an address may have read in a minute.
const uploadRate = 30

// allowances are a new address's limiters.
func (c Config) allowances() [quotas]*rate.Limiter {
	creates := per(time.Minute, c.CreateRate)
	return [quotas]*rate.Limiter{
		Creates:     creates,
		Codes:       creates,
		SignUps:     per(time.Hour, c.SignUpRate),
		Recoveries:  per(time.Hour, c.RecoveryRate),
		Reports:     per(time.Hour, c.ReportRate),
		Reviews:     per(time.Hour, c.ReviewRate),
		Evaluations: per(time.Hour, c.ReviewRate*policy.EvaluationsPerReview),
		Uploads:     per(time.Minute, uploadRate),
	}
}

var refusals = [quotas]string{
	Creates:     "an address may make %d tables and rooms a minute",
	Codes:       "this address has tried too many codes, or made too many tables; it may do so %d times a minute",
	SignUps:     "an address may try %d sign-ups an hour",
	Recoveries:  "an address may try %d recovery codes an hour",
	Reports:     "an address may try %d reports an hour",
	Reviews:     "an address may ask for %d reviews an hour",
	Evaluations: "an address may ask for %d evaluations an hour",
	Uploads:     "an address may have %d files read a minute",
}

// countsAccepted reports whether a quota counts work that was taken on, and not
// attempts, so that retrying at a busy engine costs nothing.
func (q Quota) countsAccepted() bool { return q == Reviews || q == Evaluations }

// Attempt refuses a request that is over its quota, and otherwise counts the attempt.
func (a *Address) Attempt(q Quota) error {
	switch allowance := a.allowances[q]; {
	case q == Unmetered, q.countsAccepted() && allowance.Tokens() >= 1, !q.countsAccepted() && allowance.Allow():
		return nil
	default:
		return pb.Code_CODE_RATE_LIMITED.Errorf(refusals[q], allowance.Burst())
	}
}

// Accepted notes that an attempt's work was taken on. Concurrent requests may
// overdraw the limiter; later ones repay it.
func (a *Address) Accepted(q Quota) {
	if q.countsAccepted() {
		a.allowances[q].Reserve()
	}
}

func per(period time.Duration, n int) *rate.Limiter {
	return rate.NewLimiter(rate.Limit(float64(n)/period.Seconds()), n)
}
