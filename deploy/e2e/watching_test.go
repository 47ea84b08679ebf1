//go:build unix

package e2e

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

type rule struct{ Alert, Expr string }

func alerts(t *testing.T) []rule {
	var file struct{ Groups []struct{ Rules []rule } }
	readYAML(t, "prometheus/alerts.yml", &file)
	return file.Groups[0].Rules
}

// charts are the dashboard's queries, with its variables filled in.
func charts(t *testing.T) (rules []rule) {
	var dashboard struct {
		Panels []struct{ Targets []rule }
	}
	check(t, json.Unmarshal([]byte(strings.NewReplacer("$__rate_interval", "1m", "$node", ".*").Replace(read(t, "grafana/rookery.json"))), &dashboard))
	for _, panel := range dashboard.Panels {
		rules = append(rules, panel.Targets...)
	}
	if len(rules) == 0 {
		t.Fatal("the dashboard has no queries")
	}
	return rules
}

var (
	// syntax is all of a query that could pass for a metric's name, and is not one.
	syntax   = regexp.MustCompile(`\b(by|on) \(.*?\)|\w+\(|\[.*?\]|\b(sum|and|unless|or)\b`)
	selector = regexp.MustCompile(`\b([a-z]\w*)(\{.*?\})?`)
	matcher  = regexp.MustCompile(`\w+="\w+"`)
)

// missing lists the series that a query names, and a node's metrics lack.
func missing(query, metrics string) (absent []string) {
	for _, found := range selector.FindAllStringSubmatch(syntax.ReplaceAllString(query, " "), -1) {
		parts := []string{"(?m)^", found[1]}
		for _, label := range matcher.FindAllString(found[2], -1) {
			if label != `job="rookery"` {
				parts = append(parts, `\{.*`, label)
			}
		}
		// Prometheus makes `up` itself.
		if found[1] != "up" && !regexp.MustCompile(strings.Join(parts, "")+`[ {},]`).MatchString(metrics) {
			absent = append(absent, found[0])
		}
	}
	return absent
}

func TestMissingFindsMistakes(t *testing.T) {
	const metrics = "# HELP nodes_up\nnodes{state=\"up\"} 3\nsockets_open 1\n"
	got := missing(`sum by (state) (rate(nodes{state="up"}[5m])) / nodes{state="dead"} > sockets unless nodes_up`, metrics)
	if want := []string{`nodes{state="dead"}`, "sockets", "nodes_up"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// TestMetricsExist asks the image's own command, with a certificate added.
func TestMetricsExist(t *testing.T) {
	t.Parallel()
	r := image(t, "alone", nil)
	assign(r.env, []string{"ROOKERY_TLS_CERT=/tls.pem", "ROOKERY_TLS_KEY=/tls.pem", "ROOKERY_CLUSTER=127.0.0.1:7070", "ROOKERY_ADMIN=:9080"})
	r.secrets["/tls.pem"] = "certificate"
	n := stage(t, r)[0]
	end := time.Now().Add(time.Hour)
	write(t, n.root+"/tls.pem", certificate(t, end))
	n.start()
	n.reports("rookery_ready 1", `rookery_shards{state="healthy"} 17`,
		fmt.Sprint(`rookery_certificate_expiry_timestamp_seconds{listener="listen"} `, float64(end.Unix())))
	metrics, err := n.get(":9080/metrics")
	check(t, err)
	for _, query := range slices.Concat(alerts(t), charts(t)) {
		if absent := missing(query.Expr, metrics); absent != nil {
			t.Errorf("a node has no %q, for %s", absent, query.Expr)
		}
	}
}

// certificate returns one and its key.
func certificate(t *testing.T, end time.Time) string {
	public, private, err := ed25519.GenerateKey(nil)
	check(t, err)
	template := &x509.Certificate{NotAfter: end}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	check(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	check(t, err)
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})) + string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
}

func TestEachAlertIsExplainedAndTested(t *testing.T) {
	var want []string
	for _, rule := range alerts(t) {
		want = append(want, rule.Alert)
	}
	for file, pattern := range map[string]string{
		"../docs/operating.md":       "(?m)^\\| `(Rookery\\w+)`",
		"prometheus/alerts.test.yml": `- alertname: (\w+)`,
	} {
		var got []string
		for _, found := range regexp.MustCompile(pattern).FindAllStringSubmatch(read(t, file), -1) {
			got = append(got, found[1])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has\n%v\nbut the alerts are\n%v", file, got, want)
		}
	}
}
