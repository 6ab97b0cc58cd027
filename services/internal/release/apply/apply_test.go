package apply_test

import (
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/apply"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func TestObjectsShareAnApplyIfOneToolWritesThem(t *testing.T) {
	const (
		helm    = "annotations: {meta.helm.sh/release-name: shop}, managedFields: [{manager: helm}]"
		flux    = "labels: {kustomize.toolkit.fluxcd.io/name: shop}"
		applied = "managedFields: [{manager: kubectl-client-side-apply}]"
	)
	argo := func(id string) string { return "annotations: {argocd.argoproj.io/tracking-id: '" + id + "'}" }
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{helm, helm, true},
		{helm, strings.Replace(helm, "shop", "cart", 1), false},
		{helm, applied, false},
		{argo("shop:apps/Deployment:shop/web"), argo("shop:bookend.dev/Task:shop/migrate"), true},
		{argo("shop:apps/Deployment:shop/web"), argo("tasks:bookend.dev/Task:shop/migrate"), false},
		{flux, flux, true},
		{applied, "managedFields: [{manager: kubectl-create}]", true},
		{applied, "managedFields: [{manager: Terraform}]", false},
		{applied, "managedFields: [{manager: kubectl, subresource: status}]", false},
		{"", "", false},
	} {
		origin := func(meta string) apply.Origin { return apply.OriginOf(rt.YAML[metav1.ObjectMeta]("{" + meta + "}")) }
		rt.Equal(t, c.a+" and "+c.b, origin(c.a).Shares(origin(c.b)), c.want)
	}
}

func TestAnApplySettlesAfterTimeForWhatItHasYetToWrite(t *testing.T) {
	workload := func(second time.Duration) apply.Change {
		return apply.Change{At: rt.Start.Add(second * time.Second), OfWorkload: true}
	}
	task := apply.Change{At: rt.Start.Add(time.Second)}
	for name, c := range map[string]struct {
		apply.Progress
		want string
	}{
		"one workload":        {apply.Progress{Changes: []apply.Change{workload(0)}, Workloads: 1}, "3s"},
		"each has changed":    {apply.Progress{Changes: []apply.Change{workload(2), workload(0)}, Workloads: 2}, "5s"},
		"ten have not":        {apply.Progress{Changes: []apply.Change{workload(0)}, Workloads: 11}, "13s"},
		"an earlier apply":    {apply.Progress{Changes: []apply.Change{workload(-9), workload(0)}, Workloads: 2}, "4s"},
		"its Tasks have come": {apply.Progress{Changes: []apply.Change{workload(0), task}, Workloads: 11}, "4s"},
		"a slow API server": {
			apply.Progress{Changes: []apply.Change{workload(0)}, Workloads: 3, RoundTrip: time.Second}, "18s",
		},
	} {
		rt.Equal(t, name, c.SettlesAt().Sub(rt.Start).String(), c.want)
	}
}

func TestAnApplyEndsWithTheDefinitionsThatCameAfterItsWorkloads(t *testing.T) {
	task := func(second int64) apply.Change { return apply.Change{UID: "task", At: time.Unix(second, 0)} }
	web := func(second int64) apply.Change { return apply.Change{At: time.Unix(second, 0), OfWorkload: true} }
	definitions := []workload.Object{&v1alpha1.Task{ObjectMeta: metav1.ObjectMeta{UID: "task"}}}
	for name, c := range map[string]struct {
		changes []apply.Change
		want    bool
	}{
		"after":               {[]apply.Change{web(1), task(2)}, true},
		"by an earlier apply": {[]apply.Change{task(1), web(2)}, false},
		"between two":         {[]apply.Change{web(1), task(2), web(3)}, false},
		"not at all":          {[]apply.Change{web(1)}, false},
	} {
		if got := (apply.Progress{Changes: c.changes}).EndsWith(definitions); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
