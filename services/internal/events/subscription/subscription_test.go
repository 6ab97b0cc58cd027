package subscription_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/events/subscription"
)

func object(t *testing.T, namespace, spec string) *subscription.Object {
	t.Helper()
	s := &subscription.Object{}
	if err := yaml.UnmarshalStrict([]byte("{"+spec+"}"), &s.Spec); err != nil {
		t.Fatal(err)
	}
	s.Namespace, s.UID = namespace, "0b7f6a52-6a0e-4f0b-9a55-3f1c2d4e5f60"
	return s
}

var failure = event.Event{
	ID: "uid.7",
	Subject: subject.Subject{
		Cluster: "prod", Namespace: "shop", Kind: "deployment", Name: "web", Type: subject.ReleaseFailed,
	},
	Data: &pb.Event{
		Reason: "TaskFailed", Workload: &pb.Workload{Name: "web", Labels: map[string]string{"team": "a"}},
		Release: &pb.Release{Deployer: "ana", Images: []*pb.Image{{Container: "app", Image: "web:2"}}},
	},
}

func TestWhichEventsASubscriptionGets(t *testing.T) {
	for _, c := range []struct{ namespace, spec, want string }{
		{"shop", "", "true"},
		{"", "", "true"},
		{"cart", "", "false"},
		{"shop", "format: slack", "true"},
		{"shop", "events: [' Release.Failed, ']", "true"},
		{"shop", "events: [dev.bookend.release.failed.v1]", "true"},
		{"shop", "events: [task, release.succeeded]", "false"},
		{"shop", "workloadSelector: {matchLabels: {team: a}}", "true"},
		{"shop", "workloadSelector: {matchLabels: {team: b}}", "false"},
		{"", "namespaceSelector: {matchLabels: {tier: gold}}", "true"},
		{"", "namespaceSelector: {matchLabels: {tier: tin}}", "false"},
		{"shop", `when: 'event.reason == "TaskFailed" && release.image == "web:2" && release.labels.team == "a"'`, "true"},
		{"shop", `when: 'release.deployer == "ci"'`, "false"},

		{"shop", `when: 'release.labels.tier == "a"'`, "no such key: tier"},
		{"shop", "format: github, events: [release.failed]", "takes no list"},
		{"shop", "format: github, url: 'https://github.com/acme/shop'", "not a repository in GitHub's API"},
		{"shop", "format: gitlab, url: 'https://gitlab.com/acme/shop'", "not a project in GitLab's API"},
		{"shop", "when: event.typ", "spec.when: line 1"},
		{"shop", "events: [release.faild]", `spec.events: "release.faild" is not a type`},
		{"shop", "workloadSelector: {matchLabels: {'a b': c}}", "spec.workloadSelector"},
		{"shop", `body: '{"a": ${BOOKEND_TASK}}'`, "spec.body: it is not JSON"},
		{"shop", `body: '"${BOOKEND_TSAK}"'`, "BOOKEND_TSAK"},
		{"", "urlFrom: {secret: chat, key: url}", "spec.secretNamespace"},
	} {
		var matches bool
		selection, err := subscription.Select(object(t, c.namespace, c.spec), "prod")
		if err == nil {
			matches, err = selection.Matches(failure, labels.Set{"tier": "gold"})
		}
		got := fmt.Sprint(matches)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("{%s} in %q: got %s, want %s", c.spec, c.namespace, got, c.want)
		}
	}
}

func TestFiltersStayInTheNamespaceAndDoNotOverlap(t *testing.T) {
	for spec, want := range map[string]string{
		"": "[bookend.prod.shop.*.*.*.*.>]",
		"events: [task.failed, task, release.live, release.live]": "[bookend.prod.shop.*.*.release.live.> " +
			"bookend.prod.shop.*.*.task.*.>]",
	} {
		selection, err := subscription.Select(object(t, "shop", spec), "prod")
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(selection.Filters()); got != want {
			t.Errorf("{%s}: got %s, want %s", spec, got, want)
		}
	}
}

func TestAConsumerIsTracedToItsClusterAndNamespace(t *testing.T) {
	for _, namespace := range []string{"shop", ""} {
		name := subscription.Consumer(object(t, namespace, ""), "prod")
		got, ours := subscription.NamespaceOf(name, "prod")
		if _, others := subscription.NamespaceOf(name, "pro"); got != namespace || !ours || others {
			t.Errorf("%s: got %q, %t, and %t for another cluster", name, got, ours, others)
		}
	}
	if _, ours := subscription.NamespaceOf("subscription_prod_audit", "prod"); ours {
		t.Error("a user's consumer would be deleted")
	}
}

func TestTheStatusFollowsTheDeliveries(t *testing.T) {
	s, down := object(t, "shop", ""), errors.New("HTTP status 503")
	const rejection = "passed over release.failed of deployment/web: HTTP status 503"
	for i, step := range []struct {
		change subscription.Change
		want   string
	}{
		{subscription.Unusable(2, errors.New("no Secret")), "Misconfigured 2 0 no Secret"},
		{subscription.Checked(2), "Delivering 2 0 no Secret"},
		{subscription.Failed(subscription.ReasonDeliveryFailed, down), "DeliveryFailed 2 0 HTTP status 503"},
		{subscription.Checked(3), "DeliveryFailed 3 0 HTTP status 503"},
		{subscription.Rejected(failure, down), "Delivering 3 1 " + rejection},
		{subscription.Rejected(failure, down), "Delivering 3 1 " + rejection},
		{subscription.Checked(0), "Delivering 0 1 " + rejection},
	} {
		step.change(s, time.Unix(int64(i), 0))
		got := fmt.Sprintf("%s %d %d %s",
			subscription.Ready(s).Reason, s.Status.Behind, s.Status.Rejected, s.Status.LastError)
		if got != step.want {
			t.Errorf("step %d: got %s, want %s", i, got, step.want)
		}
	}
}

func TestAChatIsSparedWhatItHearsFromTheApp(t *testing.T) {
	member := failure
	member.Data = proto.CloneOf(failure.Data)
	member.Data.Release.App, member.Data.Release.ToldByApp = "shop", true
	app := func(string) (*event.Event, error) {
		return &event.Event{Data: &pb.Event{Workload: &pb.Workload{Labels: map[string]string{"chart": "shop"}}}}, nil
	}
	for spec, want := range map[string]bool{
		"format: slack": true, "format: cloudevents": false,
		"format: teams, workloadSelector: {matchLabels: {chart: shop}}": true,
		"format: teams, workloadSelector: {matchLabels: {team: a}}":     false,
	} {
		selection, err := subscription.Select(object(t, "shop", spec), "prod")
		if err != nil {
			t.Fatal(err)
		}
		if got, err := selection.RepeatsApp(member, nil, app); got != want || err != nil {
			t.Errorf("%s: got %t and %v", spec, got, err)
		}
	}
}

func TestAChatHearsOfAMembersOwnWarning(t *testing.T) {
	selection, err := subscription.Select(object(t, "shop", "format: slack"), "prod")
	if err != nil {
		t.Fatal(err)
	}
	for fromApp, isSpared := range []bool{false, false, true} {
		success := failure
		success.Subject.Type = subject.ReleaseSucceeded
		success.Data = &pb.Event{
			Release:  &pb.Release{App: "shop", ToldByApp: true},
			Warnings: []string{"one", "two"}, AppWarnings: int32(fromApp),
		}
		if got, err := selection.RepeatsApp(success, nil, nil); got != isSpared || err != nil {
			t.Errorf("with %d of 2 warnings from the app: got %t and %v", fromApp, got, err)
		}
	}
}
