package keptn

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/bookend-dev/bookend/services/internal/release/app"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

const prefix = "keptn.sh/"

// keys are a workload's labels and annotations. Keptn reads either the pod template's or the owner's, and so drops
// checks in silence. Here each key comes from the template if that has it, and else from the owner.
type keys struct {
	workload.Workload
	// sets are each object's annotations and labels.
	sets [][2]map[string]string
}

func keysOf(w workload.Workload) keys {
	k := keys{Workload: w}
	if t := w.Template(); t != nil {
		k.sets = append(k.sets, [2]map[string]string{t.Annotations, t.Labels})
	}
	k.sets = append(k.sets, [2]map[string]string{w.Object().GetAnnotations(), w.Object().GetLabels()})
	return k
}

var fallbacks = map[string]string{
	"workload": "app.kubernetes.io/name", "app": "app.kubernetes.io/part-of", "version": "app.kubernetes.io/version",
}

func (k keys) value(key string) string {
	for _, set := range k.sets {
		value := cmp.Or(set[0][prefix+key], set[1][prefix+key], set[0][fallbacks[key]], set[1][fallbacks[key]])
		if value != "" {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func (k keys) list(key string) []string { return strings.Split(k.value(key), ",") }

// optedIn takes a listed check as enough. Keptn would pass over it for want of a workload key.
func (k keys) optedIn() bool {
	return slices.ContainsFunc([]string{
		"workload", "pre-deployment-tasks", "post-deployment-tasks", "pre-deployment-evaluations",
		"post-deployment-evaluations",
	}, func(key string) bool { return k.value(key) != "" })
}

func (k keys) namesApp() bool { return k.value("app") != "" }

var notInName = regexp.MustCompile(`[^a-z0-9.-]`)

func name(typed string) string {
	return strings.Trim(notInName.ReplaceAllString(strings.ToLower(typed), "-"), "-.")
}

func validName(name string) bool { return len(validation.IsDNS1123Subdomain(name)) == 0 }

func (k keys) member() app.Member {
	own := cmp.Or(name(k.value("workload")), k.Object().GetName())
	// Extend reports a version that cannot be made.
	version, _ := k.version()
	return app.Member{App: cmp.Or(name(k.value("app")), own), Name: own, Version: version}
}

// MemberOf returns how the workload's Keptn keys place it. Its App is empty if they do not.
func (a *Adapter) MemberOf(w workload.Workload) app.Member {
	if a == nil || !keysOf(w).optedIn() {
		return app.Member{}
	}
	return keysOf(w).member()
}

// version is the one that is given, or else the tag of the named container, or else Keptn's hash of the containers.
func (k keys) version() (string, error) {
	if given := k.value("version"); given != "" || k.Template() == nil {
		return strings.ToLower(given), nil
	}
	containers := k.Template().Spec.Containers
	if named := k.value("container"); named != "" {
		at := slices.IndexFunc(containers, func(c corev1.Container) bool { return c.Name == named })
		if at < 0 {
			return "", fmt.Errorf("%scontainer: there is no container named %.63q", prefix, named)
		}
		image := containers[at].Image
		if colon := strings.LastIndex(image, ":"); colon > strings.LastIndex(image, "/") && image[colon+1:] != "latest" {
			return strings.ToLower(image[colon+1:]), nil
		}
	}
	hash := fnv.New32a()
	for _, c := range containers {
		fmt.Fprint(hash, c.Name, c.Image)
		for _, env := range c.Env {
			fmt.Fprint(hash, env.Name, env.Value)
		}
	}
	return strconv.FormatUint(uint64(hash.Sum32()), 10), nil
}

// metadata lays keptn.sh/metadata over the app's.
func (k keys) metadata(ofApp map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, ofApp)
	for _, pair := range k.list("metadata") {
		if key, value, _ := strings.Cut(strings.TrimSpace(pair), "="); key != "" {
			all[key] = value
		}
	}
	return all
}
