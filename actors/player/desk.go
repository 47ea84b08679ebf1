package player

import (
	"bytes"
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/player/internal/stored"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// deskVersion is the cluster version that brought the support desk's events and letters.
const deskVersion = 2

// desk is an account in a turn of the support desk.
type desk struct {
	*player
	t *machine.Turn
}

func (d desk) serve(command proto.Message) (proto.Message, error) {
	if d.t.Version() < deskVersion {
		// The gateway has seen the version rise, so this node soon will.
		return nil, pb.Code_CODE_BUSY.Errorf("this needs cluster version %d", deskVersion)
	}
	switch c := command.(type) {
	case *adminv1.ListTokenChangesRequest:
		return &adminv1.ListTokenChangesResponse{Changes: history(d.t, &pb.GetTokenHistory{Before: c.Before, Limit: c.Limit}).Changes}, nil
	case *adminv1.WarnPlayerRequest:
		return d.sanction(&pb.Sanction{Kind: warning, Reason: c.Reason}, c.Report)
	case *adminv1.SuspendPlayerRequest:
		return d.sanction(&pb.Sanction{Kind: suspension, Reason: c.Reason, UntilMs: c.UntilMs}, c.Report)
	case *adminv1.ClosePlayerRequest:
		return d.sanction(&pb.Sanction{Kind: closure, Reason: c.Reason, Cheating: c.Cheating}, 0)
	case *adminv1.ReopenPlayerRequest:
		return d.sanction(&pb.Sanction{Kind: reopening, Reason: c.Reason}, 0)
	case *nodev1.ResetCode:
		return nil, d.resetCode(c)
	case *adminv1.GrantMembershipRequest:
		err := d.grant(c.Tier, c.UntilMs)
		return &adminv1.GrantMembershipResponse{Profile: d.profile(), UntilMs: d.Account.TierUntilMs}, err
	}
	return nil, machine.ErrUnknown
}

// describe is the player's own part of their record. It serves for guests too.
func (d desk) describe() *adminv1.GetPlayerRecordResponse {
	record := &adminv1.GetPlayerRecordResponse{
		Me: d.me(d.t.Now.Wall), CreatedMs: d.CreatedMs, UsedMs: d.UsedMs, SignIns: d.Account.GetSignIns(), Sanctions: sanctions(d.t),
	}
	if d.Account.GetClosed() && len(record.Sanctions) == 0 {
		record.Sanctions = []*pb.Sanction{closureOf(d.t)}
	}
	return record
}

func (d desk) resetCode(c *nodev1.ResetCode) error {
	reason, err := parseReason(c.Reason)
	if err != nil || bytes.Equal(c.CodeHash, d.Account.CodeHash) {
		return err
	}
	d.t.Emit(&stored.CodeReplaced{CodeHash: c.CodeHash})
	d.notify(d.t, &pb.Notification{Kind: pb.NotificationKind_NOTIFICATION_KIND_NEW_RECOVERY_CODE, Note: reason})
	if c.SignOut {
		for _, s := range slices.Clone(d.Account.SignIns) {
			d.endSignIn(d.t, s.Id)
		}
		for _, token := range apiTokens(d.Account) {
			d.endSignIn(d.t, token.Id)
		}
	}
	return nil
}

// grant sets the membership, and with a time its end.
func (d desk) grant(tier pb.Tier, untilMs int64) error {
	var err error
	switch {
	case pb.Tier_name[int32(tier)] == "":
		err = invalid.Errorf("there is no tier %d", tier)
	case untilMs != 0 && tier == pb.Tier_TIER_UNSPECIFIED:
		err = invalid.Errorf("the default tier has no end")
	case untilMs != 0:
		err = checkEnd(d.t, "a membership", untilMs)
	}
	if err == nil {
		d.setTier(tier, untilMs)
	}
	return err
}

func (d desk) setTier(tier pb.Tier, untilMs int64) {
	a := d.Account
	if tier == a.Tier && untilMs == a.TierUntilMs {
		return
	}
	changed := cmp.Or(tier, d.config.DefaultTier) != d.tier() || untilMs != a.TierUntilMs
	if d.t.Emit(&stored.TierSet{Tier: tier, UntilMs: untilMs}); changed {
		d.notify(d.t, &pb.Notification{Kind: pb.NotificationKind_NOTIFICATION_KIND_MEMBERSHIP, Tier: d.tier(), UntilMs: untilMs})
	}
}
