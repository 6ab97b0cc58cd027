package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

// waitTargets returns at least one workload, or an error.
func waitTargets(k *kubeFlags, o *waitOptions, args []string) (client.WithWatch, []workload.Key, error) {
	given := []bool{len(args) > 0, len(o.files) > 0, o.labelSelector != ""}
	ways := slices.DeleteFunc(given, func(b bool) bool { return !b })
	if len(ways) != 1 {
		return nil, nil, errors.New("give one of: workloads like deployment/web, -f FILE, or -l SELECTOR")
	}
	keys, err := parseTargets(args)
	if err != nil {
		return nil, nil, err
	}
	c, namespace, err := k.connect()
	if err != nil {
		return nil, nil, err
	}
	for i := range keys {
		keys[i].Namespace = namespace
	}
	if len(args) == 0 {
		keys, err = impliedTargets(k, o, c, namespace)
	}
	return c, distinct(keys), err
}

// parseTargets reads any number of KIND/NAME, or a KIND and its names.
func parseTargets(args []string) (keys []workload.Key, _ error) {
	var kind []string
	if len(args) > 1 && !strings.Contains(args[0], "/") {
		kind, args = args[:1:1], args[1:]
	}
	for _, typed := range strings.FieldsFunc(strings.Join(args, ","), func(r rune) bool { return r == ',' }) {
		key, err := parseTarget(append(kind, typed))
		if err != nil {
			return nil, err
		}
		keys = append(keys, key)
	}
	if len(args) > 0 && len(keys) == 0 {
		return nil, fmt.Errorf("%q is not a workload like deployment/web", args[0])
	}
	return keys, nil
}

// impliedTargets returns the workloads of -f or -l. One that only lends its template to a Rollout has no releases.
func impliedTargets(k *kubeFlags, o *waitOptions, c client.Client, namespace string) (keys []workload.Key, err error) {
	var all []workload.Workload
	if len(o.files) > 0 {
		var objects []client.Object
		objects, _, err = readManifests(k, o.cmd, c, o.files)
		for _, obj := range objects {
			if w := kinds.Wrap(obj); w != nil {
				all = append(all, w)
			}
		}
	} else if selector, parseErr := labels.Parse(strings.Trim(o.labelSelector, ", ")); parseErr != nil {
		err = fmt.Errorf("--selector: %w", parseErr)
	} else {
		all, err = lookup.List(o.cmd.Context(), c, client.InNamespace(namespace),
			client.MatchingLabelsSelector{Selector: selector})
	}
	referred := workload.Referents(all)
	for _, w := range all {
		if !referred[workload.KeyOf(w)] {
			keys = append(keys, workload.KeyOf(w))
		}
	}
	if err == nil && len(keys) == 0 {
		err = fmt.Errorf("%q names no workload in namespace %s", o.labelSelector+strings.Join(o.files, ","), namespace)
	}
	return keys, err
}
