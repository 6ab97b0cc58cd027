package scenario

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// These tests are about applies after a rollback. That of the failed manifest must be told from every other.

var applyModes = map[string]string{"client-side": "--server-side=false", "server-side": "--server-side=true"}

func tryApplyWith(s *h.Space, mode string, w h.Workload) error {
	args := []string{"apply", mode, "-f", "-"}
	if mode == applyModes["server-side"] {
		args = append(args, "--force-conflicts")
	}
	_, err := s.TryKubectl(w.YAML(), args...)
	return err
}

func applyWith(s *h.Space, mode string, w h.Workload) {
	s.T.Helper()
	h.Check(s.T, tryApplyWith(s, mode, w))
}

func checkRefused(s *h.Space, mode string, w h.Workload) {
	s.T.Helper()
	h.Contains(s.T, fmt.Sprint(tryApplyWith(s, mode, w)), "was rolled back")
}

// installGood applies a version that has an environment variable, and whose successors are rolled back.
func installGood(s *h.Space, mode, kind string) h.Workload {
	s.T.Helper()
	good := h.Workload{
		Kind: kind, Container: "env: [{name: OLD, value: x}]",
		Annotations: map[string]string{"post": "smoke", "rollback": "true"},
	}
	installWith(s, mode, good)
	return good
}

func installWith(s *h.Space, mode string, w h.Workload) {
	s.T.Helper()
	s.Task("smoke")
	applyWith(s, mode, w)
	s.Call("smoke").Exit(0)
	s.AwaitState(w, 1, "Succeeded")
}

func failAndRollBack(s *h.Space, w h.Workload) {
	s.T.Helper()
	s.Call("smoke").Exit(1)
	s.AwaitState(w, 3, "Succeeded")
}

func showsRollback(s *h.Space, w h.Workload) bool { return s.Field(w, h.RolledBackPath) != "" }

// failWithoutAField rolls back a manifest that differs from the good one only by lacking its variable.
func failWithoutAField(s *h.Space, mode, kind string) (good, bad h.Workload) {
	s.T.Helper()
	good = installGood(s, mode, kind)
	bad = good
	bad.Container = ""
	applyWith(s, mode, bad)
	failAndRollBack(s, good)
	return good, bad
}

func TestAnApplyThatBeganBeforeTheRollbackDoesNotEndItsFailure(t *testing.T) {
	s, mode := parallel(t), applyModes["client-side"]
	good := installGood(s, mode, "Deployment")
	applyWith(s, mode, good.WithTag(2))
	lastApplied := s.Field(good, `.metadata.annotations.kubectl\.kubernetes\.io/last-applied-configuration`)
	failAndRollBack(s, good)
	h.Equal(t, "the last applied manifest",
		s.Field(good, `.metadata.annotations.kubectl\.kubernetes\.io/last-applied-configuration`), lastApplied)
	// The tool compared its manifest with the failed template, so its patch has no image.
	s.Kubectl(
		"annotate",
		"--overwrite",
		"--field-manager=kubectl-client-side-apply",
		good.Target(),
		"team=shop",
		corev1.LastAppliedConfigAnnotation+"="+strings.Replace(lastApplied, `"annotations":{`,
			`"annotations":{"team":"shop",`, 1),
	)
	h.Equal(t, "the failure shows", showsRollback(s, good), true)
	applyWith(s, mode, good)
	h.Equal(t, "it shows after the good manifest", showsRollback(s, good), false)
}

func TestAManifestThatOnlyRemovedAFieldDoesNotEndItsOwnFailure(t *testing.T) {
	for name, mode := range applyModes {
		for _, kind := range []string{"Deployment", "Rollout"} {
			t.Run(name+" "+kind, func(t *testing.T) {
				s := parallel(t)
				good, bad := failWithoutAField(s, mode, kind)
				if kind == "Rollout" && name == "client-side" {
					// A custom resource's lists are replaced whole, so the apply would remove the field again.
					checkRefused(s, mode, bad)
				} else {
					applyWith(s, mode, bad)
				}
				h.Equal(t, "the failure shows", showsRollback(s, good), true)
				applyWith(s, mode, good)
				h.Equal(t, "it shows after the good manifest", showsRollback(s, good), false)
				checkRefused(s, mode, bad)
			})
		}
	}
}

func TestAServerSideApplyOfTheGoodManifestEndsTheFailureOfAChangeByHand(t *testing.T) {
	for field, value := range map[string]string{"image": "app=" + lab.Busybox(2), "env": "OLD-"} {
		t.Run(field, func(t *testing.T) {
			s, mode := parallel(t), applyModes["server-side"]
			good := installGood(s, mode, "Deployment")
			s.Kubectl("set", field, good.Target(), value)
			failAndRollBack(s, good)
			applyWith(s, mode, good)
			h.Equal(t, "the failure shows", showsRollback(s, good), false)
		})
	}
}

func TestAReloadersChecksumDoesNotLetTheFailedVersionBack(t *testing.T) {
	for name, mode := range applyModes {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			good := installGood(s, mode, "Deployment")
			reload := func(sum string) {
				s.Kubectl("patch", good.Target(), "--field-manager=reloader", "-p",
					`{"spec":{"template":{"metadata":{"annotations":{"checksum":"`+sum+`"}}}}}`)
			}
			applyWith(s, mode, good.WithTag(2))
			first := s.Call("smoke")
			// The reloader hears of the ConfigMap that came with the bad version.
			reload("a")
			s.AwaitState(good, 2, "Superseded")
			first.Exit(1)
			s.Call("smoke").Exit(1)
			s.Always("smoke", 0)
			s.AwaitState(good, 4, "Succeeded")
			checkRefused(s, mode, good.WithTag(2))
			reload("b")
			s.AwaitState(good, 5, "Succeeded")
			checkRefused(s, mode, good.WithTag(2))
			applyWith(s, mode, good.WithTag(3))
		})
	}
}

func TestAFailedManifestStaysBarredAfterAnUndoOrRestartButItsFixDoesNot(t *testing.T) {
	for name, mode := range applyModes {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			good := installGood(s, mode, "Deployment")
			bad := good.WithTag(2)
			// A chart writes this for an empty list.
			bad.Container = "env: null"
			applyWith(s, mode, bad)
			failAndRollBack(s, good)

			checkRefused(s, mode, bad)
			_, err := s.TryKubectl("", "rollout", "undo", good.Target())
			h.Contains(t, fmt.Sprint(err), "was rolled back")
			s.Kubectl("rollout", "restart", good.Target())
			checkRefused(s, mode, bad)
			// The fix differs from the failed manifest only in the variable that the rollback has brought back.
			applyWith(s, mode, good.WithTag(2))
			h.Equal(t, "image of the fix", s.Field(good, imagePath), lab.Busybox(2))
		})
	}
}

func TestTheGoodManifestEndsTheFailureOfOneThatRemovedAnAtomicValue(t *testing.T) {
	for name, mode := range applyModes {
		for change, c := range map[string]struct{ good, bad h.Workload }{
			"an argument": {h.Workload{Container: "args: [a, b]"}, h.Workload{Container: "args: [a]"}},
			"a selector":  {h.Workload{Pod: "nodeSelector: {kubernetes.io/hostname: lab}"}, h.Workload{}},
			"a Rollout's list": {
				h.Workload{Kind: "Rollout", Pod: "imagePullSecrets: [{name: a}]"}, h.Workload{Kind: "Rollout"},
			},
		} {
			t.Run(name+" "+change, func(t *testing.T) {
				s, good, bad := parallel(t), c.good, c.bad
				good.Annotations = map[string]string{"post": "smoke", "rollback": "true"}
				bad.Annotations = good.Annotations
				installWith(s, mode, good)
				applyWith(s, mode, bad)
				failAndRollBack(s, good)

				applyWith(s, mode, good)
				h.Equal(t, "the failure shows", showsRollback(s, good), false)
			})
		}
	}
}
