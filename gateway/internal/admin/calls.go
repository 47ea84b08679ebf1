package admin

import (
	"slices"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// call says who may make an admin call, and how it is logged.
type call struct {
	roles   roles
	logging logging
	// subject is the field of the request, or failing that of the response, that says to whom it was done.
	subject string
}

// roles is a set of them. A node's own token needs none.
type roles uint8

const (
	rootOnly roles = 0
	read     roles = 1 << adminv1.Role_ROLE_READ
	support  roles = 1 << adminv1.Role_ROLE_SUPPORT
	payments roles = 1 << adminv1.Role_ROLE_PAYMENTS
	operator roles = 1 << adminv1.Role_ROLE_OPERATOR

	anyRole = read | support | payments | operator
)

func (r roles) has(role adminv1.Role) bool { return r&(1<<role) != 0 }

type logging uint8

const (
	// query changes nothing and gives away no secret, so it is not logged.
	query logging = iota + 1
	// logged is refused unless the log has taken it first.
	logged
	// urgent may be what mends the cluster, so it goes ahead if the log is out of reach, and is logged late.
	urgent
)

// calls has a line for each call of the API. One with no line is refused to everyone, and fails a test.
var calls = map[string]call{
	adminv1.AdminServiceStatusProcedure:            {anyRole, query, ""},
	adminv1.AdminServiceLocateProcedure:            {read | operator, query, ""},
	adminv1.AdminServiceAuditProcedure:             {read | operator, query, ""},
	adminv1.AdminServiceHashReplicasProcedure:      {operator, query, ""},
	adminv1.InspectionServiceGetMetricsProcedure:   {read | operator, query, ""},
	adminv1.InspectionServiceListActorsProcedure:   {read | operator, query, ""},
	adminv1.InspectionServiceGetActorProcedure:     {operator, query, ""},
	adminv1.AdminServiceBackupProcedure:            {operator, urgent, ""},
	adminv1.BackupServiceConfirmBackupProcedure:    {operator, urgent, ""},
	adminv1.AdminServiceDrainProcedure:             {operator, urgent, "node"},
	adminv1.AdminServiceRemoveProcedure:            {operator, urgent, "node"},
	adminv1.AdminServiceListSigningKeysProcedure:   {read | operator, query, ""},
	adminv1.AdminServiceRotateSigningKeyProcedure:  {operator, urgent, ""},
	adminv1.AdminServiceRetireSigningKeyProcedure:  {operator, urgent, ""},
	adminv1.AdminServiceListParkedLettersProcedure: {read | operator, query, ""},

	adminv1.AdminServiceRetryParkedLetterProcedure:   {operator, logged, ""},
	adminv1.AdminServiceDiscardParkedLetterProcedure: {operator, logged, ""},

	adminv1.StaffServiceGetIdentityProcedure:      {anyRole, query, ""},
	adminv1.StaffServiceListAdminLogProcedure:     {read | support | operator, query, ""},
	adminv1.StaffServiceListAdminTokensProcedure:  {operator, query, ""},
	adminv1.StaffServiceCreateAdminTokenProcedure: {rootOnly, logged, "name"},
	adminv1.StaffServiceRevokeAdminTokenProcedure: {operator, urgent, "name"},

	adminv1.AdminServiceGetPlayerProcedure:      {anyRole, query, ""},
	adminv1.AdminServiceListReportsProcedure:    {read | support | operator, query, ""},
	adminv1.AdminServiceResolveReportProcedure:  {support, logged, "number"},
	adminv1.AdminServiceRenamePlayerProcedure:   {support, logged, "player"},
	adminv1.AdminServiceCloseAccountProcedure:   {support, logged, "player"},
	adminv1.AdminServiceDeleteAccountProcedure:  {support, logged, "player"},
	adminv1.AdminServiceSetTierProcedure:        {support | payments, logged, "player"},
	adminv1.AdminServiceCreditPurchaseProcedure: {payments, logged, "player"},
	adminv1.AdminServiceCorrectTokensProcedure:  {payments, logged, "player"},

	adminv1.DeskServiceSearchPlayersProcedure:     {read | support | operator, query, ""},
	adminv1.DeskServiceGetPlayerRecordProcedure:   {read | support | operator, query, ""},
	adminv1.DeskServiceListPlayerGamesProcedure:   {read | support | operator, query, ""},
	adminv1.DeskServiceListTokenChangesProcedure:  {read | support | operator, query, ""},
	adminv1.DeskServiceGetReportProcedure:         {read | support | operator, query, ""},
	adminv1.DeskServiceListLiveGamesProcedure:     {read | support | operator, query, ""},
	adminv1.DeskServiceGetGameProcedure:           {read | support | operator, query, ""},
	adminv1.DeskServiceReplayGameProcedure:        {read | support | operator, query, ""},
	adminv1.DeskServiceWarnPlayerProcedure:        {support, logged, "player"},
	adminv1.DeskServiceSuspendPlayerProcedure:     {support, logged, "player"},
	adminv1.DeskServiceClosePlayerProcedure:       {support, logged, "player"},
	adminv1.DeskServiceReopenPlayerProcedure:      {support, logged, "player"},
	adminv1.DeskServiceIssueRecoveryCodeProcedure: {support, logged, "player"},
	adminv1.DeskServiceGrantMembershipProcedure:   {support | payments, logged, "player"},
	adminv1.PaymentServiceCheckPurchaseProcedure:  {anyRole, query, ""},
	adminv1.PaymentServiceListPurchasesProcedure:  {anyRole, query, ""},

	adminv1.InspectionServiceListEventsProcedure:       {read | support | operator, query, ""},
	adminv1.AdminServiceGetTournamentScheduleProcedure: {read | support | operator, query, ""},
	adminv1.AdminServiceSetTournamentScheduleProcedure: {operator, logged, ""},
	adminv1.AdminServiceOpenTournamentProcedure:        {operator, logged, "tournament"},
	adminv1.AdminServiceCancelTournamentProcedure:      {operator, logged, "tournament"},
	adminv1.AdminServiceGetTurboScheduleProcedure:      {read | support | operator, query, ""},
	adminv1.AdminServiceSetTurboScheduleProcedure:      {operator, logged, ""},
	adminv1.AdminServiceOpenTurboEventProcedure:        {operator, logged, "room"},
	adminv1.AdminServiceCancelTurboEventProcedure:      {operator, logged, "room"},

	adminv1.FeedServiceReadFeedProcedure: {read | payments | operator, query, ""},

	adminv1.AdminServiceImportPuzzlesProcedure:   {operator, logged, ""},
	adminv1.PuzzleServiceCorrectPuzzlesProcedure: {operator, logged, ""},
	adminv1.PuzzleServiceRemovePuzzlesProcedure:  {operator, logged, ""},
}

// identity is whose token a request has.
type identity struct {
	name  string
	roles []adminv1.Role
	root  bool
}

// seesTables is false for a token that may not read games, since a table's id is enough to read its game.
func (who identity) seesTables() bool { return who.may(adminv1.DeskServiceGetGameProcedure) }

func (who identity) may(procedure string) bool {
	c, known := calls[procedure]
	return known && (who.root || slices.ContainsFunc(who.roles, c.roles.has))
}
