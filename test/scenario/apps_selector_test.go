package scenario

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

const ofShop = "selector: {matchLabels: {chart: shop}}"

func copiedFrom(name string) string {
	return fmt.Sprintf("job: {fromWorkload: {name: %s}, command: [migrate]}", name)
}

func TestAnAppThatComesLateOrSelectsTooMuchIsToldSo(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Workload{Labels: "chart: shop"}
	db := strings.Replace(h.Workload{Name: "db", Labels: "chart: shop"}.YAML(), lab.Busybox(1), "postgres:17", 1)
	appNamed := func(name string) string {
		return fmt.Sprintf("apiVersion: bookend.dev/v1alpha1\nkind: App\nmetadata: {name: %s}\nspec: {pre: [migrate], %s}",
			name, ofShop)
	}
	const late = "App shop comes after deployment/db, deployment/web"
	const database = "App shop selects deployment/db, which its tasks may need"
	out, err := lab.Run(t.Context(), strings.Join([]string{web.YAML(), db, appNamed("shop")}, "\n---\n"),
		"bookend", "plan", "-f", "-", "-n", s.Name)
	h.Check(t, err)
	h.Contains(t, out, late, database)
	s.Apply(db)
	s.Install(web)
	h.Contains(t, s.ApplyTogether(appNamed("shop")), late, database)
	h.Contains(t, s.ApplyTogether(appNamed("cart")), "another App also selects deployment/db, deployment/web")
	const shared = "the Apps cart and shop select it"
	s.Await("the refusal", func() error {
		_, err := s.TryKubectl(web.WithTag(2).YAML(), "apply", "--server-side", "--force-conflicts", "--dry-run=server",
			"-f", "-")
		return h.Lacks(fmt.Sprint(err), shared)
	})
	h.Contains(t, s.Bookend(2, append([]string{"doctor"}, s.NATSFlags...)...), shared, database)
	h.Contains(t, fmt.Sprint(s.TryApply(strings.Replace(appNamed("all"), ofShop, "selector: {}", 1))), "must not be empty")

	web.Annotations = map[string]string{"app": "cart"}
	s.Deploy(web.WithTag(2))
	h.Equal(t, "the app that it names", s.Call("migrate").Workload, "cart")
}

func TestFiftyMembersThatComeOverThirtySecondsMigrateOnce(t *testing.T) {
	h.Long(t)
	s := parallel(t)
	const members, lasts = 50, 30 * time.Second
	s.Apply(h.TaskManifest("migrate", copiedFrom("m0")))
	s.App(ofShop, "pre: [migrate]")
	// The even members run the migration's image, which goes from 1 to 2. The others go from 5 to 6.
	member := func(n, step int) h.Workload {
		return h.Workload{Name: fmt.Sprint("m", n), Labels: "chart: shop", Tag: step + n%2*4}
	}
	for n := range members {
		s.Deploy(member(n, 1))
	}
	s.AwaitState(h.Shop, 1, "Succeeded")

	seed := rand.Uint64() //nolint:gosec // Any order has to do.
	t.Log("the order has the seed", seed)
	tick := time.Tick(lasts / members)
	for _, n := range story.Dice(seed, 0).Perm(members) {
		s.Deploy(member(n, 2))
		<-tick
	}
	rel := s.AwaitState(h.Shop, 2, "Succeeded")
	h.Equal(t, "members, and releases", []int{len(rel.Status.Members), len(s.Releases(h.Shop))}, []int{members, 2})
	var jobs batchv1.JobList
	s.List(&jobs)
	var images []string
	for _, job := range jobs.Items {
		images = append(images, job.Spec.Template.Spec.Containers[0].Image)
	}
	slices.Sort(images)
	h.Equal(t, "the migrations of the install and the upgrade", images, []string{lab.Busybox(1), lab.Busybox(2)})
	migrated := h.TaskOf(rel, "migrate").FinishedAt
	for n := range members {
		h.Equal(t, fmt.Sprint("m", n, " passed before the migration"),
			s.Releases(member(n, 2))[1].Status.PassedAt.Before(migrated), false)
		h.Equal(t, fmt.Sprint("a pod of m", n, " is older than the migration"),
			s.Pods(member(n, 2), member(n, 2).Tag)[0].CreationTimestamp.Time.Before(migrated.Truncate(time.Second)), false)
	}
}

func TestOnlyTheNamedMemberMigratesAndNoneGetsAheadOfIt(t *testing.T) {
	s := parallel(t)
	s.Apply(h.TaskManifest("migrate", copiedFrom("web")))
	s.App(ofShop, "pre: [migrate]")
	web, worker := h.Workload{Labels: "chart: shop"}, h.Workload{Name: "worker", Labels: "chart: shop"}
	front := h.Workload{Name: "front", Labels: "chart: shop", Tag: 5}
	s.DeployAll([]h.Workload{front, web, worker})
	s.AwaitState(h.Shop, 1, "Succeeded")
	s.Deploy(front.WithTag(6))
	h.Equal(t, "the migration", h.TaskOf(s.AwaitState(h.Shop, 2, "Succeeded"), "migrate").Reason, "Reused")

	out, err := lab.Run(t.Context(), worker.WithTag(2).YAML(), "bookend", "plan", "-f", "-", "-n", s.Name)
	h.Equal(t, "the plan's exit code", h.ExitCode(err), 2)
	const ahead = "deployment/web to get the image lab.local/busybox:2 too"
	h.Contains(t, out, ahead)
	s.Deploy(worker.WithTag(2))
	s.AwaitState(worker, 2, "Held", ahead)
	s.Deploy(web.WithTag(2))
	s.AwaitState(worker, 2, "Succeeded")
	s.AwaitState(h.Shop, 4, "Succeeded")
	h.Equal(t, "migrations", len(s.Events().Of(h.Shop).Typed(subject.TaskRequested)), 2)

	s.Kubectl("rollout", "pause", web.Target())
	s.DeployAll([]h.Workload{web.WithTag(3), worker.WithTag(3)})
	s.AwaitState(worker, 3, "Held", "deployment/web to be resumed")
	s.Kubectl("rollout", "resume", web.Target())
	s.AwaitState(worker, 3, "Succeeded")
	h.Equal(t, "migrations after a pause", len(s.Events().Of(h.Shop).Typed(subject.TaskRequested)), 3)
	s.Bookend(0, append([]string{"replay", "--verify"}, s.NATSFlags...)...)
}

func TestDeletingAnAppLetsNoHeldMemberOutAndLeavingOneIsRecorded(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	s.App(ofShop, "pre: [migrate]")
	web := h.Workload{Labels: "chart: shop"}
	s.Deploy(web)
	call := s.Call("migrate")
	s.Kubectl("delete", "app.bookend.dev/shop")
	s.AwaitState(web, 1, "Held", "there is no App of that name")
	call.Exit(1)
	s.App(ofShop, "pre: [migrate]")
	call = s.Call("migrate")
	s.AwaitState(web, 1, "Held", "pre task migrate")
	s.Kubectl("label", web.Target(), "chart-")
	s.AwaitState(web, 1, "Succeeded", "it left app shop before that had passed")
	call.Exit(0)
}
