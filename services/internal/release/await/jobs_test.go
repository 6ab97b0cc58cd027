package await_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/apply"
	"github.com/bookend-dev/bookend/services/internal/release/await"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

// job was created this long after the start of every timeline.
func job(name string, after time.Duration, fields string) batchv1.Job {
	j := rt.YAML[batchv1.Job](fmt.Sprintf("{metadata: {name: %s, uid: %[1]s}, %s}", name, fields))
	j.CreationTimestamp = metav1.NewTime(rt.Start.Add(after))
	return *j
}

func TestOnlyAJobThatCameWithTheReleaseCounts(t *testing.T) {
	w := rt.Deployment().Install()
	w.Status().Tasks = []v1alpha1.TaskStatus{{Jobs: []v1alpha1.AwaitedJob{{Name: "seen", UID: "seen"}}}}
	w.Wait(time.Minute).Deploy(2)
	foreign := job("foreign", time.Minute, "")
	foreign.Annotations = map[string]string{"meta.helm.sh/release-name": "other"}
	own := func() (names []string) {
		for _, j := range await.OwnJobs([]batchv1.Job{
			job("older", -time.Second, ""), job("seen", 0, ""), foreign, job("first", 50*time.Second, ""),
			job("old-image", time.Minute, "spec: {template: {spec: {containers: [{image: 'app:1'}]}}}"),
			job("after", 61*time.Second, ""),
		}, decide.DueTask{Release: w.History.Head()}, w.History.Earlier(), apply.Origin{Owners: []string{"helm /shop"}}) {
			names = append(names, j.Name)
		}
		return names
	}
	rt.Equal(t, "those that count", own(), []string{"after", "first"})
	w.Wait(10 * time.Second).Deploy(3)
	rt.Equal(t, "for the release that replaces it", own(), nil)
}

func TestNoJobOfTheAppliesJustBeforeCounts(t *testing.T) {
	w := rt.Deployment("pre=charts").Deploy(1).Deploy(2).Deploy(3)
	for image, want := range map[string]int{"app:1": 0, "app:2": 0, "app:3": 1} {
		jobs := []batchv1.Job{job("migrate", 0, "spec: {template: {spec: {containers: [{image: '"+image+"'}]}}}")}
		own := await.OwnJobs(jobs, decide.DueTask{Release: w.History.Head()}, w.History.Earlier(), apply.Origin{})
		rt.Equal(t, image, len(own), want)
	}
}

func TestAJobThatFailedAnEarlierTryCountsNoLonger(t *testing.T) {
	names := func(w *rt.Workload, jobs ...batchv1.Job) (names []string) {
		due := decide.DueTask{TaskPlan: w.Status().Tasks[0].TaskPlan, Release: w.History.Head()}
		for _, j := range await.OwnJobs(jobs, due, w.History.Earlier(), apply.Origin{}) {
			names = append(names, j.Name)
		}
		return names
	}
	first, second := job("first", time.Second, ""), job("second", time.Minute, "")
	w := rt.Deployment("pre=charts").Deploy(1)
	w.Status().Tasks[0].FinishedAt = &metav1.MicroTime{Time: rt.Start.Add(10 * time.Second)}
	rt.Equal(t, "in a retry with no new Job", names(w, first), []string{"first"})
	rt.Equal(t, "in a retry with one", names(w, first, second), []string{"second"})

	app := rt.Deployment("pre=charts").Deploy(1).Wait(30 * time.Second).Deploy(2)
	before, waiting := &app.History[0].Status, v1alpha1.Member{Release: "admin-1"}
	before.Members, app.Status().Members = []v1alpha1.Member{waiting}, []v1alpha1.Member{waiting, {Release: "web-2"}}
	rt.Equal(t, "after a member came late", names(app, first, second), []string{"first", "second"})
	before.State = v1alpha1.StateFailed
	rt.Equal(t, "after the app had failed", names(app, first, second), []string{"second"})
	before.State, before.Members = v1alpha1.StateSuperseded, []v1alpha1.Member{waiting, {Release: "web-1"}}
	rt.Equal(t, "after a member changed again", names(app, first, second), []string{"second"})
}

func TestEveryJobOfTheReleaseHasToComplete(t *testing.T) {
	const ended = "status: {conditions: [{type: %s, status: 'True', message: too many tries}]}"
	complete, failed := job("a", 0, fmt.Sprintf(ended, "Complete")), job("c", 0, fmt.Sprintf(ended, "Failed"))
	target, _ := await.Parse(*rt.YAML[v1alpha1.WaitFor]("{kind: jobs, selector: {matchLabels: {does: migrate}}}"))
	due := decide.Due(rt.Deployment("pre=charts").Deploy(1).History.Head(), rt.Start)[0]
	for want, jobs := range map[string][]batchv1.Job{
		"no Job with does=migrate has come with this release; if none will, use `bookend skip` 2m0s": nil,
		"job/b is not complete 1h5m0s":           {complete, job("b", 0, "")},
		"failed job/c failed: too many tries 0s": {job("b", 0, ""), failed},
		"succeeded 0s":                           {complete},
	} {
		seen := []await.Sighting{{Target: target, Jobs: jobs}}
		result, wait := await.Judge(due, seen, nil)
		got := fmt.Sprintln(result.GetOutcome(), result.GetMessage(), wait.GetMessage(), wait.GetTimeout().AsDuration())
		rt.Equal(t, "the verdict", strings.Join(strings.Fields(got), " "), want)
		rt.Equal(t, "the Jobs that are recorded", len(await.JobsOf(seen)), len(jobs))
	}
	for entry, want := range map[string]string{
		"kind: Pod, selector: {matchLabels: {a: b}}":     "selector: it is only for Jobs",
		"kind: Job, selector: {}":                        "selector: it is empty",
		"kind: Job, selector: {matchLabels: {'a b': c}}": "selector: key: Invalid value",
	} {
		_, err := await.Parse(*rt.YAML[v1alpha1.WaitFor]("{" + entry + "}"))
		rt.Contains(t, entry, rt.Message(err), want)
	}
}
