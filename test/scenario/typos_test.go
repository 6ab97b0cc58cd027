package scenario

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
)

func TestAdmissionWarnsOfAKeyThatIsNearlyRightOrMisplaced(t *testing.T) {
	s := parallel(t)
	web := h.Workload{Labels: "bookend.dev/pre: migrate", PodAnnotations: "bookend.dev/post: smoke"}
	out, err := s.TryKubectl(web.YAML(), "apply", "-f", "-")
	h.Check(t, err)
	h.Contains(t, out, "bookend.dev/pre is a label or on the pod template", "bookend.dev/post is a label or on the pod")
	out, err = s.TryKubectl("", "annotate", web.Target(), "Bookend.dev/pre=migrate")
	h.Check(t, err)
	h.Contains(t, out, "annotation Bookend.dev/pre is misspelt")
}

func TestTheCommandRefusesWhatCannotBeMeant(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Workload{}
	s.Install(web)
	h.Contains(t, s.Bookend(1, "skip", web.Target(), "--next", "--task=migarte"), "no task named migarte")
	s.Bookend(0, "skip", web.Target(), "--next", "--task=migrate")
	h.Contains(t, s.Bookend(1, "events", "--since=1M"), `"1M" is ambiguous`)

	long := strings.Repeat("é", 1000)
	h.Contains(t, s.Bookend(1, "skip", web.Target(), "--next", "--reason", long), "has 2000 bytes; the limit is 1024")
	_, err := s.TryKubectl("", "patch", "releases.bookend.dev", s.Releases(web)[0].Name, "--type=json",
		"-p", `[{"op":"add","path":"/spec/actions/-","value":{"type":"retry","reason":"`+long+`"}}]`)
	h.Contains(t, fmt.Sprint(err), "has 2000 bytes; the limit is 1024")
}

func TestARedirectThatWouldDropAPostIsNoPass(t *testing.T) {
	s := parallel(t)
	srv := server(t, "moved", func(w http.ResponseWriter, r *http.Request) {
		if code, err := strconv.Atoi(r.URL.Path[1:]); err == nil {
			http.Redirect(w, r, "/done", code)
		}
	})
	for code, want := range map[string]v1alpha1.State{
		"301": "Failed", "302": "Failed", "303": "Succeeded", "308": "Succeeded",
	} {
		w := h.Workload{Name: "status-" + code, Annotations: h.Pre("status-" + code)}
		s.Apply(h.TaskManifest(w.Name, "pool: moved", "http: {url: '"+srv.URL+"/"+code+"'}"), w.YAML())
		if rel := s.AwaitState(w, 1, want); want == "Failed" {
			h.Contains(t, rel.Status.Message, "HTTP status "+code+" would turn the POST into a GET")
		}
	}
}

func TestAMetricCheckSendsItsHeadersAndDoesNotPassOnPartialData(t *testing.T) {
	s := parallel(t)
	// Thanos answers like this when a store is down.
	srv := server(t, "thanos", func(w http.ResponseWriter, r *http.Request) {
		//nolint:gosec // Only the runner reads it.
		fmt.Fprintf(w,
			`{"status":"success","data":{"resultType":"scalar","result":[1,"0"]},"warnings":["no store for %s %s"]}`,
			r.Header.Get("X-Scope-OrgID"), r.Header.Get("X-Region"))
	})
	s.Kubectl("create", "secret", "generic", "where", "--from-literal=region=north")
	web := h.Workload{Annotations: h.Pre("errors")}
	s.Apply(h.TaskManifest("errors", "pool: thanos", "metric: {url: '"+srv.URL+"', query: q, max: 1, headers: "+
		"[{name: X-Scope-OrgID, value: shop}, {name: X-Region, valueFrom: {secret: where, key: region}}]}"), web.YAML())
	s.AwaitState(web, 1, "Failed", "the answer may lack data: no store for shop north")
}

func TestFromWorkloadDropsWhatOnlyTheWorkloadsPodCanHave(t *testing.T) {
	s := parallel(t)
	s.JobTask("migrate")
	s.Install(h.Workload{
		Annotations:    h.Pre("migrate"),
		Container:      "resizePolicy: [{resourceName: memory, restartPolicy: RestartContainer}]}, {name: logs, image: logs",
		PodAnnotations: "container.apparmor.security.beta.kubernetes.io/logs: runtime/default",
	})
	var jobs batchv1.JobList
	s.List(&jobs)
	h.Equal(t, "the task's containers", len(jobs.Items[0].Spec.Template.Spec.Containers), 1)
}

func TestAVolumeThatCannotAttachIsNamed(t *testing.T) {
	s := parallel(t)
	// The gate keeps the pod pending, as the volume would.
	s.Apply(h.TaskManifest("migrate",
		"job: {template: {spec: {schedulingGates: [{name: example.com/disk}], containers: [{name: c, image: i}]}}}"))
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	var pods corev1.PodList
	s.Await("the task's pod", func() error {
		s.List(&pods, client.HasLabels{v1alpha1.RunLabel})
		return h.Differ("pods", len(pods.Items), 1)
	})
	h.Check(t, s.Client.Create(t.Context(), &corev1.Event{
		ObjectMeta: metav1.ObjectMeta{Namespace: s.Name, Name: "attach"}, Reason: "FailedAttachVolume",
		InvolvedObject: corev1.ObjectReference{
			Kind: "Pod", Namespace: s.Name, Name: pods.Items[0].Name, UID: pods.Items[0].UID,
		},
		Message: "Multi-Attach error for volume data",
	}))
	s.AwaitState(web, 1, "Held", "Multi-Attach error for volume data")
}
