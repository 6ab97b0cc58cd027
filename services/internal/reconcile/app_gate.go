package reconcile

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/decide"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// appGate says where the app's pre tasks stand for a member's release. It is nil if the release does not wait for them.
func (p *pass) appGate(ctx context.Context, rel *v1alpha1.Release) (*pb.AppGate, error) {
	if !decide.AwaitsApp(&rel.Status) {
		return nil, nil
	}
	key := workload.Key{Namespace: p.key.Namespace, Kind: workload.KindApp, Name: rel.Status.App}
	gate := func(state v1alpha1.AppGateState, message string) *pb.AppGate {
		return &pb.AppGate{State: string(state), Message: message}
	}
	a, err := p.Inventory.App(ctx, p.namespace, key.Name, nil, false)
	if err != nil {
		return nil, err
	}
	if a == nil {
		return p.gateWithNoApp(ctx, rel)
	}
	if me := p.Inventory.MemberOf(p.workload); !a.Admits(me) {
		return gate(v1alpha1.AppMissing, fmt.Sprintf("%s does not list workload %s with version %s", a.ListedIn, me.Name, me.Version)), nil
	}
	histories, err := p.Inventory.Histories(ctx, key)
	history := histories[a.Owner.UID]
	if passed := passedWith(history, rel.Name); passed != nil {
		return &pb.AppGate{State: string(v1alpha1.AppPassed), Warnings: passed.Status.Warnings}, err
	}
	switch head := history.Head(); {
	case head == nil || head.Status.Ended != "" || !decide.HasMember(&head.Status, rel.Name):
		return gate(v1alpha1.AppWaiting, ""), err
	case head.Status.State == v1alpha1.StateFailed:
		return gate(v1alpha1.AppFailed, fmt.Sprintf("%s failed: %s", key, head.Status.Message)), err
	default:
		return gate(v1alpha1.AppWaiting, strings.TrimPrefix(head.Status.Message, "waiting for ")), err
	}
}

func (p *pass) gateWithNoApp(ctx context.Context, rel *v1alpha1.Release) (*pb.AppGate, error) {
	planned, err := p.plan(ctx)
	if err != nil {
		return nil, err
	}
	grace := planned.Settings.AppGrace
	if grace == nil {
		return &pb.AppGate{State: string(v1alpha1.AppMissing), Message: "there is no App of that name"}, nil
	}
	if until := rel.Status.StartedAt.Add(*grace); time.Now().Before(until) {
		p.wakeAt(until)
		return &pb.AppGate{State: string(v1alpha1.AppWaiting), Message: fmt.Sprintf("its checks, if it has any, get %s to turn up", *grace)}, nil
	}
	return &pb.AppGate{State: string(v1alpha1.AppPassed)}, nil
}
