package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func auditCommand() *cobra.Command {
	var (
		node   operator
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:     "audit",
		Short:   "Prove that a live cluster's tokens are conserved",
		Args:    cobra.NoArgs,
		PreRunE: fromEnvironment,
		RunE: func(cmd *cobra.Command, _ []string) error {
			report, err := node.client().Audit(cmd.Context(), &adminv1.AuditRequest{})
			if err != nil {
				return node.explain(err)
			}
			if asJSON {
				err = printJSON(cmd.OutOrStdout(), report)
			} else {
				err = printAudit(cmd.OutOrStdout(), report)
			}
			if err == nil && (report.Drift != 0 || report.Faulty != 0) {
				err = fmt.Errorf("the audit failed: the drift is %d tokens, and %d accounts are wrong", report.Drift, report.Faulty)
			}
			return err
		},
	}
	node.bind(cmd.Flags())
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

func printAudit(out io.Writer, report *adminv1.AuditResponse) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "accounts and escrows\t%d\nissued\t%d\n", report.Accounts, report.Issued)
	for _, kind := range slices.Sorted(maps.Keys(report.Held)) {
		if report.Held[kind] != 0 {
			fmt.Fprintf(w, "held by %ss\t%d\n", kind, report.Held[kind])
		}
	}
	fmt.Fprintf(w, "on their way\t%d\nparked\t%d\nspent\t%d\ndrift\t%d\n", report.InFlight, report.Parked, report.Spent, report.Drift)
	if report.CorrectedUp != 0 || report.CorrectedDown != 0 {
		fmt.Fprintf(w, "issued by corrections\t%d\nspent by corrections\t%d\n", report.CorrectedUp, report.CorrectedDown)
	}
	for _, fault := range report.Faults {
		fmt.Fprintf(w, "%s: %s\n", fault.Actor, fault.Fault)
	}
	return w.Flush()
}
