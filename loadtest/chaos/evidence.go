package chaos

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"example.com/rookery/loadtest/chaos/witness"
)

// leaveEvidence adds what the load test knows to the folder that has the
// nodes' logs and data.
func leaveEvidence(dir string, r *Result, n *nemesis, witnesses *witness.Scenario) (err error) {
	write := func(name string, data []byte) {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}
	write("faults.txt", fmt.Appendf(nil, "Play began at %s.\n\nAs drawn:\n%v\nAs they happened:\n%v", n.began.Format(time.RFC3339Nano), n.plan, r.Faults))
	var violations, page bytes.Buffer
	for i, v := range r.examples {
		fmt.Fprintf(&violations, "%d. %v\n", i+1, v)
		if v.Page != nil {
			write(fmt.Sprintf("violation%d.html", i+1), v.Page)
		}
	}
	write("violations.txt", violations.Bytes())
	err = errors.Join(err, r.WriteHTML(&page, fmt.Sprint("rookery loadtest chaos --seed ", r.Seed)))
	write("report.html", page.Bytes())
	return errors.Join(err, witnesses.Save(filepath.Join(dir, "histories.json")))
}
